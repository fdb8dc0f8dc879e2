package guard

import (
	"path/filepath"
	"strings"

	"heed/internal/shell"
	"heed/pkg/event"
)

// A Change is what a call does to a file, with a tool or from the shell. Its
// Path is absolute.
type Change struct {
	event.FileChange
	// Opaque is set if the call does not show what it writes, as with sed -i.
	Opaque bool
	// Appends is set if the file's text stays as it is, with more after it.
	Appends bool
}

// A fileUse is a file that a call reads or changes. Its Path is empty if that
// is known only at run time.
type fileUse struct {
	Change
	location
	// target is where its path leads, once a rule has asked.
	target string
	reads  bool
	// step is the index of the command in its script, or [wholeCall].
	step int
}

// Changes returns the call's changes to files, as far as its words show them.
func (s *Subject) Changes() []Change {
	var changes []Change
	for _, f := range s.fileUses() {
		if !f.reads && f.Path != "" {
			changes = append(changes, f.Change)
		}
	}
	return changes
}

func (s *Subject) fileUses() []fileUse {
	if s.listed {
		return s.files
	}
	s.listed = true
	for _, f := range s.Call.Files {
		s.addFile(f.Path, fileUse{Change: Change{FileChange: f}, step: wholeCall})
	}
	if s.Call.Kind != event.Shell && s.Call.Kind != event.Change {
		s.addFile(s.Call.Path, fileUse{reads: true, step: wholeCall})
		if s.Call.Pattern != "" {
			s.addFile(shell.Join(s.Call.Path, s.Call.Pattern), fileUse{reads: true, step: wholeCall})
		}
	}
	s.parse()
	for _, c := range s.commands {
		for _, f := range c.Files() {
			s.addShellFile(c, f)
		}
	}
	return s.files
}

func (s *Subject) addFile(name string, f fileUse) {
	f.Path = s.Abs(name)
	f.location = s.locate(f.Path)
	s.files = append(s.files, f)
}

func (s *Subject) addShellFile(c command, f shell.File) {
	use := fileUse{step: c.step, reads: f.Access == shell.Read}
	use.Opaque = !f.Known && f.Access != shell.Delete
	use.Deleted = f.Access == shell.Delete
	use.Whole, use.Text = f.Access == shell.Replace, f.Text
	if f.Access == shell.Append {
		use.Appends, use.Edits = true, []event.Edit{{New: f.Text}}
	}
	name := shell.Join(s.Resolve(c.Dir), s.Resolve(f.Path))
	switch {
	case f.Path == "":
		s.files = append(s.files, use)
		return
	case strings.HasPrefix(name, "$"):
		return // it may lie anywhere
	}
	s.addFile(name, use)
	if s.Expand != nil && strings.ContainsAny(name, "*?[") {
		for _, found := range s.Expand(s.Abs(name)) {
			// A shell's wildcard passes over hidden files.
			if !strings.HasPrefix(filepath.Base(found), ".") || strings.HasPrefix(filepath.Base(name), ".") {
				s.addFile(found, use)
			}
		}
	}
}

// isAmong reports whether patterns name a file, or the one that it is a link to.
func (s *Subject) isAmong(f *fileUse, patterns []string) bool {
	if named := f.among(patterns); named || s.Target == nil || f.Path == "" {
		return named
	}
	if f.target == "" && f.Deleted { // removing a link leaves its file
		f.target = filepath.Join(s.Target(filepath.Dir(f.Path)), filepath.Base(f.Path))
	} else if f.target == "" {
		f.target = s.Target(f.Path)
	}
	return f.target != f.Path && new(s.locate(f.target)).among(patterns)
}

func (s *Subject) existing(f *fileUse) string {
	if s.Existing == nil {
		return ""
	}
	return s.Existing(f.Path)
}

// edits returns a change as old and new text, reading the file where the call
// does not quote it.
func (s *Subject) edits(f *fileUse) []event.Edit {
	switch {
	case f.Opaque:
		return nil
	case f.Whole:
		return []event.Edit{{Old: s.existing(f), New: f.Text}}
	case f.Replaced != nil:
		return []event.Edit{{Old: f.Replaced(s.existing(f)), New: f.Edits[0].New}}
	}
	return f.Edits
}
