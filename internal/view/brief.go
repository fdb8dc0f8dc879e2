package view

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/recall"
	"heed/internal/search"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

//go:generate go tool easyjson -no_std_marshalers -pkg -output_filename json_generated.go .

// Age returns what the ranker needs to tell stale knowledge.
func (v *View) Age() search.Age {
	return search.Age{Today: v.project.Today, StaleDays: v.project.Config.Review.StaleDays}
}

// Request returns the request for an injection of so many tokens into a
// context that the client has given CLAUDE.md.
func (v *View) Request(x *index.Index, tokens int) recall.Request {
	p := v.project
	instructions := sync.OnceValue(func() string {
		text, _ := p.Instructions().Text()
		return text
	})
	loaded := v.loadedByClient()
	return recall.Request{
		Index: x, Budget: tokens, Age: v.Age(), Program: p.Program, Unmerged: (&merges{view: v}).unmergedBranch,
		// A correction that was taken out of CLAUDE.md again must not be lost.
		Loaded: func(e *entry.Entry) bool {
			_, above := disk.Within(p.Memory.Root, p.Launch)
			return above && (strings.Contains(instructions(), PromotedLine(e)) || loaded(e))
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
	p := v.project
	request := v.Request(v.Index(), p.Config.Budget.Start)
	request.Meaning = v.meaning(request.Index, forBriefing)
	return &recall.Briefing{
		Request: request, Agent: v.Scope(), CoreLimit: p.Config.CoreLimit,
		Task: search.NewQuery(task+"\n"+os.Getenv("HEED_TASK"), p.Today), Place: v.place(), Firings: v.Firings(),
	}
}

// leftOffAge is how long a session stays worth picking up: over a weekend.
const leftOffAge = 3 * 24 * time.Hour

// LeftOff returns where the agent's last other session on this branch stood, if that was lately.
func (v *View) LeftOff() (inject.LeftOff, bool) {
	p := v.project
	last, found := p.Journal.LeftOff(p.Name(), p.Branch()).Last()
	found = found && last.Session != p.Session && p.Now.Sub(last.Time) <= leftOffAge
	return inject.LeftOff{Time: last.Time.Local(), First: last.First, Last: last.Last, Ended: last.Ended}, found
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
	const mostDoubtful = 8
	today, promoteAfter := v.project.Today, v.project.Config.Review.PromoteAfter
	result := &Briefed{Oldest: today}
	b.Observe = func(m *index.EntryMeta) {
		if m.Date != 0 {
			result.Oldest = min(result.Oldest, m.Date)
		}
		if len(result.Doubtful) == mostDoubtful || m.Archived {
			return
		}
		promotable := m.Kind == entry.Correction && m.Confirmations >= promoteAfter && !m.Promoted && !m.Pinned
		if promotable || m.Stale(today, b.StaleDays) || m.Expired(today) {
			result.Doubtful = append(result.Doubtful, m.ID)
		}
	}
	b.Counter, b.KeptSubjects = v.counter(b), v.keptSubjects
	result.Injection = recall.Brief(b)
	v.keepCounts(b)
	return result
}

// BriefAnew makes the briefing of a new session, which says where the last one left off.
func (v *View) BriefAnew(b *recall.Briefing) *Briefed {
	leftOff, found := v.LeftOff()
	b.HoldRoom = found
	briefed := v.Brief(b)
	briefed.Injection = briefed.WithLeftOff(leftOff)
	return briefed
}

// UsualBriefing is [View.BriefAnew] with no task and no notes waiting.
func (v *View) UsualBriefing() *Briefed {
	leftOff, found := v.LeftOff()
	briefed := v.KeptBriefing(found)
	briefed.Injection = briefed.WithLeftOff(leftOff)
	return briefed
}

// A keptBriefing is a briefing in the cache.
//
//easyjson:json
type keptBriefing struct {
	Briefing *Briefed
	// These cost time to find, so they are set only if the text depends on them.
	DefaultBranch, Instructions *string
}

// KeptBriefing is [View.Brief] with no task and no notes waiting. It is kept for
// as long as everything that it depends on stays the same.
func (v *View) KeptBriefing(holdRoom bool) *Briefed {
	p, c := v.project, v.project.Config
	key := disk.Key(
		Sum(v.Index(), func(*index.File) bool { return true }), p.Journal.Firings().Stamp().String(),
		p.Today.String(), p.Program, p.Launch, v.place(), os.Getenv("HEED_TASK"),
		p.Branch(), p.Checkout.DefaultBranch(), disk.StampAt(p.ModelPath()).String(),
		fmt.Sprint(c.Budget.Start, c.CoreLimit, c.Review.StaleDays, c.Review.PromoteAfter),
	)
	var kept keptBriefing
	changed := func(was *string, now func() string) bool { return was != nil && *was != now() }
	name := v.Scope() + "/" + strconv.FormatBool(holdRoom)
	loaded := p.Cache.LoadVersion("briefing", name, key, &kept)
	if !loaded || changed(kept.DefaultBranch, v.defaultStamp) || changed(kept.Instructions, v.instructionsVersion) {
		b := v.Briefing("")
		isLoaded, asked := b.Loaded, false
		b.HoldRoom = holdRoom
		b.Loaded = func(e *entry.Entry) bool {
			asked = true
			return isLoaded(e)
		}
		kept.Briefing, kept.DefaultBranch, kept.Instructions = v.Brief(b), nil, nil
		if strings.Contains(kept.Briefing.Text, recall.OnBranch) {
			kept.DefaultBranch = new(v.defaultStamp())
		}
		if asked {
			kept.Instructions = new(v.instructionsVersion())
		}
		p.Cache.SaveVersion("briefing", name, key, kept)
	}
	return kept.Briefing
}

// UseOf returns the journal's record of an injection. Corrections and decisions
// are in every briefing, so there they say nothing of use.
func (v *View) UseOf(in *inject.Injection, briefing bool) journal.Use {
	use := journal.Use{Time: v.project.Now, Agent: v.Scope(), Briefing: briefing, Tokens: in.Tokens}
	use.Unknown = v.project.UnknownAgent()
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
		same := func(shown inject.Shown) bool { return shown.ID == s.ID }
		return s.Kind != entry.Correction || slices.ContainsFunc(now.Shown, same)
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
