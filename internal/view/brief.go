package view

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/recall"
	"heed/internal/search"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Age returns what the ranker needs to tell stale knowledge.
func (v *View) Age() search.Age {
	return search.Age{Today: v.project.Today, StaleDays: v.project.Config.Review.StaleDays}
}

// Request returns the request for an injection of so many tokens into a
// context that the client has given CLAUDE.md.
func (v *View) Request(x *index.Index, tokens int) recall.Request {
	var instructions *string
	return recall.Request{
		Index: x, Budget: tokens, Age: v.Age(), Program: v.project.Program, Branch: v.project.Branch(), IsDefault: v.project.Checkout.IsDefault,
		// A correction that was taken out of CLAUDE.md again must not be lost.
		Loaded: func(e *entry.Entry) bool {
			if instructions == nil {
				text, _ := v.project.Instructions().Text()
				instructions = &text
			}
			_, above := disk.Within(v.project.Memory.Root, v.project.Launch)
			return above && strings.Contains(*instructions, PromotedLine(e))
		},
	}
}

// place returns the words of the branch and the working directory.
func (v *View) place() string {
	place, _ := disk.Within(v.project.Checkout.Root, v.project.Cwd)
	if strings.HasPrefix(place, "..") {
		place = ""
	}
	if !v.project.Checkout.IsDefault(v.project.Branch()) {
		place += " " + v.project.Branch()
	}
	return place
}

// Briefing returns the request for a briefing. task may be empty.
func (v *View) Briefing(task string) *recall.Briefing {
	request := v.Request(v.Index(), v.project.Config.Budget.Start)
	request.Meaning = v.meaning(request.Index, forBriefing)
	return &recall.Briefing{
		Request: request, Agent: v.Scope(), CoreLimit: v.project.Config.CoreLimit,
		Task: search.NewQuery(task+"\n"+os.Getenv("HEED_TASK"), v.project.Today), Place: v.place(), Firings: v.Firings(),
	}
}

// A Briefed is a briefing, with what making it showed of the need for review.
type Briefed struct {
	*inject.Injection
	// Oldest is the date of the oldest entry.
	Oldest entry.Date
	// Doubtful lists a few entries that a review would ask about.
	Doubtful []entry.ID
}

// Brief makes a briefing.
func (v *View) Brief(b *recall.Briefing) *Briefed {
	result := &Briefed{Oldest: v.project.Today}
	b.Observe = func(f *index.EntryMeta) {
		if f.Date != 0 {
			result.Oldest = min(result.Oldest, f.Date)
		}
		ripe := f.Kind == entry.Correction && f.Confirmations >= v.project.Config.Review.PromoteAfter && !f.Promoted && !f.Pinned
		if len(result.Doubtful) < 8 && !f.Archived && (ripe || f.Stale(v.project.Today, b.StaleDays) || f.Expired(v.project.Today)) {
			result.Doubtful = append(result.Doubtful, f.ID)
		}
	}
	result.Injection = recall.Brief(b)
	return result
}

// UsualBriefing returns the briefing of a new session with no notes waiting.
// It is kept for as long as everything that it depends on stays the same.
func (v *View) UsualBriefing() *Briefed {
	x, c := v.Index(), v.project.Config
	parts := []string{
		Sum(x, func(*index.File) bool { return true }), v.project.Today.String(), v.project.Program, v.project.Branch(), v.place(), v.project.Launch,
		os.Getenv("HEED_TASK"), v.project.Journal.Firings().Stamp().String(), disk.StampAt(v.project.Instructions().Abs()).String(), v.project.Checkout.DefaultBranch(),
	}
	parts = append(parts, disk.StampAt(v.project.ModelPath()).String())
	for _, n := range [...]int{c.Budget.Start, c.CoreLimit, c.Review.StaleDays, c.Review.PromoteAfter} {
		parts = append(parts, strconv.Itoa(n))
	}
	var kept struct {
		Key      string
		Briefing *Briefed
	}
	if key := disk.Key(parts...); !v.project.Cache.Load("briefing", v.Scope(), &kept) || kept.Key != key {
		kept.Key, kept.Briefing = key, v.Brief(v.Briefing(""))
		v.project.Cache.Save("briefing", v.Scope(), kept)
	}
	return kept.Briefing
}

// UseOf returns the journal's record of an injection. Corrections and decisions
// are in every briefing, so there they say nothing of use.
func (v *View) UseOf(in *inject.Injection, briefing bool) journal.Use {
	use := journal.Use{Time: v.project.Now, Agent: v.Scope(), Briefing: briefing, Tokens: in.Tokens}
	for _, s := range in.Shown {
		if s.Kind != entry.Correction && s.Kind != entry.Decision && s.Kind != entry.Rule {
			use.IDs = append(use.IDs, s.ID)
		}
	}
	return use
}

// Briefings returns the usual briefing of each agent that the user can reach,
// or the one briefing of a memory with no agents.
func (v *View) Briefings() map[string]*Briefed {
	names := []string{v.Scope()}
	if v.project.Reach() == memory.Everyone {
		names = v.project.Memory.Agents()
	}
	made := make([]*Briefed, len(names))
	memory.Parallel(len(names), func(i int) {
		other := Of(v.project.As(names[i]))
		defer other.project.Close()
		defer other.Refresh()
		made[i] = other.UsualBriefing()
	})
	briefings := map[string]*Briefed{}
	for i, name := range names {
		briefings[name] = made[i]
	}
	return briefings
}

// Overflow returns the corrections that a new one pushes out of the briefing.
// It may be among them itself.
func (v *View) Overflow(added *entry.Entry) (fallen []inject.Shown) {
	now := v.UsualBriefing()
	if now.LeftOut[entry.Correction] == 0 {
		return nil
	}
	without := v.Briefing("")
	without.Without = added.ID
	would := slices.Concat(recall.Brief(without).Shown, []inject.Shown{{ID: added.ID, Title: inject.Title(added)}})
	return slices.DeleteFunc(would, func(s inject.Shown) bool {
		return s.Kind != entry.Correction || slices.ContainsFunc(now.Shown, func(shown inject.Shown) bool { return shown.ID == s.ID })
	})
}

// Sum returns a hash of the content of those files that keep accepts.
func Sum(x *index.Index, keep func(*index.File) bool) string {
	var sum uint64
	for i := range x.Files {
		if keep(&x.Files[i]) {
			sum = sum*0x9e3779b97f4a7c15 + x.Files[i].Sum()
		}
	}
	return strconv.FormatUint(sum, 36)
}
