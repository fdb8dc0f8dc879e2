// Package git tells where a checkout is, from git's files, and runs git for
// what only git knows. Starting git costs more than a whole hook call.
package git

import (
	"os"
	"path/filepath"
	"strings"

	"heed/internal/disk"
)

// A Checkout is a work tree. The zero value stands for a folder outside git.
type Checkout struct {
	Root string
	// GitDir is this checkout's own git folder, CommonDir the whole clone's.
	GitDir, CommonDir string
}

// Find returns the checkout that holds dir.
func Find(dir string) Checkout {
	for {
		if c := at(dir); c.Root != "" {
			return c
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return Checkout{}
		}
		dir = parent
	}
}

func at(root string) Checkout {
	dir := filepath.Join(root, ".git")
	info, err := os.Stat(dir)
	if err != nil {
		return Checkout{}
	}
	if info.IsDir() {
		return Checkout{root, dir, dir}
	}
	link, ok := strings.CutPrefix(line(dir), "gitdir: ")
	if !ok {
		return Checkout{}
	}
	dir = disk.Resolve(root, link)
	c := Checkout{root, dir, dir}
	// A worktree counts only if its clone points back at it: an unpacked
	// archive can hold a .git file that names anybody's repository.
	if common := line(filepath.Join(dir, "commondir")); common != "" {
		back, err := os.Stat(disk.Resolve(dir, line(filepath.Join(dir, "gitdir"))))
		if err != nil || !os.SameFile(back, info) {
			return Checkout{Root: root}
		}
		c.CommonDir = disk.Resolve(dir, common)
	}
	return c
}

// line returns the text of one of git's one-line files, or nothing.
func line(path string) string {
	text, _ := disk.Read(path, 4096)
	return strings.TrimSpace(text)
}

// Exists reports whether there is a repository to work with.
func (c Checkout) Exists() bool { return c.GitDir != "" }

// Linked reports whether this is a linked worktree.
func (c Checkout) Linked() bool { return c.GitDir != c.CommonDir }

// Main returns the root of the clone's main checkout. A bare clone has none,
// and its git folder stands in.
func (c Checkout) Main() string {
	switch {
	case !c.Linked():
		return c.Root
	case filepath.Base(c.CommonDir) == ".git":
		return filepath.Dir(c.CommonDir)
	}
	return c.CommonDir
}

// Branch returns the current branch, also during a rebase, or nothing if HEAD
// is detached.
func (c Checkout) Branch() string {
	if !c.Exists() {
		return ""
	}
	for _, file := range [...]string{"HEAD", "rebase-merge/head-name", "rebase-apply/head-name"} {
		branch, ok := strings.CutPrefix(strings.TrimPrefix(line(filepath.Join(c.GitDir, file)), "ref: "), "refs/heads/")
		if branch == ".invalid" { // the refs are in a reftable
			branch, _ = Run(c.Root, "branch", "--show-current")
		}
		if ok {
			return branch
		}
	}
	return ""
}

// DefaultBranch returns the branch that origin's HEAD names, or nothing.
func (c Checkout) DefaultBranch() string {
	if !c.Exists() {
		return ""
	}
	return strings.TrimPrefix(line(filepath.Join(c.CommonDir, "refs", "remotes", "origin", "HEAD")), "ref: refs/remotes/origin/")
}

// IsDefault reports whether branch is the default one or, where origin names
// none, has one of the usual names.
func (c Checkout) IsDefault(branch string) bool {
	if name := c.DefaultBranch(); name != "" {
		return branch == name
	}
	return branch == "main" || branch == "master" || branch == "trunk"
}

// HeadFiles returns the files that change when the branch does.
func (c Checkout) HeadFiles() []string {
	return []string{filepath.Join(c.GitDir, "HEAD"), filepath.Join(c.GitDir, "reftable", "tables.list")}
}

// RefFile returns the file that changes when branch gains a commit.
func (c Checkout) RefFile(branch string) string {
	return filepath.Join(c.CommonDir, "refs", "heads", filepath.FromSlash(branch))
}
