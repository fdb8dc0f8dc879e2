package engine

import (
	"cmp"
	"slices"
	"time"

	"heed/internal/effect"
	"heed/internal/index"
	"heed/internal/recall"
	"heed/internal/search"
	"heed/internal/session"
	"heed/internal/view"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// watched reports whether a change to a file must reach sessions under way.
func watched(f *index.File) bool { return !f.Archived && session.Watched(f.Kind(), f.Scope) }

func scanWatched(x *index.Index, visit func(*index.EntryMeta)) {
	for i := range x.Files {
		if watched(&x.Files[i]) {
			x.Scan(&x.Files[i], func(f *index.EntryMeta) {
				if !f.Archived {
					visit(f)
				}
			})
		}
	}
}

func (s *step) snapshotKey() string { return view.Sum(s.in.Memory.Index(), watched) }

// inform records that the context knows of the watched entries as they are now.
// Sessions share the snapshot, so it is seldom written.
func (s *step) inform() {
	const renewal = 7 * 24 * time.Hour // before it is cleaned up
	key := s.snapshotKey()
	s.out.Record.Informed = key
	if s.event.Session != "" && s.in.Now.Sub(s.in.Memory.SnapshotKept(key)) > renewal {
		snapshot := effect.KeepSnapshot{Key: key, IDs: []entry.ID{}}
		scanWatched(s.in.Memory.Index(), func(f *index.EntryMeta) { snapshot.IDs = append(snapshot.IDs, f.ID) })
		s.do(snapshot)
	}
}

// mostNews keeps a large merge from filling prompt after prompt.
const mostNews = 40

// newUpdate returns the request that brings the context up to date.
func (s *step) newUpdate(tokens int) *recall.Update {
	x, c := s.in.Memory.Index(), s.context()
	r := &recall.Update{Request: s.in.Memory.Request(x, tokens)}
	r.Seen = c.Seen()
	if c.Informed == "" || c.Informed == s.snapshotKey() {
		return r
	}
	snapshot, found := s.in.Memory.Snapshot(c.Informed)
	if !found {
		return r
	}
	remains := map[entry.ID]bool{}
	for _, id := range snapshot {
		remains[id] = false
	}
	scanWatched(x, func(f *index.EntryMeta) {
		if _, known := remains[f.ID]; !known {
			r.News = append(r.News, *f)
		}
		remains[f.ID] = true
	})
	slices.SortStableFunc(r.News, func(a, b index.EntryMeta) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), search.Newer(x, &a, &b))
	})
	r.News = r.News[:min(len(r.News), mostNews)]
	for _, shown := range c.Watched {
		if there, known := remains[shown.ID]; known && !there {
			s.withdraw(shown, r)
		}
	}
	return r
}

// withdraw tells the context that an entry is gone. One that has only moved to
// another scope is neither gone nor news.
func (s *step) withdraw(gone session.Entry, r *recall.Update) {
	x := s.in.Memory.Index()
	sameTitle := func(m index.EntryMeta) bool { return inject.Title(x.Entry(m.Number)) == gone.Title }
	moved := slices.IndexFunc(r.News, sameTitle)
	if moved < 0 {
		r.Withdrawn = append(r.Withdrawn, gone.Title)
		s.out.Record.Withdrawn = append(s.out.Record.Withdrawn, gone.ID)
	} else if e := x.Entry(r.News[moved].Number); e.Short == "" && e.Text == gone.Title {
		r.News = slices.Delete(r.News, moved, moved+1)
	}
}

// update injects a recall. News that did not fit comes with the next prompt.
func (s *step) update(r *recall.Update) {
	in := r.Inject()
	s.inject(s.in.Memory.Index(), in)
	if s.context().Informed != s.snapshotKey() && (in.LeftOut == [entry.Kinds]int{} || in.Text == "") {
		s.inform()
	}
}
