package merge

import (
	"errors"
	"path"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"heed/internal/git"
	"heed/pkg/memory"
)

// A person's own merge or rebase goes through git, which is told in two places
// how to merge a memory. A repository cannot bring a driver's command along, so
// the committed attribute names git's own "union", which keeps both sides' lines.
// Each clone that is set up overrides that with heed's driver.

// Attributes is the line for the .gitattributes file in the memory folder.
const Attributes = "*.md merge=union"

// Command is the name of the command that git runs as the driver.
const Command = "merge-file"

const section = "merge.heed"

// cloneAttributes returns the lines for info/attributes.
func cloneAttributes(m *memory.Memory) []string {
	within := func(dir, pattern string) string {
		pattern = strings.TrimSuffix(git.Pattern(dir), "/.") + "/" + pattern
		if strings.ContainsAny(pattern, " \t\"") {
			pattern = strconv.Quote(pattern)
		}
		return pattern + " merge=heed"
	}
	lines := []string{within(m.Dir, "**/*.[mM][dD]")}
	if path.Base(m.Dir) == memory.Folder {
		lines = append(lines, within(path.Dir(m.Dir), memory.CoreFile), within(path.Dir(m.Dir), "*-"+memory.CoreFile))
	}
	return lines
}

// Register makes git merge the memory by entry in this clone. program is the
// path of heed. Where that has gone and none is on PATH, git's union takes over.
func Register(m *memory.Memory, program string) (changed bool, err error) {
	if !m.Checkout.Exists() {
		return false, nil
	}
	quoted, err := syntax.Quote(program, syntax.LangPOSIX)
	if err != nil {
		quoted = "heed"
	}
	const run = " " + Command + " %O %A %B %P 2>/dev/null || "
	driver := strings.ReplaceAll(quoted, "%", "%%") + run + "heed" + run + "git merge-file --union %A %O %B"
	if old, _ := git.Run(m.Root, "config", "--local", section+".driver"); old != driver {
		if _, err := git.Run(m.Root, "config", "--local", section+".driver", driver); err != nil {
			return false, err
		}
		changed = true
	}
	return changed, m.Checkout.AddAttributes(cloneAttributes(m)...)
}

// Registered reports whether [Register] was applied to this clone.
func Registered(m *memory.Memory) bool { return m.Checkout.HasAttribute(cloneAttributes(m)[0]) }

// Unregister is the inverse of [Register].
func Unregister(m *memory.Memory) error {
	if !Registered(m) {
		return nil
	}
	err := m.Checkout.RemoveAttributes(cloneAttributes(m)...)
	// Another memory of the clone may still use the driver.
	if !m.Checkout.HasAttribute("merge=heed") {
		_, failed := git.Run(m.Root, "config", "--local", "--remove-section", section)
		err = errors.Join(err, failed)
	}
	return err
}
