package recall

import (
	"path"
	"slices"
	"strings"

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

const mostHits = 30

// Inject returns what bears on the prompt and is not in the context yet.
// LeftOut counts only news.
func (r *Update) Inject() *inject.Injection {
	news := slices.DeleteFunc(slices.Clone(r.News), func(m index.EntryMeta) bool {
		_, seen := r.Seen[m.ID]
		return seen || !r.wanted(&m)
	})
	update := inject.Update{
		Budget: r.Budget, Program: r.Program, Advice: r.Advice, Notes: r.Notes,
		News: r.read(news), Withdrawn: r.Withdrawn, Relevant: r.read(r.relevant()), Part: r.part,
	}
	return update.Inject()
}

func (r *Update) part(e inject.Entry, limit int) (string, bool) {
	_, seen := r.Seen[e.ID]
	if e.Kind == entry.Correction || e.Kind == entry.Rule || r.Query == nil {
		return e.Short, !seen
	}
	return r.Query.Excerpt(e.Text, limit), !seen
}

// relevant judges hits with those in the context among them, so that a good
// answer which the agent has does not give way to poor ones.
func (r *Update) relevant() []index.EntryMeta {
	found := slices.Clone(r.Reminders)
	var hits []search.Hit
	if r.Ranking != nil {
		current := func(f *index.EntryMeta) bool { return !f.Archived && !f.Expired(r.Today) }
		hits = r.Ranking.Top(mostHits, r.Age, current)
		found, hits = append(found, r.progress(hits)...), r.Ranking.Relevant(hits)
	}
	for _, hit := range hits {
		found = append(found, hit.EntryMeta)
		if hit.Kind == entry.Core {
			found = append(found, r.linked(hit.Number)...)
		}
	}
	return slices.DeleteFunc(distinct(found), func(f index.EntryMeta) bool { return r.Seen[f.ID] || !r.wanted(&f) })
}

// progress returns the newest entries of a dated log that the prompt names,
// whatever else it says: they are where that project stands.
func (r *Update) progress(hits []search.Hit) (newest []index.EntryMeta) {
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
func (r *Update) linked(number int) (body []index.EntryMeta) {
	e := r.Index.Entry(number)
	link := memory.Link(e.Text)
	if link == "" {
		return nil
	}
	target := path.Join(path.Dir(e.Path), link)
	if i := slices.IndexFunc(r.Index.Files, func(f index.File) bool { return f.Path == target }); i >= 0 && r.Index.Files[i].Count <= 3 {
		r.Index.Scan(&r.Index.Files[i], func(f *index.EntryMeta) { body = append(body, *f) })
	}
	return body
}
