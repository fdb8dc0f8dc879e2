package inject

import (
	"maps"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// patience is how many entries in a row may fail to fit before a list is given up.
const patience = 8

// item returns an entry in its shortest form. Only corrections and decisions
// have one; the rest is shown whole or not at all.
func (f *filler) item(facts index.Facts) *item {
	e := f.Index.Entry(facts.Number)
	it := &item{Facts: facts, entry: e, section: f.section(&facts, true), whole: true}
	text, headings := e.Text, f.headings(e, &facts)
	if e.Short != "" && (e.Kind == entry.Correction || e.Kind == entry.Decision && !f.brief.Subagent) {
		text, it.whole = e.Short, false
	}
	switch e.Kind {
	case entry.Daily:
		it.label = label(append([]string{e.Date.String()}, headings...)...)
	case entry.Decision: // they stand by date, so each names its own heading
	default:
		it.label = label(headings...)
	}
	it.text = f.word(it, text)
	return it
}

func (f *filler) word(it *item, text string) string {
	if it.Kind == entry.Decision {
		if headings := f.headings(it.entry, &it.Facts); len(headings) > 0 {
			text = "[" + headings[len(headings)-1] + "] " + text
		}
	}
	return f.line(it.entry, &it.Facts, text, it.Kind != entry.Correction && it.Kind != entry.Daily)
}

// addEach adds those entries that fit into so many tokens, and reports whether all did.
func (f *filler) addEach(list []index.Facts, tokens int) bool {
	held := budget.Size{Tokens: max(f.room.Left().Tokens-tokens, 0)}
	f.room.Spend(held)
	defer f.room.Spend(budget.Size{}.Minus(held))
	all, misses := true, 0
	for _, facts := range list {
		if f.byID[facts.ID] != nil {
			continue
		}
		// An entry that could never fit says nothing of the room that is left.
		if f.add(f.item(facts)) {
			misses = 0
		} else if all = false; facts.Bytes < 4*f.Budget {
			if misses++; misses == patience || f.room.Left().Tokens < 4 {
				break
			}
		}
	}
	return all
}

// addInOrder stops at the first entry that does not fit, so that no older
// decision is shown in a newer one's place.
func (f *filler) addInOrder(list []index.Facts) bool {
	for _, facts := range list {
		if f.byID[facts.ID] == nil && !f.add(f.item(facts)) && f.nearlyFull() {
			return false
		}
	}
	return true
}

// addAllOrNone adds entries that are not known to be relevant, since a random
// few of them would be noise.
func (f *filler) addAllOrNone(list []index.Facts) {
	f.try(func() bool {
		return !slices.ContainsFunc(list, func(facts index.Facts) bool { return !f.add(f.item(facts)) })
	})
}

// try takes back what a step added, unless it reports success.
func (f *filler) try(step func() bool) bool {
	room, items, byID := f.room.Clone(), slices.Clone(f.items), maps.Clone(f.byID)
	if step() {
		return true
	}
	f.room, f.items, f.byID = room, items, byID
	return false
}

// addRules shows the files of standing rules as they are written. If they do
// not all fit, they share the room, so that a long one cannot hide a short one.
func (f *filler) addRules(rules []index.Facts) bool {
	if len(rules) == 0 || f.try(func() bool { return f.addBodies(entry.Rule) }) {
		return true
	}
	all := f.addEach(rules, f.Budget)
	f.addBodies(entry.Rule)
	return all
}

// lengthen gives entries their whole text back, and reports whether all got it.
func (f *filler) lengthen(list []index.Facts) bool {
	all := true
	for _, facts := range list {
		if it := f.byID[facts.ID]; it != nil && !it.whole && !f.reword(it, f.word(it, it.entry.Text)) {
			all = false
		}
	}
	return all
}

// addBodies shows each file of a kind as it is written, in place of its
// entries, and reports whether all fitted.
func (f *filler) addBodies(kind entry.Kind) bool {
	x, all := f.Index, true
	for i := range x.Files {
		if file := &x.Files[i]; file.Kind() == kind && !file.Archived && !f.brief.Subagent {
			all = f.addBody(file) && all
		}
	}
	return all
}

func (f *filler) addBody(file *index.File) bool {
	x := f.Index
	body := strings.TrimSpace(x.Details(file).Body)
	if body == "" || file.Count == 0 {
		return file.Count == 0
	}
	facts := index.Facts{Number: file.First, Kind: file.Kind()}
	whole := &item{Facts: facts, section: f.section(&facts, false), text: Defuse(body) + "\n"}
	if slices.ContainsFunc(f.items, func(it *item) bool { return it.section == whole.section }) {
		return true
	}

	// The entries that are there already give back their room, and their labels'.
	inFile := func(it *item) bool { return x.FileOf(it.Number) == file }
	fits := f.try(func() bool {
		labels := map[string]bool{}
		for _, it := range f.items {
			if inFile(it) {
				f.room.Spend(budget.Size{}.Minus(it.size))
				labels[it.section], labels[it.label] = true, true
			}
		}
		for line := range labels {
			f.room.Spend(budget.Size{}.Minus(f.room.Measure(line)))
		}
		f.items = slices.DeleteFunc(f.items, inFile)
		return f.add(whole)
	})
	if !fits {
		return false
	}
	x.Scan(file, func(facts *index.Facts) {
		if f.wanted(facts) {
			it := &item{Facts: *facts, entry: x.Entry(facts.Number), section: whole.section, whole: true}
			f.items, f.byID[it.ID] = append(f.items, it), it
		}
	})
	return true
}
