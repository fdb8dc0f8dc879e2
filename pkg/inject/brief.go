package inject

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// FewDecisions is how many of the newest decisions even a full briefing has.
const FewDecisions = 5

// A Briefing is what the start of a context would be told if there were room.
// Each list is best first.
type Briefing struct {
	Budget int
	// Program is the name by which the agent runs heed.
	Program string
	// Agent is whose memory it is, or empty.
	Agent string
	// Subagent briefings keep a share for Relevant, and say less about heed.
	Subagent bool
	// CoreLimit is the number of characters that a core file may have, or zero.
	CoreLimit int
	// HoldRoom holds room for a [LeftOff], unless the corrections need it.
	HoldRoom bool
	// Counter may be nil.
	Counter *budget.Counter

	Notes                         []Note
	Corrections, Rules, Decisions []Entry
	// Relevant is whatever else bears on the session.
	Relevant []Entry
	// Rest is shown only if all of it fits, since a random few would be noise.
	Rest []Entry
	// Files are the core files and standing rules.
	Files []File
	// Subjects say what the knowledge is about, should any of it be left out.
	Subjects []string
	// Total counts the entries of each kind that could be shown, listed or not.
	Total [entry.Kinds]int
}

// A File is shown as it is written, in place of its entries, if there is room.
type File struct {
	Path string
	Kind entry.Kind
	// Body is empty if the file is too long for any briefing.
	Body       string
	Characters int
	Entries    []Entry
	// Order is that of its first entry.
	Order int
}

// NotesShare returns how much of a briefing's budget notes may take.
func NotesShare(budget int) int { return budget / 2 }

// Inject returns the briefing's text.
func (b *Briefing) Inject() *Injection {
	if b.Subagent && len(b.Corrections)+len(b.Relevant) == 0 {
		return &Injection{}
	}
	counter := cmp.Or(b.Counter, new(budget.Counter))
	// If everything fits, no room is needed for the line that says what did not.
	if b.mightFit() {
		if result := b.fill(counter, ""); result.LeftOut == [entry.Kinds]int{} {
			return result
		}
	}
	return b.fill(counter, b.leftOutLine(b.Total))
}

func (b *Briefing) mightFit() bool {
	total, listed := 0, len(b.Corrections)+len(b.Decisions)+len(b.Rules)+len(b.Relevant)+len(b.Rest)
	for _, n := range b.Total {
		total += n
	}
	return total <= listed && 3*listed <= b.Budget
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

// fill adds entries, the most important first; docs/hooks.md has the order.
// reserved holds room for the line that says what was left out.
func (b *Briefing) fill(counter *budget.Counter, reserved string) *Injection {
	p, ok := newPage(counter, b.Budget, b.firstLine()+reserved+b.usage())
	if !ok {
		return &Injection{LeftOut: b.Total}
	}
	p.addNotes(b.Notes, NotesShare(b.Budget))
	f := &filler{page: p, Briefing: b}
	newest := b.Decisions[:min(len(b.Decisions), FewDecisions)]
	steps := []func() bool{
		func() bool { f.addEach(newest, b.Budget/3); return true },
		func() bool { return f.addEach(b.Corrections, b.Budget) },
		func() bool { return f.lengthen(b.Corrections) },
		func() bool {
			if b.CoreLimit > 0 { // a capped core file is made to be read whole
				f.addFiles(entry.Core)
			}
			if share := leftOffShare(b.Budget); b.HoldRoom && f.room.Spend(share) {
				f.held = share
			}
			if reserved != "" {
				f.addSubjects()
			}
			f.addEach(b.Relevant, b.Budget/5)
			return true
		},
		f.addRules,
		func() bool { return f.addInOrder(b.Decisions) },
		func() bool { f.addFiles(entry.Core); return f.addEach(b.Relevant, b.Budget) },
		func() bool { f.addAllOrNone(b.Rest); return true },
		func() bool { return f.lengthen(b.Decisions) },
	}
	if b.Subagent {
		// What bears on a subagent's task comes before the newest decisions.
		steps[0], steps[3] = steps[3], steps[0]
	}
	for _, step := range steps {
		// Once the page is full, lesser entries must not take the last gaps. One
		// huge entry that did not fit does not make it full.
		if !step() && f.nearlyFull() {
			break
		}
	}
	return f.finish(reserved)
}

func (f *filler) finish(reserved string) *Injection {
	leftOut := f.Total
	for _, it := range f.items {
		if !it.isFile {
			leftOut[it.Kind] = max(leftOut[it.Kind]-1, 0)
		}
	}
	line := f.leftOutLine(leftOut)
	if leftOut[entry.Knowledge] > 0 {
		line += f.subjects
	}
	if reserved != "" {
		f.room.Spend(f.room.Measure(line).Minus(f.room.Measure(reserved + f.subjects)))
	}
	slices.SortStableFunc(f.items, func(a, b *item) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), a.Order-b.Order)
	})
	f.room.Refund(f.held)
	result := f.render(f.firstLine(), line+f.usage())
	result.LeftOut, result.Held = leftOut, f.held
	return result
}

// section returns the line that the entries of a kind and file stand under.
func (b *Briefing) section(kind entry.Kind, path string, partial bool) string {
	switch kind {
	case entry.Correction:
		return "Corrections, which still apply:\n"
	case entry.Decision:
		return "Decisions, newest first:\n"
	case entry.Daily:
		return "Daily log, newest first:\n"
	case entry.Knowledge:
		return "Knowledge:\n"
	}
	title := path
	i := slices.IndexFunc(b.Files, func(file File) bool { return file.Path == path })
	if kind == entry.Rule {
		title = "Standing rules from " + title
	} else if b.CoreLimit > 0 && i >= 0 {
		used := b.Files[i].Characters
		title += fmt.Sprintf(" (%s of %s characters allowed)", plain.Number(used), plain.Number(b.CoreLimit))
	}
	if partial {
		title += ", partial"
	}
	return Defuse(plain.Line(title)) + ":\n"
}
