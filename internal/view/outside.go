package view

import (
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// withListed adds the files under [files] to those of the memory folder.
func (v *View) withListed(files []*memory.File, agent string) []*memory.File {
	files, problems := v.project.Memory.WithListed(files, agent, v.project.Config.Files)
	v.project.Faults = append(v.project.Faults, problems...)
	return v.project.Memory.Without(files, v.personalDir())
}

func (v *View) personalDir() string {
	if v.personal == nil {
		v.personal = new(v.project.PersonalDir())
	}
	return *v.personal
}

// withPersonal adds the personal memory. Only indexes have it: whatever reviews,
// commits or copies a project's files never sees it.
func (v *View) withPersonal(files []*memory.File) []*memory.File {
	return append(files, v.outside(v.personalDir())...)
}

func (v *View) outside(dir string) []*memory.File {
	files, problems := v.project.Memory.ReadOutside(dir)
	v.project.Faults = append(v.project.Faults, problems...)
	return files
}

// Notes returns the files of the client's own notes on the project, unless it
// keeps them in the project's memory.
func (v *View) Notes() []*memory.File {
	dir := v.project.NotesDir()
	if dir == "" || v.Holds(filepath.Join(dir, memory.CoreFile)) {
		return nil
	}
	return v.outside(dir)
}

// SearchIndex is [View.IndexOf] with the client's own notes, which are never injected.
func (v *View) SearchIndex(agent string) *index.Index {
	key := agent + "+notes" // no agent has such a name
	if v.indexes[key] == nil {
		notes := v.Notes()
		if len(notes) == 0 {
			return v.IndexOf(agent)
		}
		v.indexes[key] = v.openIndex(key, slices.Concat(v.withPersonal(v.Files(agent)), notes))
	}
	return v.indexes[key]
}

// IsFeedbackNote reports whether the file at an absolute path is one of the
// client's own notes, and records a correction. text is empty if it is not known.
func (v *View) IsFeedbackNote(abs, text string) bool {
	if !strings.HasSuffix(abs, ".md") || v.Holds(abs) {
		return false
	}
	_, inProject := disk.Within(v.project.Checkout.Root, abs)
	dir := filepath.Dir(abs)
	if usual := !inProject && filepath.Base(dir) == memory.Folder; !usual && dir != v.project.NotesDir() {
		return false
	}
	if text == "" {
		text = textAt(abs)
	}
	note := &memory.File{Path: filepath.Base(abs), Role: entry.Knowledge}
	return note.Parse(text).IsFeedback()
}

// Unlisted returns the files elsewhere in the project that seem to hold memory,
// and that neither heed nor the client reads.
func (v *View) Unlisted() []*memory.File {
	m := v.project.Memory
	loaded, _ := v.project.RuleFiles(v.project.Client)
	read := slices.Concat(loaded, v.Files(memory.Everyone))
	return slices.DeleteFunc(m.Without(m.Unlisted(v.project.Config.Files), v.personalDir()), func(f *memory.File) bool {
		return slices.ContainsFunc(read, func(other *memory.File) bool { return other.Path == f.Path })
	})
}
