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
	if slices.ContainsFunc(extra.Guards, func(g entry.Guard) bool { return !kept.HasGuard(g) }) {
		return false
	}
	for _, mark := range []string{entry.Pinned, entry.Promoted, entry.Until, entry.Also, entry.Checked} {
		value, marked := extra.Comment.Lookup(mark)
		if marked && (!kept.Comment.Has(mark) || kept.Comment.Get(mark) != value) {
			return false
		}
	}
	return kept.Comment.Confirmations() >= extra.Comment.Confirmations() &&
		kept.Comment.Get(entry.Call) == extra.Comment.Get(entry.Call) &&
		(kept.Date >= extra.Date || extra.Kind != entry.Knowledge)
}

// extraCopies finds the entries of a file that repeat another of it word for
// word and add nothing. It maps where each starts to the one that stays.
func extraCopies(doc *memory.Document) map[int]*entry.Entry {
	extra, kept := map[int]*entry.Entry{}, make(map[entry.ID]*entry.Entry, len(doc.Entries))
	for i := range doc.Entries {
		e := &doc.Entries[i]
		switch first := kept[e.ID]; {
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
	const effect = "remove this copy, and keep the other"
	for _, doc := range r.Docs {
		if doc.Role == entry.Daily || doc.File.Archived || doc.File.Carried {
			continue
		}
		extra, archive := extraCopies(doc), archiving(doc, effect)
		cut := &Repair{Effect: effect, Make: func(s *store.Store, findings ...*Finding) error {
			return cutCopies(s, doc.File, concerned(findings))
		}}
		for i := range doc.Entries {
			e := &doc.Entries[i]
			if kept := extra[e.Start]; kept != nil {
				found = append(found, r.repairedBy(about(Duplicate, e, quote(e)+" is also at "+kept.Place()), cut))
				continue
			}
			if e.Kind == entry.Decision || e.Archived {
				continue
			}
			first := r.byID[e.ID]
			if first == nil || first.Path == e.Path || !slices.Equal(first.Headings, e.Headings) {
				continue
			}
			f := fixedByHand(about(Duplicate, e, quote(e)+" is also at "+first.Place()))
			f.Key = key(Duplicate, f.ID, e.Path)
			if covers(first.Entry, e) && doc.Topic.Name == "" && e.Kind != entry.Rule {
				r.repairedBy(f, archive)
			}
			found = append(found, f)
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
	typed := func(e *entry.Entry) string { return strings.TrimSpace(doc.Text[e.Start:e.End]) }
	_, err = s.CopyFrom(doc, s.Memory.Forgotten(f.Scope, doc.Role), func(e *entry.Entry) bool {
		kept := extra[e.Start]
		return kept != nil && pick(e) && typed(e) != typed(kept)
	})
	if err != nil {
		return err
	}
	return s.CutFrom(doc, func(doc *memory.Document) func(*entry.Entry) bool {
		extra := extraCopies(doc)
		return func(e *entry.Entry) bool { return extra[e.Start] != nil && pick(e) }
	})
}
