package inject

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// An Update is what a context that has been briefed should hear now.
type Update struct {
	Budget int
	// Program is the name by which the agent runs heed.
	Program string
	// Advice is heed's own last lines, which come before all else in the budget.
	Advice string
	Notes  []Note
	// News are entries that the context must hear of, relevant or not.
	News []Entry
	// Withdrawn are the titles of entries that it was shown and that are gone.
	Withdrawn []string
	// Relevant are the entries that bear on what is being done, best first.
	Relevant []Entry
}

const (
	newsSection      = "New in the project's memory:\n"
	recallSection    = "From the project's memory:\n"
	withdrawnSection = "No longer in the project's memory:\n"
)

// Inject returns the update's text. LeftOut counts only news.
func (u *Update) Inject() *Injection {
	if len(u.Relevant)+len(u.News)+len(u.Withdrawn)+len(u.Notes)+len(u.Advice) == 0 {
		return &Injection{}
	}
	p, ok := newPage(new(budget.Counter), u.Budget, u.Advice)
	if !ok {
		return &Injection{LeftOut: [entry.Kinds]int{len(u.News)}}
	}
	p.addNotes(u.Notes, u.Budget)
	var leftOut [entry.Kinds]int
	for _, e := range u.News {
		if p.room.Left().Tokens < 8 || !u.add(p, e, newsSection) {
			leftOut[e.Kind]++
		}
	}
	last := u.addWithdrawn(p) + u.Advice
	for _, e := range u.Relevant {
		u.add(p, e, recallSection)
	}
	if len(p.items)+len(p.notes) == 0 && last == "" {
		return &Injection{LeftOut: leftOut}
	}
	// The lines of one day's log stand together, in the order in which they were written.
	for i, it := range p.items {
		it.Order = i
		if it.Kind == entry.Daily {
			it.Order = slices.IndexFunc(p.items, func(first *item) bool { return first.label == it.label })
		}
	}
	slices.SortFunc(p.items, func(a, b *item) int { return cmp.Or(a.Order-b.Order, a.Number-b.Number) })
	result := p.render("", last)
	result.LeftOut = leftOut
	return result
}

func (u *Update) addWithdrawn(p *page) (lines string) {
	for _, title := range u.Withdrawn {
		if p.room.Fit(p.room.Measure(Bullet(title)), withdrawnSection) {
			lines = cmp.Or(lines, withdrawnSection) + Bullet(title)
		}
	}
	return lines
}

// add adds an entry with its date and file. A long one comes as its part, with
// the way to the rest, but an instruction is given whole if it can be.
func (u *Update) add(p *page, e Entry, section string) bool {
	if p.byID[e.ID] != nil {
		return true
	}
	under := label(append([]string{e.Path}, e.headings()...)...)
	dated := !strings.HasPrefix(path.Base(e.Path), e.Date.String())
	try := func(text string, whole bool) bool {
		return p.add(&item{Entry: e, section: section, label: under, text: e.line(text, dated), whole: whole})
	}
	instructs := e.Kind == entry.Correction || e.Kind == entry.Rule
	if (e.Part == "" || instructs) && try(e.Text, true) {
		return true
	}
	more := " (the whole entry: `" + u.Program + " show " + e.ID.String() + "`)"
	return e.Part != "" && (try(e.Part+more, false) || try(Title(e.Entry)+more, false))
}
