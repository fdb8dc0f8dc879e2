package inject

import (
	"maps"
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// mostMisses is how many entries in a row may fail to fit before a list is given up.
const mostMisses = 8

// mostSubjects is as many as one line can name.
const mostSubjects = 20

// A filler fills one page with a briefing's entries.
type filler struct {
	*page
	*Briefing
	// subjects is the line that names them, once it has its room.
	subjects string
	held     budget.Size
}

func (f *filler) nearlyFull() bool {
	return f.room.Left().Tokens < max(f.Budget/8, 40) || f.room.Left().Units < budget.MaxUnits/8
}

// shortest returns an entry in its shortest form. Only corrections and
// decisions have one; the rest is shown whole or not at all.
func (f *filler) shortest(e Entry) *item {
	it := &item{Entry: e, section: f.section(e.Kind, e.Path, true), whole: true}
	text := e.Text
	if e.Short != "" && (e.Kind == entry.Correction || e.Kind == entry.Decision && !f.Subagent) {
		text, it.whole = e.Shortened(), false
	}
	switch e.Kind {
	case entry.Daily:
		it.label = label(append([]string{e.Date.String()}, e.headings()...)...)
	case entry.Decision: // they stand by date, so each names its own heading
	default:
		it.label = label(e.headings()...)
	}
	it.text = briefingLine(e, text)
	return it
}

func briefingLine(e Entry, text string) string {
	if headings := e.headings(); e.Kind == entry.Decision && len(headings) > 0 {
		text = "[" + headings[len(headings)-1] + "] " + text
	}
	return e.line(text, e.Kind != entry.Correction && e.Kind != entry.Daily)
}

// addEach adds those entries that fit into so many tokens, and reports whether all did.
func (f *filler) addEach(list []Entry, tokens int) bool {
	held := budget.Size{Tokens: max(f.room.Left().Tokens-tokens, 0)}
	f.room.Spend(held)
	defer f.room.Refund(held)
	all, misses := true, 0
	for _, e := range list {
		if f.byID[e.ID] != nil {
			continue
		}
		it := f.shortest(e)
		if f.add(it) {
			misses = 0
			continue
		}
		all = false
		// An entry that could never fit says nothing of the room that is left.
		if len(it.text) < 4*f.Budget {
			misses++
		}
		if misses == mostMisses || f.room.Left().Tokens < 4 {
			break
		}
	}
	return all
}

// addInOrder stops at the first entry that does not fit, so that no older
// decision is shown in a newer one's place.
func (f *filler) addInOrder(list []Entry) bool {
	for _, e := range list {
		if f.byID[e.ID] == nil && !f.add(f.shortest(e)) && f.nearlyFull() {
			return false
		}
	}
	return true
}

func (f *filler) addAllOrNone(list []Entry) {
	f.try(func() bool {
		return !slices.ContainsFunc(list, func(e Entry) bool { return !f.add(f.shortest(e)) })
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

// addSubjects names as many subjects as a small share of the budget holds.
func (f *filler) addSubjects() {
	for n := min(len(f.Subjects), mostSubjects); n > 0; n = n * 2 / 3 {
		line := "The knowledge covers " + strings.Join(f.Subjects[:n], ", ")
		if n < len(f.Subjects) {
			line += " and more"
		}
		line = Defuse(plain.Line(line)) + ".\n"
		if size := f.room.Measure(line); size.Tokens <= f.Budget/16 && f.room.Spend(size) {
			f.subjects = line
			return
		}
	}
}

// addRules shows the files of standing rules as they are written. If they do
// not all fit, they share the room, so that a long one cannot hide a short one.
func (f *filler) addRules() bool {
	if len(f.Rules) == 0 || f.try(func() bool { return f.addFiles(entry.Rule) && f.addEach(f.Rules, f.Budget) }) {
		return true
	}
	all := f.addEach(f.Rules, f.Budget)
	f.addFiles(entry.Rule)
	return all
}

// lengthen gives entries their whole text back, and reports whether all got it.
func (f *filler) lengthen(list []Entry) bool {
	all := true
	for _, e := range list {
		if it := f.byID[e.ID]; it != nil && !it.whole && !f.makeWhole(it, briefingLine(e, e.Text)) {
			all = false
		}
	}
	return all
}

// addFiles shows each file of a kind as it is written, and reports whether all fitted.
func (f *filler) addFiles(kind entry.Kind) bool {
	all := true
	for _, file := range f.Files {
		if file.Kind == kind && !f.Subagent && !f.try(func() bool { return f.addFile(file) }) {
			all = false
		}
	}
	return all
}

func (f *filler) addFile(file File) bool {
	body, section := strings.TrimSpace(file.Body), f.section(file.Kind, file.Path, false)
	if body == "" {
		return false
	}
	if slices.ContainsFunc(f.items, func(it *item) bool { return it.section == section }) {
		return true
	}
	f.remove(func(it *item) bool { return it.Path == file.Path })
	whole := Entry{Entry: &entry.Entry{Kind: file.Kind, Path: file.Path}, Order: file.Order}
	if !f.add(&item{Entry: whole, isFile: true, section: section, text: Defuse(body) + "\n"}) {
		return false
	}
	for _, e := range file.Entries {
		it := &item{Entry: e, section: section, whole: true}
		f.items, f.byID[e.ID] = append(f.items, it), it
	}
	return true
}
