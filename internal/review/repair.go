package review

import (
	"cmp"
	"maps"
	"slices"

	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Repair resolves findings about one file, any number of them in one write.
type Repair struct {
	// Effect says what it does about one of them.
	Effect string
	// Make writes only in the scope of the findings.
	Make func(s *store.Store, findings ...*Finding) error
}

// Repair makes the repair of one finding.
func (r *Review) Repair(f *Finding) error { return f.Repair.Make(r.store, f) }

// Apply makes the repairs, and returns their findings. If there are any, lines
// have moved, so [Review.Reread] must follow.
func (r *Review) Apply() (applied []*Finding, err error) {
	var repairs []*Repair
	batches, byScope := map[*Repair][]*Finding{}, map[string][]int{}
	for _, f := range r.find(r.oversized, r.copies, r.indexes) {
		if f.Repair != nil && batches[f.Repair] == nil {
			byScope[f.Agent], repairs = append(byScope[f.Agent], len(repairs)), append(repairs, f.Repair)
		}
		batches[f.Repair] = append(batches[f.Repair], f)
	}
	scopes, failures := slices.Sorted(maps.Keys(byScope)), make([]error, len(repairs))
	r.store.SideBySide(len(scopes), func(s *store.Store, scope int) {
		for _, i := range byScope[scopes[scope]] {
			failures[i] = repairs[i].Make(s, batches[repairs[i]]...)
		}
	})
	for i, repair := range repairs {
		if failures[i] == nil {
			applied = append(applied, batches[repair]...)
		}
	}
	return applied, cmp.Or(failures...)
}

func (r *Review) repairedBy(f *Finding, repair *Repair) *Finding {
	if !r.Memory.HoldsPath(f.Path) { // nothing is moved out of a file that is read where it lies
		return fixedByHand(f)
	}
	f.Repair = repair
	return r.fixedBy(f, "review", "--apply")
}

// concerned returns a test for the live entries that findings are about.
func concerned(findings []*Finding) func(*entry.Entry) bool {
	ids := map[string]bool{}
	for _, f := range findings {
		ids[f.ID] = true
	}
	return func(e *entry.Entry) bool { return ids[e.ID.String()] && !e.Archived }
}

// archiving returns the repair that moves entries of a file to the archive.
func archiving(doc *memory.Document, effect string) *Repair {
	return &Repair{Effect: effect, Make: func(s *store.Store, findings ...*Finding) error {
		_, err := s.Move(doc.File, s.Memory.Forgotten(doc.File.Scope, doc.Role), concerned(findings))
		return err
	}}
}
