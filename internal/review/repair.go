package review

import (
	"cmp"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Repair resolves findings about one file, any number of them in one write.
type Repair struct {
	// Effect says what it does about one of them.
	Effect string
	Make   func(findings ...*Finding) error
}

// Apply makes the repairs, and returns their findings. If there are any, lines
// have moved, so [Review.Reread] must follow.
func (r *Review) Apply() (applied []*Finding, err error) {
	defer r.store.Together()()
	var repairs []*Repair
	batches := map[*Repair][]*Finding{}
	for _, f := range r.find(r.oversized, r.copies, r.indexes) {
		if f.Repair != nil && batches[f.Repair] == nil {
			repairs = append(repairs, f.Repair)
		}
		batches[f.Repair] = append(batches[f.Repair], f)
	}
	for _, repair := range repairs {
		failed := repair.Make(batches[repair]...)
		if failed == nil {
			applied = append(applied, batches[repair]...)
		}
		err = cmp.Or(err, failed)
	}
	return applied, err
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
func (r *Review) archiving(doc *memory.Document, effect string) *Repair {
	return &Repair{Effect: effect, Make: func(findings ...*Finding) error {
		_, err := r.store.Move(doc.File, r.Memory.Forgotten(doc.File.Scope, doc.Role), concerned(findings))
		return err
	}}
}
