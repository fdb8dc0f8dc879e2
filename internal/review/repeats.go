package review

import (
	"slices"

	"heed/pkg/memory/entry"
)

// groupBy returns the groups of more than one, in the order of their first entries.
func groupBy(entries []*Entry, keyOf func(*Entry) string) (groups [][]*Entry) {
	at := make(map[string]int, len(entries))
	for _, e := range entries {
		if key := keyOf(e); key != "" {
			if _, ok := at[key]; !ok {
				at[key], groups = len(groups), append(groups, nil)
			}
			groups[at[key]] = append(groups[at[key]], e)
		}
	}
	return slices.DeleteFunc(groups, func(group []*Entry) bool { return len(group) < 2 })
}

// together reports whether some agent reads both entries, in one sense.
func together(a, b *Entry) bool {
	return (a.Scope == b.Scope || !entry.IsAgent(a.Scope) || !entry.IsAgent(b.Scope)) && a.Kind == b.Kind &&
		(a.Kind == entry.Correction && (a.Path != b.Path || a.Date != 0) || slices.Equal(a.Headings, b.Headings) || a.Scope != b.Scope)
}

// repeats finds entries about one subject: duplicates and clashes.
func (r *Review) repeats() (found []*Finding) {
	const compared = 8 // keeps a thousand entries from one template linear
	bySubject := groupBy(r.Entries, func(e *Entry) string {
		if e.Kind != entry.Correction && e.Kind != entry.Knowledge {
			return ""
		}
		return e.Subject
	})
	for _, group := range bySubject {
		slices.SortStableFunc(group, func(a, b *Entry) int { return int(a.Date - b.Date) })
		for _, same := range groupBy(group, func(e *Entry) string { return e.Meaning }) {
			found = append(found, r.same(same)...)
		}
		for i, older := range group {
			later := group[i+1 : min(i+1+compared, len(group))]
			// Facts that differ in a number are often of different things, such as two SKUs.
			clashes := func(e *Entry) bool {
				return together(older, e) && older.Clashes(e.Wording) && (e.Kind == entry.Correction || len(group) <= 3 && older.DiffersOnce(e.Wording))
			}
			if j := slices.IndexFunc(later, clashes); j >= 0 {
				f := about(Clash, older.Entry, quote(older.Entry)+" clashes with "+cite(later[j].Entry))
				f.Key = key(Clash, f.ID, later[j].ID.String())
				found = append(found, r.fixedBy(f, "forget", f.ID))
			}
		}
	}
	return found
}

// same judges entries that say one thing.
func (r *Review) same(group []*Entry) (found []*Finding) {
	// The one to keep is the one that most agents read, then the one with guards.
	slices.SortStableFunc(group, func(a, b *Entry) int {
		if entry.IsAgent(a.Scope) != entry.IsAgent(b.Scope) {
			return map[bool]int{true: 1, false: -1}[entry.IsAgent(a.Scope)]
		}
		return len(b.Guards) - len(a.Guards)
	})
	firstOf := map[string]*Entry{}
	for _, e := range group {
		kept := firstOf[e.Scope]
		if !entry.IsAgent(group[0].Scope) {
			kept = group[0]
		}
		if kept == nil || kept == e {
			firstOf[e.Scope] = e
		} else if together(kept, e) {
			f := about(Duplicate, e.Entry, quote(e.Entry)+" says the same as "+cite(kept.Entry))
			found = append(found, r.fixedBy(f, "forget", f.ID))
		}
	}
	return found
}
