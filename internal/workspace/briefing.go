package workspace

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/recall"
	"heed/internal/search"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Age returns what the ranker needs to tell stale knowledge.
func (w *Workspace) Age() search.Age {
	return search.Age{Today: w.Today, StaleDays: w.Config.Review.StaleDays}
}

// Request returns the request for an injection of so many tokens into a
// context that the client has given CLAUDE.md.
func (w *Workspace) Request(x *index.Index, tokens int) recall.Request {
	var instructions *string
	return recall.Request{
		Index: x, Budget: tokens, Age: w.Age(), Program: w.Program, Branch: w.Branch(), IsDefault: w.Project.IsDefault,
		// A correction that was taken out of CLAUDE.md again must not be lost.
		Loaded: func(e *entry.Entry) bool {
			if instructions == nil {
				text, _ := w.Instructions().Text()
				instructions = &text
			}
			_, above := disk.Within(w.Memory.Root, w.Launch)
			return above && strings.Contains(*instructions, PromotedLine(e))
		},
	}
}

// place returns the words of the branch and the working directory.
func (w *Workspace) place() string {
	place, _ := disk.Within(w.Project.Root, w.Cwd)
	if strings.HasPrefix(place, "..") {
		place = ""
	}
	if !w.Project.IsDefault(w.Branch()) {
		place += " " + w.Branch()
	}
	return place
}

// Briefing returns the request for a briefing. task may be empty.
func (w *Workspace) Briefing(task string) *recall.Briefing {
	return &recall.Briefing{
		Request: w.Request(w.Index(), w.Config.Budget.Start), Agent: w.Scope(), CoreLimit: w.Config.CoreLimit,
		Task: search.NewQuery(task+"\n"+os.Getenv("HEED_TASK"), w.Today), Place: w.place(), Firings: w.Firings(),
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
func (w *Workspace) Brief(b *recall.Briefing) *Briefed {
	result := &Briefed{Oldest: w.Today}
	b.Observe = func(f *index.EntryMeta) {
		if f.Date != 0 {
			result.Oldest = min(result.Oldest, f.Date)
		}
		ripe := f.Kind == entry.Correction && f.Confirmations >= w.Config.Review.PromoteAfter && !f.Promoted && !f.Pinned
		if len(result.Doubtful) < 8 && !f.Archived && (ripe || f.Stale(w.Today, b.StaleDays) || f.Expired(w.Today)) {
			result.Doubtful = append(result.Doubtful, f.ID)
		}
	}
	result.Injection = recall.Brief(b)
	return result
}

// UsualBriefing returns the briefing of a new session with no notes waiting.
// It is kept for as long as everything that it depends on stays the same.
func (w *Workspace) UsualBriefing() *Briefed {
	x, c := w.Index(), w.Config
	parts := []string{
		Sum(x, func(*index.File) bool { return true }), w.Today.String(), w.Program, w.Branch(), w.place(), w.Launch,
		os.Getenv("HEED_TASK"), w.Journal.Firings().Stamp().String(), disk.StampAt(w.Instructions().Abs()).String(), w.Project.DefaultBranch(),
	}
	for _, n := range [...]int{c.Budget.Start, c.CoreLimit, c.Review.StaleDays, c.Review.PromoteAfter} {
		parts = append(parts, strconv.Itoa(n))
	}
	key, memo := disk.Key(parts...), w.CachePath("briefing", w.Scope())
	if records, err := readMemo(memo); err == nil && len(records) == 3 && records[0].Field(0) == key {
		return decodeBriefed(records)
	}
	result := w.Brief(w.Briefing(""))
	writeMemo(memo, encodeBriefed(key, result)...)
	return result
}

// Briefings returns the usual briefing of each agent that the user can reach,
// or the one briefing of a memory with no agents.
func (w *Workspace) Briefings() map[string]*Briefed {
	names := []string{w.Scope()}
	if w.Reach() == memory.Everyone {
		names = w.Memory.Agents()
	}
	made := make([]*Briefed, len(names))
	memory.Parallel(len(names), func(i int) {
		other := w.As(names[i])
		defer other.Close()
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
func (w *Workspace) Overflow(added *entry.Entry) (fallen []inject.Shown) {
	now := w.UsualBriefing()
	if now.LeftOut[entry.Correction] == 0 || w.DryRun {
		return nil
	}
	without := w.Briefing("")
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
