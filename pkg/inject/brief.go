package inject

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// A Briefing is the request for the start of a context.
type Briefing struct {
	Request
	// Agent is whose memory it is, or empty.
	Agent string
	// Task is what the context is for, if that is known. Place holds the words
	// of its branch and folder.
	Task  *search.Query
	Place string
	// Firings counts the sessions in which each correction's guard fired.
	Firings   map[entry.ID]int
	CoreLimit int
	// Subagent briefings hold corrections and what bears on the task, no more.
	Subagent bool
	// Observe, if set, sees the facts of each entry that is considered.
	Observe func(*index.Facts)
}

// Brief returns a briefing. It is filled in the reverse of the order in which
// entries give way; docs/hooks.md has that order.
func Brief(b *Briefing) *Injection {
	c, counter := b.gather(), new(budget.Counter)
	if b.Subagent && len(c.corrections)+len(c.background) == 0 {
		return &Injection{}
	}
	// Only if everything might fit is it worth trying without the line that says what did not.
	if b.mightFit(c) {
		if result := b.fill(c, counter, ""); result.LeftOut == [entry.Kinds]int{} {
			return result
		}
	}
	return b.fill(c, counter, b.leftOutLine(c.total))
}

func (b *Briefing) mightFit(c *candidates) bool {
	wanted, listed := 0, len(c.corrections)+len(c.decisions)+len(c.rules)+len(c.background)
	for _, n := range c.total {
		wanted += n
	}
	return wanted <= listed && 3*listed <= b.Budget
}

func (b *Briefing) firstLine() string {
	if b.Agent != "" {
		return Defuse(plain.Line("The memory that this project keeps for the agent "+b.Agent)) + ".\n"
	}
	return "The memory that this project keeps from earlier sessions.\n"
}

func (b *Briefing) leftOutLine(counts [entry.Kinds]int) string {
	if counts == [entry.Kinds]int{} {
		return ""
	}
	return "Left out: " + Counts(counts) + "; `" + b.Program + " search` finds them.\n"
}

func (b *Briefing) usage() string {
	usage := "To keep it: `heed correct 'rule'` when the user corrects you for good; " +
		"`heed decide 'what' --because 'why'` for a choice that no commit records; " +
		"`heed learn 'fact' --also 'other,words,for,it'`. `heed search 'words'` looks things up.\n"
	switch {
	case b.Budget < 150:
		return ""
	case b.Subagent || b.Budget < 500:
		usage = "Commands: `heed correct|decide|learn|search 'text'`.\n"
	}
	return strings.ReplaceAll(usage, "heed", b.Program)
}

// NotesShare returns how much of a briefing's budget notes may take.
func NotesShare(budget int) int { return budget / 2 }

// A filler fills one page with a briefing's candidates.
type filler struct {
	*page
	brief *Briefing
}

func (b *Briefing) fill(c *candidates, counter *budget.Counter, reserved string) *Injection {
	p, ok := newPage(&b.Request, counter, b.firstLine()+reserved+b.usage())
	if !ok {
		return &Injection{LeftOut: c.total}
	}
	p.addNotes(NotesShare(b.Budget))
	f := &filler{p, b}
	few := min(len(c.decisions), fewDecisions)
	fifth := b.Budget / 5
	steps := []func() bool{
		func() bool { f.addEach(c.decisions[:few], b.Budget/3); return true },
		func() bool { return f.addEach(c.corrections, b.Budget) },
		func() bool { return f.lengthen(c.corrections) },
		// A capped core file is made to be read whole.
		func() bool {
			if b.CoreLimit > 0 {
				f.addBodies(entry.Core)
			}
			f.addEach(c.background[:c.relevant], fifth)
			return true
		},
		func() bool { return f.addRules(c.rules) },
		func() bool { return f.addInOrder(c.decisions) },
		func() bool { f.addBodies(entry.Core); return f.addEach(c.background[:c.relevant], b.Budget) },
		func() bool { f.addAllOrNone(c.background[c.relevant:]); return true },
		func() bool { return f.lengthen(c.decisions) },
	}
	if b.Subagent {
		// Its task is the reason for a subagent, so that keeps a share.
		steps[0], steps[3] = steps[3], steps[0]
	}
	for _, step := range steps {
		// What comes later must not fill the gaps left by what did not fit,
		// unless that was too large to be worth the room.
		if !step() && f.nearlyFull() {
			break
		}
	}
	return f.finish(c, reserved)
}

func (f *filler) nearlyFull() bool {
	return f.room.Left().Tokens < max(f.Budget/8, 40) || f.room.Left().Units < budget.MaxUnits/8
}

func (f *filler) finish(c *candidates, reserved string) *Injection {
	leftOut := c.total
	for _, it := range f.items {
		if it.entry != nil {
			leftOut[it.Kind] = max(leftOut[it.Kind]-1, 0)
		}
	}
	line := f.brief.leftOutLine(leftOut)
	if reserved != "" {
		f.room.Spend(f.room.Measure(line).Minus(f.room.Measure(reserved)))
	}
	x := f.Index
	slices.SortStableFunc(f.items, func(a, b *item) int {
		switch {
		case a.Kind != b.Kind:
			return int(a.Kind) - int(b.Kind)
		case a.Kind == entry.Correction, a.Kind == entry.Decision, a.Kind == entry.Daily:
			return search.Newer(x, &a.Facts, &b.Facts)
		}
		return a.Number - b.Number
	})
	result := f.render(f.brief.firstLine(), line+f.brief.usage())
	result.LeftOut = leftOut
	return result
}

func (f *filler) section(facts *index.Facts, partial bool) string {
	file := f.Index.FileOf(facts.Number)
	switch facts.Kind {
	case entry.Correction:
		return "Corrections, which still apply:\n"
	case entry.Decision:
		return "Decisions, newest first:\n"
	case entry.Daily:
		return "Daily log, newest first:\n"
	case entry.Knowledge:
		return "Knowledge:\n"
	}
	title := file.Path
	if facts.Kind == entry.Rule {
		title = "Standing rules from " + title
	} else if f.brief.CoreLimit > 0 {
		title += fmt.Sprintf(" (%s of %s characters allowed)", plain.Number(f.Index.Details(file).Characters), plain.Number(f.brief.CoreLimit))
	}
	if partial {
		title += ", partial"
	}
	return Defuse(plain.Line(title)) + ":\n"
}
