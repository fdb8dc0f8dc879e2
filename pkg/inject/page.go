package inject

import (
	"slices"
	"strings"

	"heed/internal/index"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// A page is an injection being filled. Its cost is the sum of its lines'.
type page struct {
	*Request
	room  *budget.Budget
	items []*item
	byID  map[entry.ID]*item
	notes []int
}

// An item is a line, or a whole file, on a page.
type item struct {
	index.Facts
	entry *entry.Entry
	// section and label are the lines that it stands under. Either may be empty.
	section, label string
	text           string
	size           budget.Size
	whole          bool
	// order sorts the items of a section.
	order int
}

const notesSection = "Notes left for this agent:\n"

func newPage(r *Request, counter *budget.Counter, frame string) (*page, bool) {
	p := &page{Request: r, room: budget.New(counter, r.Budget), byID: map[entry.ID]*item{}}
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

// reword gives an item another text, if that fits.
func (p *page) reword(it *item, text string) bool {
	size := p.room.Measure(text)
	if !p.room.Spend(size.Minus(it.size)) {
		return false
	}
	it.text, it.size, it.whole = text, size, true
	return true
}

// addNotes adds the notes that fit into so many tokens, oldest first.
func (p *page) addNotes(tokens int) {
	for i, note := range p.Notes {
		size := p.room.Measure(noteLine(note))
		if size.Tokens <= tokens && p.room.Fit(size, notesSection) {
			p.notes, tokens = append(p.notes, i), tokens-size.Tokens
		}
	}
}

// render returns the page between its first and last lines. The items are
// sorted already; those with one label are brought together, and those with
// none come first in their section, where no label can seem to be theirs.
func (p *page) render(first, last string) *Injection {
	type group struct{ section, label string }
	groups, sections := map[group]int{}, map[string]int{}
	for i, it := range slices.Backward(p.items) {
		sections[it.section] = i
		if groups[group{it.section, it.label}] = i; it.label == "" {
			groups[group{it.section, it.label}] = -1
		}
	}
	slices.SortStableFunc(p.items, func(a, b *item) int {
		if a.section != b.section {
			return sections[a.section] - sections[b.section]
		}
		return groups[group{a.section, a.label}] - groups[group{b.section, b.label}]
	})

	result := &Injection{Notes: p.notes, Tokens: p.Budget - p.room.Left().Tokens}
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
		if it.entry != nil {
			result.Sections[it.Kind].Entries++
			result.Shown = append(result.Shown, Shown{it.ID, it.Number, it.Kind, it.whole, Title(it.entry)})
		}
	}
	if len(p.notes) > 0 {
		b.WriteString(notesSection)
	}
	for _, i := range p.notes {
		b.WriteString(noteLine(p.Notes[i]))
	}
	result.Text = Fenced(b.String() + last)
	return result
}
