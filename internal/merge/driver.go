package merge

import (
	"errors"
	"os"
	"path"
	"strconv"
	"strings"

	"heed/internal/git"
	"heed/internal/shell"
	"heed/pkg/memory"
)

// A person's own merge or rebase goes through git. The committed attribute names
// heed's driver, but a repository cannot bring a driver's command along, so each
// clone registers that. Without it git merges by line and shows a conflict. Git's
// "union" would show none, but can bring back a line that one side deleted.

// Attributes is the line for the .gitattributes file in the memory folder.
const Attributes = "*.md merge=heed"

// AttributesFile returns the file that takes [Attributes].
func AttributesFile(m *memory.Memory) *memory.File {
	return m.Plain(path.Join(m.Dir, ".gitattributes"))
}

// Wanted reports whether the memory has [Attributes], from `heed init` in some clone.
func Wanted(m *memory.Memory) bool {
	if !m.Checkout.Exists() || !AttributesFile(m).Exists() {
		return false
	}
	text, _ := AttributesFile(m).Text()
	return strings.Contains(text, Attributes)
}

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

// Register makes git merge the memory by entry in this clone, with this very
// program. Where that has gone and no heed is on PATH, git merges by line.
func Register(m *memory.Memory) (changed bool, err error) {
	if !m.Checkout.Exists() {
		return false, nil
	}
	program, _ := os.Executable()
	const run = " " + Command + " %O %A %B %P 2>/dev/null || "
	driver := strings.ReplaceAll(shell.Quote(program), "%", "%%") + run + "heed" + run + "git merge-file %A %O %B"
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

// RegisterIfWanted registers the driver in a clone that has never run `heed init`.
func RegisterIfWanted(m *memory.Memory) {
	if !Registered(m) && Wanted(m) {
		_, _ = Register(m) // doctor says if it is lacking
	}
}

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
