package inject

import (
	"path"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/search"
	"heed/pkg/budget"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Recall is the request for a context that has been briefed.
type Recall struct {
	Request
	// News are entries that the context must hear of, relevant or not.
	News []index.Facts
	// Reminders are entries that are known to bear on what is being done.
	Reminders []index.Facts
	// Withdrawn are the titles of entries that it was shown and that are gone.
	Withdrawn []string
	// Ranking, if set, is that of Query, the prompt.
	Query   *search.Query
	Ranking *search.Ranking
	// Advice is heed's own last lines, which come before all else in the budget.
	Advice string
}

const (
	newsSection      = "New in the project's memory:\n"
	recallSection    = "From the project's memory:\n"
	withdrawnSection = "No longer in the project's memory:\n"
	mostHits         = 30
)

// Inject returns what bears on the prompt and is not in the context yet.
// LeftOut counts only news.
func (r *Recall) Inject() *Injection {
	relevant := r.relevant()
	if len(relevant)+len(r.News)+len(r.Withdrawn)+len(r.Notes)+len(r.Advice) == 0 {
		return &Injection{}
	}
	var leftOut [entry.Kinds]int
	p, ok := newPage(&r.Request, new(budget.Counter), r.Advice)
	if !ok {
		return &Injection{LeftOut: [entry.Kinds]int{len(r.News)}}
	}
	p.addNotes(r.Budget)
	for _, f := range r.News {
		if _, seen := r.Seen[f.ID]; !seen && p.byID[f.ID] == nil && r.wanted(&f) && (p.room.Left().Tokens < 8 || !r.add(p, f, newsSection)) {
			leftOut[f.Kind]++
		}
	}
	last := ""
	for _, title := range r.Withdrawn {
		if p.room.Fit(p.room.Measure(Bullet(title)), withdrawnSection) {
			last += Bullet(title)
		}
	}
	if last != "" {
		last = withdrawnSection + last
	}
	misses := 0
	for _, f := range relevant {
		if p.byID[f.ID] == nil && !r.add(p, f, recallSection) {
			if misses++; misses == 3 {
				break
			}
		}
	}
	if last += r.Advice; len(p.items)+len(p.notes) == 0 && last == "" {
		return &Injection{LeftOut: leftOut}
	}
	// A day's entries read as the account that they are.
	for i, it := range p.items {
		if it.order = i; it.Kind == entry.Daily {
			it.order = slices.IndexFunc(p.items, func(first *item) bool { return first.label == it.label })
		}
	}
	slices.SortFunc(p.items, func(a, b *item) int {
		if a.order != b.order {
			return a.order - b.order
		}
		return a.Number - b.Number
	})
	result := p.render("", last)
	result.LeftOut = leftOut
	return result
}

// relevant judges hits with those in the context among them, so that a good
// answer which the agent has does not give way to poor ones.
func (r *Recall) relevant() []index.Facts {
	found := slices.Clone(r.Reminders)
	var hits []search.Hit
	if r.Ranking != nil {
		current := func(f *index.Facts) bool { return !f.Archived && !f.Expired(r.Today) }
		hits = r.Ranking.Top(mostHits, r.Age, current)
		found, hits = append(found, r.progress(hits)...), r.Ranking.Relevant(hits)
	}
	for _, hit := range hits {
		found = append(found, hit.Facts)
		if hit.Kind == entry.Core {
			found = append(found, r.linked(hit.Number)...)
		}
	}
	return slices.DeleteFunc(distinct(found), func(f index.Facts) bool { return r.Seen[f.ID] || !r.wanted(&f) })
}

// progress returns the newest entries of a dated log that the prompt names,
// whatever else it says: they are where that project stands.
func (r *Recall) progress(hits []search.Hit) (newest []index.Facts) {
	const judged, leastDated, shown = 5, 2, 3
	for _, hit := range hits[:min(len(hits), judged)] {
		file := r.Index.FileOf(hit.Number)
		if hit.Kind != entry.Knowledge || hit.Date == 0 || file.Count < leastDated || strings.EqualFold(file.Name(), memory.KnowledgeBase) ||
			!r.Query.Names(strings.ReplaceAll(file.Name()[:len(file.Name())-len(".md")], "_", " ")) {
			continue
		}
		var timeline search.Timeline
		r.Index.Scan(file, timeline.Add)
		for f := range timeline.Newest(r.Index) {
			if newest = append(newest, f); len(newest) == shown {
				break
			}
		}
		break
	}
	return newest
}

// linked returns the body that an index line points to, if that is short. The
// ranker does better at choosing from a long one.
func (r *Recall) linked(number int) (body []index.Facts) {
	e := r.Index.Entry(number)
	link := memory.Link(e.Text)
	if link == "" {
		return nil
	}
	target := path.Join(path.Dir(e.Path), link)
	if i := slices.IndexFunc(r.Index.Files, func(f index.File) bool { return f.Path == target }); i >= 0 && r.Index.Files[i].Count <= 3 {
		r.Index.Scan(&r.Index.Files[i], func(f *index.Facts) { body = append(body, *f) })
	}
	return body
}

// add adds an entry with its date and file: whole or, if it would take most of
// the budget and does not fit, a part with the way to the rest.
func (r *Recall) add(p *page, f index.Facts, section string) bool {
	e := r.Index.Entry(f.Number)
	it := &item{Facts: f, entry: e, section: section, label: label(append([]string{e.Path}, r.headings(e, &f)...)...), whole: true}
	dated := memory.Day(path.Base(e.Path)) != e.Date
	if it.text = r.line(e, &f, e.Text, dated); p.add(it) {
		return true
	}
	_, seen := r.Seen[f.ID]
	if seen || len(e.Text) < 2*r.Budget {
		return false
	}
	part := e.Short
	if e.Kind != entry.Correction && e.Kind != entry.Rule && r.Query != nil {
		part = Excerpt(e.Text, r.Query, 2*p.room.Left().Tokens)
	}
	more := "(the whole entry: `" + r.Program + " show " + e.ID.String() + "`)"
	for _, text := range [...]string{strings.TrimSpace(part + " " + more), more} {
		if it.text, it.whole = r.line(e, &f, text, dated), false; p.add(it) {
			return true
		}
	}
	return false
}
