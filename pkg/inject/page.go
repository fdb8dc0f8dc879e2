package inject

import (
	"slices"
	"strings"

	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// A page is an injection being filled. Its cost is the sum of its lines'.
type page struct {
	tokens int
	room   *budget.Budget
	items  []*item
	byID   map[entry.ID]*item
	// noteLines is the text of the notes that were added.
	notes     []int
	noteLines string
}

// An item is an entry, or a whole file, on a page.
type item struct {
	Entry
	isFile bool
	// section and label are the lines that it stands under. Either may be empty.
	section, label string
	text           string
	size           budget.Size
	whole          bool
}

const notesSection = "Notes left for this agent:\n"

// newPage returns a page, and whether it has room for the lines that frame it.
func newPage(counter *budget.Counter, tokens int, frame string) (*page, bool) {
	p := &page{tokens: tokens, room: budget.New(counter, tokens), byID: map[entry.ID]*item{}}
	return p, p.room.Spend(p.room.Measure(Fenced(frame)))
}

// add puts an item on the page if it fits.
func (p *page) add(it *item) bool {
	if budget.Units(it.text) > p.room.Left().Units {
		return false
	}
	it.size = p.room.Measure(it.text)
	if !p.room.Fit(it.size, it.section, it.label) {
		return false
	}
	p.items, p.byID[it.ID] = append(p.items, it), it
	return true
}

// remove takes all the items of some sections off the page, and gives back their room.
func (p *page) remove(which func(*item) bool) {
	lines := map[string]bool{}
	for _, it := range p.items {
		if which(it) {
			p.room.Refund(it.size)
			lines[it.section], lines[it.label] = true, true
		}
	}
	for line := range lines {
		p.room.Refund(p.room.Measure(line))
	}
	p.items = slices.DeleteFunc(p.items, which)
}

// makeWhole gives a shortened item its whole text, if that fits.
func (p *page) makeWhole(it *item, text string) bool {
	size := p.room.Measure(text)
	if !p.room.Spend(size.Minus(it.size)) {
		return false
	}
	it.text, it.size, it.whole = text, size, true
	return true
}

// addNotes adds the notes that fit into so many tokens, oldest first.
func (p *page) addNotes(notes []Note, tokens int) {
	for i, note := range notes {
		line := Bullet("From " + note.From + ", " + note.Sent.Format("2006-01-02 15:04") + ": " + note.Text)
		if size := p.room.Measure(line); size.Tokens <= tokens && p.room.Fit(size, notesSection) {
			p.notes = append(p.notes, i)
			p.noteLines += line
			tokens -= size.Tokens
		}
	}
}

// A group is the items under one label of one section.
type group struct{ section, label string }

// gather brings the items of each section and label together, and keeps their
// order otherwise. Those with no label come first in their section, where no
// label can seem to be theirs.
func (p *page) gather() {
	groups, sections := map[group]int{}, map[string]int{}
	for i, it := range slices.Backward(p.items) {
		sections[it.section] = i
		groups[group{it.section, it.label}] = i
		groups[group{it.section, ""}] = -1
	}
	slices.SortStableFunc(p.items, func(a, b *item) int {
		if a.section != b.section {
			return sections[a.section] - sections[b.section]
		}
		return groups[group{a.section, a.label}] - groups[group{b.section, b.label}]
	})
}

// render returns the page between its first and last lines.
func (p *page) render(first, last string) *Injection {
	p.gather()
	result := &Injection{Notes: p.notes, Tokens: p.tokens - p.room.Left().Tokens}
	var b strings.Builder
	b.WriteString(first)
	var open group
	for _, it := range p.items {
		var lines string
		if it.section != open.section {
			lines, open = it.section, group{it.section, ""}
		}
		if it.label != open.label {
			lines, open.label = lines+it.label, it.label
		}
		b.WriteString(lines + it.text)
		result.Sections[it.Kind].Tokens += it.size.Tokens + p.room.Measure(lines).Tokens
		if !it.isFile {
			result.Sections[it.Kind].Entries++
			result.Shown = append(result.Shown, Shown{it.ID, it.Number, it.Kind, it.whole, Title(it.Entry.Entry)})
		}
	}
	if len(p.notes) > 0 {
		b.WriteString(notesSection + p.noteLines)
	}
	result.Text = Fenced(b.String() + last)
	return result
}
