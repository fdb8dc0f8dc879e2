package recall

import (
	"cmp"
	"path"
	"slices"

	"heed/internal/index"
	"heed/internal/search"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// An Update is the request for a context that has been briefed.
type Update struct {
	Request
	// News are entries that the context must hear of, relevant or not.
	News []index.EntryMeta
	// Reminders are entries that are known to bear on what is being done.
	Reminders []index.EntryMeta
	// Withdrawn are the titles of entries that it was shown and that are gone.
	Withdrawn []string
	// Ranking, if set, is that of Query, the prompt.
	Query   *search.Query
	Ranking *search.Ranking
	// Advice is heed's own last lines, which come before all else in the budget.
	Advice string
}

// Inject returns what bears on the prompt and is not in the context yet.
// LeftOut counts only news.
func (r *Update) Inject() *inject.Injection {
	news := slices.DeleteFunc(slices.Clone(r.News), func(m index.EntryMeta) bool {
		_, seen := r.Seen[m.ID]
		return seen || !r.wanted(&m)
	})
	update := inject.Update{
		Budget: r.Budget, Program: r.Program, Advice: r.Advice, Notes: r.Notes,
		News: r.readParts(news), Withdrawn: r.Withdrawn, Relevant: r.readParts(r.relevant()),
	}
	return update.Inject()
}

// readParts reads entries, and gives a part to each that would take half the budget.
func (r *Update) readParts(list []index.EntryMeta) (entries []inject.Entry) {
	for _, e := range r.read(list) {
		_, seenInPart := r.Seen[e.ID]
		instructs := e.Kind == entry.Correction || e.Kind == entry.Rule
		switch {
		case len(e.Text) < 2*r.Budget, seenInPart && instructs:
		case seenInPart && e.Kind != entry.Decision:
			continue // the agent knows the way to the rest
		case instructs:
			e.Part = e.Shortened() // part of a rule could mislead
		default:
			e.Part = cmp.Or(r.Query, &search.Query{}).Excerpt(e.Text, r.Budget)
		}
		entries = append(entries, e)
	}
	return entries
}

// mostRecalled is how many entries a prompt is given, besides what their links lead to.
const mostRecalled = 3

// relevant judges hits with those in the context among them, so that a good
// answer which the agent has does not give way to poor ones.
func (r *Update) relevant() []index.EntryMeta {
	found := slices.Clone(r.Reminders)
	if r.Ranking != nil {
		current := func(m *index.EntryMeta) bool { return !m.Archived && !m.Expired(r.Today) }
		var hits []index.EntryMeta
		for _, hit := range r.Meaning.Relevant(r.Ranking, r.Query, r.Age, current) {
			hits = append(hits, hit.EntryMeta)
		}
		hits = distinct(alternate(r.progress(current), hits))
		for _, m := range hits[:min(len(hits), mostRecalled)] {
			found = append(found, m)
			if m.Kind == entry.Core {
				found = append(found, r.linked(m.Number)...)
			}
		}
	}
	return slices.DeleteFunc(distinct(found), func(m index.EntryMeta) bool { return r.Seen[m.ID] || !r.wanted(&m) })
}

// progress returns the newest entries of a dated log that the prompt names,
// whatever else it says: they are where that project stands.
func (r *Update) progress(current func(*index.EntryMeta) bool) (newest []index.EntryMeta) {
	const judged, leastDated = 5, 2
	isTopic := func(file index.File) bool { return file.Kind() == entry.Knowledge && subjectOf(&file) != "" }
	if !slices.ContainsFunc(r.Index.Files, isTopic) {
		return nil
	}
	for _, hit := range r.Ranking.Top(judged, r.Age, current) {
		file := r.Index.FileOf(hit.Number)
		if !isTopic(*file) || hit.Date == 0 || file.Count < leastDated || !r.Query.Names(subjectOf(file)) {
			continue
		}
		var timeline search.Timeline
		r.Index.Scan(file, timeline.Add)
		for m := range timeline.Newest(r.Index) {
			newest = append(newest, m)
			if len(newest) == mostRecalled {
				break
			}
		}
		break
	}
	return newest
}

// linked returns the body that an index line points to, if that is short. The
// ranker does better at choosing from a long one.
func (r *Update) linked(number int) (body []index.EntryMeta) {
	e := r.Index.Entry(number)
	link := memory.Link(e.Text)
	if link == "" {
		return nil
	}
	target := path.Join(path.Dir(e.Path), link)
	i := slices.IndexFunc(r.Index.Files, func(f index.File) bool { return f.Path == target })
	if i >= 0 && r.Index.Files[i].Count <= 3 {
		r.Index.Scan(&r.Index.Files[i], func(f *index.EntryMeta) { body = append(body, *f) })
	}
	return body
}
