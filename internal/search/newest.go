package search

import (
	"iter"
	"slices"

	"heed/internal/index"
	"heed/pkg/memory/entry"
)

// A Timeline yields entries newest first without sorting them all.
type Timeline struct{ runs []run }

// A run is neighbouring entries of one day.
type run struct {
	date         entry.Date
	first, count int
}

// Add adds an entry. Entries are added in the order of their numbers.
func (t *Timeline) Add(f *index.EntryMeta) {
	if n := len(t.runs) - 1; n >= 0 && t.runs[n].date == f.Date && t.runs[n].first+t.runs[n].count == f.Number {
		t.runs[n].count++
		return
	}
	t.runs = append(t.runs, run{f.Date, f.Number, 1})
}

// Newest yields each entry once, in the order of [Newer].
func (t *Timeline) Newest(x *index.Index) iter.Seq[index.EntryMeta] {
	slices.SortFunc(t.runs, func(a, b run) int {
		if a.date != b.date {
			return int(b.date - a.date)
		}
		return a.first - b.first
	})
	return func(yield func(index.EntryMeta) bool) {
		seen := map[entry.ID]bool{}
		var day []index.EntryMeta
		for i, r := range t.runs {
			for n := range r.count {
				day = append(day, x.Meta(r.first+n))
			}
			if i+1 < len(t.runs) && t.runs[i+1].date == r.date {
				continue
			}
			slices.Reverse(day) // the usual order, which makes the sort quick
			slices.SortStableFunc(day, func(a, b index.EntryMeta) int { return Newer(x, &a, &b) })
			for _, f := range day {
				if !seen[f.ID] && !yield(f) {
					return
				}
				seen[f.ID] = true
			}
			day = day[:0]
		}
	}
}
