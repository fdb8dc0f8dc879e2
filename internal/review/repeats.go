package review

import (
	"slices"

	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// groupBy returns the groups of more than one, in the order of their second entries.
func groupBy[Key comparable](entries []*Entry, keyOf func(*Entry) Key) (groups [][]*Entry) {
	first, at := make(map[Key]*Entry, len(entries)), map[Key]int{}
	for _, e := range entries {
		key := keyOf(e)
		if first[key] == nil {
			first[key] = e
			continue
		}
		if _, grouped := at[key]; !grouped {
			at[key], groups = len(groups), append(groups, []*Entry{first[key]})
		}
		groups[at[key]] = append(groups[at[key]], e)
	}
	return groups
}

// together reports whether some agent reads both entries, in one sense.
func together(a, b *Entry) bool {
	oneReader := a.Scope == b.Scope || !entry.IsAgent(a.Scope) || !entry.IsAgent(b.Scope)
	// A heading says where an entry holds, unless it is only the title of a dated correction.
	anyHeading := a.Scope != b.Scope || a.Kind == entry.Correction && (a.Path != b.Path || a.Date != 0)
	return oneReader && a.Kind == b.Kind && (anyHeading || slices.Equal(a.Headings, b.Headings))
}

// repeats finds entries about one subject: duplicates and clashes.
func (r *Review) repeats() (found []*Finding) {
	entries := slices.DeleteFunc(slices.Clone(r.Entries), func(e *Entry) bool {
		return e.Kind != entry.Correction && e.Kind != entry.Knowledge || e.Subject == 0 || r.Ended(e)
	})
	for _, group := range groupBy(entries, func(e *Entry) uint64 { return e.Subject }) {
		slices.SortStableFunc(group, func(a, b *Entry) int { return int(a.Date - b.Date) })
		for _, same := range groupBy(group, func(e *Entry) string { return e.Meaning }) {
			found = append(found, r.duplicates(same)...)
		}
		found = append(found, r.clashes(group)...)
	}
	return found
}

// clashes judges entries about one subject, which come oldest first.
func (r *Review) clashes(group []*Entry) (found []*Finding) {
	const compared = 8 // keeps a thousand entries from one template linear
	for i, older := range group {
		later := group[i+1 : min(i+1+compared, len(group))]
		at := slices.IndexFunc(later, func(e *Entry) bool {
			// Facts that differ in a number are often of different things, such as two SKUs.
			return together(older, e) && older.Clashes(e.Wording) &&
				(e.Kind == entry.Correction || len(group) <= 3 && older.DiffersOnce(e.Wording))
		})
		if at < 0 {
			continue
		}
		goes, stays := older.Entry, later[at].Entry
		// One agent's exception is no reason to take a rule from all the others.
		if entry.IsAgent(stays.Scope) && !entry.IsAgent(goes.Scope) {
			goes, stays = stays, goes
		}
		f := about(Clash, goes, quote(goes)+" clashes with "+cite(stays))
		f.Key, f.other = key(Clash, older.ID.String(), later[at].ID.String()), stays
		found = append(found, r.fixedBy(f, "forget", f.ID))
	}
	return found
}

// duplicates judges entries that say one thing.
func (r *Review) duplicates(group []*Entry) (found []*Finding) {
	// The one to keep is the one that most agents read, then the one with guards.
	slices.SortStableFunc(group, func(a, b *Entry) int {
		switch ownA, ownB := entry.IsAgent(a.Scope), entry.IsAgent(b.Scope); {
		case ownA && !ownB:
			return 1
		case ownB && !ownA:
			return -1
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
		} else if together(kept, e) && guardsNoMore(e, kept) {
			f := about(Duplicate, e.Entry, quote(e.Entry)+" says the same as "+cite(kept.Entry))
			f.other = kept.Entry
			found = append(found, r.fixedBy(f, "forget", f.ID))
		}
	}
	return found
}

// guardsNoMore reports whether every call that extra guards is still guarded if only kept stays.
func guardsNoMore(extra, kept *Entry) bool {
	return !slices.ContainsFunc(extra.Guards, func(lost entry.Guard) bool {
		return !slices.ContainsFunc(kept.Guards, func(g entry.Guard) bool { return guard.Covers(g, lost) })
	})
}
