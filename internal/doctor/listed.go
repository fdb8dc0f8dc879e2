package doctor

import (
	"heed/internal/problem"
	"heed/pkg/memory"
)

// unlisted names the memory files that have appeared elsewhere in the project.
func (e *examination) unlisted() {
	for _, f := range e.view.Unlisted() {
		hint := "`" + e.Program + " init` lists it under [files] in heed.toml; give it the role off there if it is none"
		text := "looks like a memory file (" + memory.RoleName(f.Role) + "), and is not read"
		e.report(problem.At(f.Path, 0, hint, text).AsMinor())
	}
}
