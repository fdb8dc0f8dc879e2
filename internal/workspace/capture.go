package workspace

import (
	"fmt"

	"heed/internal/problem"
	"heed/pkg/capture"
)

// CaptureRules returns the operator's rules that work, and why the others do not.
func (w *Workspace) CaptureRules() (rules []capture.Rule, faults []error) {
	for i, c := range w.Config.Capture {
		if r, err := capture.NewRule(c.Match, c.Line); err == nil {
			rules = append(rules, r)
		} else {
			text := fmt.Sprintf("[[capture]] number %d is off: %v", i+1, err)
			faults = append(faults, problem.At(w.Memory.Settings().Path, 0, "mend it; the other rules still work", text))
		}
	}
	return rules, faults
}
