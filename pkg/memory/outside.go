package memory

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
)

// Personal returns the user's own memory in dir. It belongs to no checkout,
// even where the user keeps their settings in git.
func Personal(dir string) *Memory {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	// Its paths begin with the folder above, so that none looks like a project's.
	above := filepath.Dir(dir)
	return newMemory(filepath.Dir(above), path.Join(filepath.Base(above), filepath.Base(dir)), git.Checkout{})
}

// Outside reports whether the file is one of [Memory.ReadOutside].
func (f *File) Outside() bool { return f.tree != nil && f.tree.readOnly }

// ReadOutside returns the files of a folder of the user's, for reading beside a
// project's memory. They have absolute paths, which nothing in a project can
// name, and cannot be written. A missing folder has none.
func (m *Memory) ReadOutside(dir string) ([]*File, []error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, nil
	}
	other := Personal(dir)
	other.project.readOnly = true
	m.outside = append(m.outside, other.project)
	l := &lister{Memory: other, logs: true}
	l.walk(other.Dir, "", false, 0)
	for _, f := range l.files {
		f.Path = filepath.ToSlash(other.project.abs(f.Path))
	}
	return l.files, l.problems
}

// Without takes out the files that really lie in dir. A project can hold that
// folder, if it is the user's home, and must not reach it all the same.
func (m *Memory) Without(files []*File, dir string) []*File {
	if _, holds := disk.Within(m.Root, dir); !holds {
		return files
	}
	return slices.DeleteFunc(files, func(f *File) bool {
		if f.Carried {
			return false
		}
		target, _ := filepath.EvalSymlinks(f.Abs()) // what has no target is not in dir
		_, within := disk.Within(dir, target)
		return within
	})
}

// IsFeedback reports whether a note says that it records a correction.
func (d *Document) IsFeedback() bool { return strings.EqualFold(d.Topic.Type, "feedback") }
