package review

import (
	"slices"
	"strings"

	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// covers reports whether nothing is lost with extra if kept stays.
func covers(kept, extra *entry.Entry) bool {
	for _, g := range extra.Guards {
		if !kept.HasGuard(g) {
			return false
		}
	}
	for _, mark := range []string{entry.Pinned, entry.Promoted, entry.Until, entry.Also, entry.Checked} {
		if value, ok := extra.Comment.Lookup(mark); ok && (!kept.Comment.Has(mark) || kept.Comment.Get(mark) != value) {
			return false
		}
	}
	return kept.Comment.Confirmations() >= extra.Comment.Confirmations() && kept.Comment.Get(entry.Call) == extra.Comment.Get(entry.Call) &&
		(kept.Date >= extra.Date || extra.Kind != entry.Knowledge)
}

// extraCopies returns, by where they start, the entries of a file that repeat
// another of it word for word and add nothing.
func extraCopies(doc *memory.Document) map[int]*entry.Entry {
	extra, kept := map[int]*entry.Entry{}, make(map[entry.ID]*entry.Entry, len(doc.Entries))
	for i := range doc.Entries {
		switch e, first := &doc.Entries[i], kept[doc.Entries[i].ID]; {
		case e.Archived:
		case first == nil:
			kept[e.ID] = e
		case !slices.Equal(first.Headings, e.Headings) || first.Text != e.Text || strings.Contains(e.Text, "[masked]"):
		case covers(first, e):
			extra[e.Start] = first
		case covers(e, first):
			extra[first.Start], kept[e.ID] = e, e
		}
	}
	return extra
}

// copies finds exact duplicates, as a union merge leaves them.
func (r *Review) copies() (found []*Finding) {
	for _, doc := range r.Docs {
		if doc.Role == entry.Daily || doc.File.Archived || doc.File.Carried {
			continue
		}
		extra, forget := extraCopies(doc), r.forgetting(doc)
		cut := &Repair{func(findings ...*Finding) error { return cutCopies(r.Store, doc.File, concerned(findings)) }}
		for i := range doc.Entries {
			switch e, first := &doc.Entries[i], r.byID[doc.Entries[i].ID]; {
			case extra[e.Start] != nil:
				f := about(Duplicate, e, quote(e)+" is also at "+extra[e.Start].Place())
				found = append(found, r.repairedBy(f, cut))
			case first != nil && first.Path != e.Path && e.Kind != entry.Decision && !e.Archived && slices.Equal(first.Headings, e.Headings):
				f := aboutFile(Duplicate, doc.File, e.Line, quote(e)+" is also at "+first.Place())
				f.ID, f.Key = e.ID.String(), key(Duplicate, e.ID.String(), e.Path)
				if covers(first.Entry, e) && doc.Topic.Name == "" && e.Kind != entry.Rule {
					r.repairedBy(f, forget)
				}
				found = append(found, f)
			}
		}
	}
	return found
}

// cutCopies archives a copy only if its bytes differ from the one that stays.
func cutCopies(s *store.Store, f *memory.File, pick func(*entry.Entry) bool) error {
	doc, err := f.Read()
	if err != nil {
		return err
	}
	extra := extraCopies(doc)
	_, err = s.Copy(f, s.Memory.Forgotten(f.Scope, doc.Role), func(e *entry.Entry) bool {
		kept := extra[e.Start]
		return kept != nil && pick(e) && e.End <= len(doc.Text) && strings.TrimSpace(doc.Text[e.Start:e.End]) != strings.TrimSpace(doc.Text[kept.Start:kept.End])
	})
	if err != nil {
		return err
	}
	return s.Cut(f, func(doc *memory.Document) func(*entry.Entry) bool {
		extra := extraCopies(doc)
		return func(e *entry.Entry) bool { return extra[e.Start] != nil && pick(e) }
	})
}
