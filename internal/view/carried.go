package view

import "heed/internal/keep"

// Kept returns what holds in this checkout besides its own files.
func (v *View) Kept() *keep.Outcome {
	if v.kept == nil {
		var err error
		v.kept, err = v.project.Clone(v.DryRun).Look(keep.Moment{Quick: true, Reading: true})
		v.project.Fault(err)
	}
	return v.kept
}

// SetKept spares [View.Kept] a look that has just been taken.
func (v *View) SetKept(o *keep.Outcome) { v.kept = o }
