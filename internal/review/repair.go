package review

import (
	"cmp"
	"slices"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Repair resolves findings about one file, any number of them in one write.
type Repair struct {
	Make func(findings ...*Finding) error
}

// Apply makes the repairs, and returns those findings. The others remain.
func (r *Review) Apply() (applied []*Finding, err error) {
	batches, made := map[*Repair][]*Finding{}, map[*Repair]bool{}
	for _, f := range r.Findings {
		batches[f.Repair] = append(batches[f.Repair], f)
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f *Finding) bool {
		if _, tried := made[f.Repair]; f.Repair != nil && !tried {
			failed := f.Repair.Make(batches[f.Repair]...)
			made[f.Repair], err = failed == nil, cmp.Or(err, failed)
		}
		if made[f.Repair] {
			applied = append(applied, f)
		}
		return made[f.Repair]
	})
	return applied, err
}

func (r *Review) repairedBy(f *Finding, repair *Repair) *Finding {
	if !r.Memory.HoldsPath(f.Path) { // nothing is moved out of a file that is read where it lies
		f.Fix = "edit " + f.Path
		return f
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

// forgetting returns the repair that archives entries of a file.
func (r *Review) forgetting(doc *memory.Document) *Repair {
	return &Repair{func(findings ...*Finding) error {
		_, err := r.Move(doc.File, r.Memory.Forgotten(doc.File.Scope, doc.Role), concerned(findings))
		return err
	}}
}
