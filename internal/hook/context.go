package hook

import (
	"slices"
	"strings"
	"time"

	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/recall"
	"heed/internal/search"
	"heed/internal/workspace"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// A context is what one conversation, the main one or a subagent's, holds of
// the memory.
type context struct {
	seen   map[entry.ID]bool
	titles map[entry.ID]string
	// informed names the snapshot of the watched entries when it was last told of them.
	informed journal.Record
	// withdrawn lists the entries that it is about to be told are gone.
	withdrawn []string
}

func (h *handler) context() *context {
	c := &context{seen: map[entry.ID]bool{}, titles: map[entry.ID]string{}}
	for _, r := range h.Log.Context(h.Context) {
		switch r.Kind {
		case journal.Informed:
			c.informed = r
		case journal.Withdrawn:
			for _, field := range r.Fields() {
				id, _ := entry.ParseID(field)
				delete(c.seen, id)
				delete(c.titles, id)
			}
		case journal.Shown:
			for _, s := range workspace.ShownIn(r) {
				c.seen[s.ID], c.titles[s.ID] = c.seen[s.ID] || s.Whole, s.Title
			}
		}
	}
	return c
}

// watched reports whether a change to a file must reach sessions under way.
func watched(f *index.File) bool {
	return !f.Archived && (f.Kind() == entry.Correction || f.Kind() == entry.Rule || f.Scope == entry.Shared)
}

func (h *handler) scanWatched(visit func(*index.EntryMeta)) {
	x := h.Index()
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

func (h *handler) snapshotKey() string { return workspace.Sum(h.Index(), watched) }

// informed returns the record that the context knows of the watched entries as
// they are now. Sessions share the snapshot, so it is seldom written.
func (h *handler) informed() journal.Record {
	const renewal = 7 * 24 * time.Hour // before it is cleaned up
	key := h.snapshotKey()
	if snapshot := h.Journal.Snapshot(key); !h.DryRun && h.Session != "" && h.Now.Sub(time.Unix(0, snapshot.Stamp().Modified)) > renewal {
		var ids strings.Builder
		h.scanWatched(func(f *index.EntryMeta) { ids.WriteString(f.ID.String() + " ") })
		_ = snapshot.Append(journal.NewRecord("ids", ids.String())) // without it there is just no news
	}
	return journal.NewRecord(journal.Informed, h.Context, key)
}

// mostNews keeps a large merge from filling prompt after prompt.
const mostNews = 40

// recall returns the request that brings a context up to date.
func (h *handler) recall(c *context, tokens int) *recall.Update {
	x := h.Index()
	r := &recall.Update{Request: h.Request(x, tokens)}
	if r.Seen = c.seen; h.inbox != nil {
		r.Notes = h.inbox.Notes
	}
	if c.informed.Kind == "" || c.informed.Field(1) == h.snapshotKey() {
		return r
	}
	snapshot := h.Journal.Snapshot(c.informed.Field(1)).Last()
	if snapshot.Kind == "" {
		return r
	}
	remains := map[entry.ID]bool{}
	for field := range strings.FieldsSeq(snapshot.Field(0)) {
		id, _ := entry.ParseID(field)
		remains[id] = false
	}
	h.scanWatched(func(f *index.EntryMeta) {
		if _, known := remains[f.ID]; !known {
			r.News = append(r.News, *f)
		}
		remains[f.ID] = true
	})
	slices.SortStableFunc(r.News, func(a, b index.EntryMeta) int {
		if a.Kind != b.Kind {
			return int(a.Kind) - int(b.Kind)
		}
		return search.Newer(x, &a, &b)
	})
	r.News = r.News[:min(len(r.News), mostNews)]
	h.withdraw(c, r, remains)
	return r
}

// withdraw lists the watched entries that the context was shown and that are
// gone. One that has only moved to another scope is neither gone nor news.
func (h *handler) withdraw(c *context, r *recall.Update, remains map[entry.ID]bool) {
	var gone []entry.ID
	for id := range c.titles {
		if there, known := remains[id]; known && !there {
			gone = append(gone, id)
		}
	}
	slices.Sort(gone)
	for _, id := range gone {
		moved := slices.IndexFunc(r.News, func(f index.EntryMeta) bool { return inject.Title(r.Index.Entry(f.Number)) == c.titles[id] })
		if moved < 0 {
			r.Withdrawn, c.withdrawn = append(r.Withdrawn, c.titles[id]), append(c.withdrawn, id.String())
		} else if e := r.Index.Entry(r.News[moved].Number); e.Short == "" && e.Text == c.titles[id] {
			r.News = slices.Delete(r.News, moved, moved+1)
		}
	}
}

// update injects a recall, and returns the records of it.
func (h *handler) update(c *context, r *recall.Update, usage string) []journal.Record {
	in := r.Inject()
	records := h.inject(in, usage)
	if len(c.withdrawn) > 0 {
		records = append(records, journal.NewRecord(journal.Withdrawn, append([]string{h.Context}, c.withdrawn...)...))
	}
	// News that did not fit comes with the next prompt.
	if c.informed.Field(1) != h.snapshotKey() && (in.LeftOut == [entry.Kinds]int{} || in.Text == "") {
		records = append(records, h.informed())
	}
	return records
}
