package capture

import (
	"path"
	"path/filepath"
	"strings"

	"heed/internal/shell"
)

// dir returns where a command ran, or nothing if only the shell knew.
func (c Context) dir(command shell.Command) string {
	s := c.Subject
	entered := s.Resolve(command.Dir)
	command.Dir = ""
	_, own := command.Subcommand()
	own = s.Resolve(own)
	if strings.Contains(entered+own, "$") {
		return ""
	}
	// The event's directory is the one that the script ended in, so a relative
	// cd has as a rule been applied to it already.
	tail := path.Clean("/" + entered)
	relative := !filepath.IsAbs(entered) && !hasAnyPrefix(entered, "/", "~")
	if relative && (tail == "/" || strings.HasSuffix(filepath.ToSlash(s.Cwd), tail)) {
		entered = ""
	}
	return s.Abs(shell.Join(entered, own))
}

func (c Context) inProject(command shell.Command) bool { return c.Subject.Rel(c.dir(command)) != "" }

// listsMemory reports whether a path that git printed in dir may be a memory
// file. Git's paths start at the repository, which may lie above the project.
func (c Context) listsMemory(dir, name string) bool {
	rel := c.Subject.Rel(dir)
	if rel == "" {
		dir = c.Subject.Root
	} else if rel != "." {
		dir = filepath.Clean(strings.TrimSuffix(dir, filepath.FromSlash(rel)))
	}
	for {
		if c.isMemory(filepath.Join(dir, name)) {
			return true
		}
		if dir == filepath.Dir(dir) {
			return false
		}
		dir = filepath.Dir(dir)
	}
}
