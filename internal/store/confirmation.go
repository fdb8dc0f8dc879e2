package store

import (
	"slices"

	"heed/internal/journal"
	"heed/pkg/memory/entry"
)

// noteConfirmation lets a review tell a correction that had to be given again
// from one that was looked after. reviews is set if a person confirms an agent's.
func (s *Store) noteConfirmation(old, repeat *entry.Entry, reviews bool) {
	addsGuard := slices.ContainsFunc(repeat.Guards, func(g entry.Guard) bool { return !old.HasGuard(g) })
	c := journal.Confirmation{
		Time: s.Project.Now, ID: old.ID,
		Upkeep: addsGuard || reviews && repeat.Text == "", Marks: reviews && !old.Comment.Has(entry.Reviewed),
	}
	if old.Kind == entry.Correction && (c.Upkeep || c.Marks) {
		_ = s.Project.Journal.Confirmations().Append(c) // at worst it counts as given again
	}
}
