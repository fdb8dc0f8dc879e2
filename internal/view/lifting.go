package view

import (
	"slices"

	"heed/internal/config"
	"heed/internal/disk"
	"heed/pkg/guard"
	"heed/pkg/memory"
)

// FilesBelow returns the files that can hold guards, whichever agent's, in a
// folder that is part of the memory or holds it.
func (v *View) FilesBelow(dir string) []*memory.File {
	m := v.project.Memory
	if _, holdsMemory := disk.Within(dir, m.Abs()); !holdsMemory && !v.Holds(dir) {
		return nil
	}
	files, _ := m.Files(memory.Everyone, nil, false) // the index reports what cannot be read
	return slices.DeleteFunc(files, func(f *memory.File) bool {
		_, below := disk.Within(dir, f.Abs())
		return !below || !f.CanGuard()
	})
}

// FilesDroppedBy returns the files whose guards would no longer be read after a
// change to the project's settings.
func (v *View) FilesDroppedBy(change guard.Change) []*memory.File {
	if len(v.project.Config.Always)+len(v.project.Config.Files) == 0 {
		return nil
	}
	settings := v.project.Memory.Settings()
	if _, touched := disk.Within(change.Path, settings.Abs()); !touched {
		return nil
	}
	before, _ := settings.Text() // what cannot be read lists nothing
	after := ""
	switch {
	case change.Appends:
		after = before + change.Text
	case !change.Opaque && !change.Deleted:
		after = change.Apply(before)
	}
	staying := v.guardFilesWith(after)
	return slices.DeleteFunc(v.guardFilesWith(before), func(f *memory.File) bool {
		return slices.ContainsFunc(staying, func(other *memory.File) bool { return other.Path == f.Path })
	})
}

// guardFilesWith returns the files outside the memory folder that a text of settings has guards read from.
func (v *View) guardFilesWith(settings string) []*memory.File {
	m, c := v.project.Memory, config.Default()
	c.ApplyProject("", settings)
	files, _ := m.Files(memory.Everyone, c.Always, false)
	files, _ = m.WithListed(files, memory.Everyone, c.Files)
	return slices.DeleteFunc(files, func(f *memory.File) bool { return !f.CanGuard() || m.HoldsPath(f.Path) })
}
