// Package git tells where a checkout is, from git's files, and runs git for
// what only git knows. Starting git costs more than a whole hook call.
package git

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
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
		if _, err := os.Lstat(filepath.Join(dir, "HEAD")); err != nil {
			return Checkout{} // git passes over such a folder too
		}
		return Checkout{Root: root, GitDir: dir, CommonDir: dir}
	}
	link, ok := strings.CutPrefix(line(dir), "gitdir: ")
	if !ok {
		return Checkout{}
	}
	dir = disk.Resolve(root, link)
	c := Checkout{Root: root, GitDir: dir, CommonDir: dir}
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
	if !c.Linked() {
		return c.Root
	}
	if root := c.recordedMain(); root != "" {
		return root
	}
	if filepath.Base(c.CommonDir) == ".git" {
		return filepath.Dir(c.CommonDir)
	}
	return c.CommonDir
}

func (c Checkout) mainRecord() string { return filepath.Join(c.CommonDir, "heed", "main") }

// recordedMain returns what [Checkout.RecordMain] wrote, if that still holds.
func (c Checkout) recordedMain() string {
	root := line(c.mainRecord())
	if root == "" {
		return ""
	}
	its, _ := os.Stat(at(root).GitDir)
	ours, _ := os.Stat(c.CommonDir)
	if its == nil || ours == nil || !os.SameFile(its, ours) {
		return ""
	}
	return root
}

// RecordMain notes where a main checkout is whose git folder lies elsewhere, as
// after --separate-git-dir. Git does not know, so its worktrees could not find it.
func (c Checkout) RecordMain() {
	if c.Exists() && !c.Linked() && c.GitDir != filepath.Join(c.Root, ".git") && c.recordedMain() == "" {
		_ = disk.Replace(c.mainRecord(), c.Root+"\n", false) // the next event tries again
	}
}

// Covers reports whether the checkout holds the whole of a home folder, as one
// for dotfiles does. Lying in such a checkout does not make a folder part of a project.
func (c Checkout) Covers(home string) bool {
	if c.Root == "" || home == "" {
		return false
	}
	if resolved, err := filepath.EvalSymlinks(home); err == nil {
		home = resolved
	}
	_, inside := disk.Within(c.Root, home)
	return inside
}

// Busy reports whether git is in the middle of a merge, a rebase or the like.
func (c Checkout) Busy() bool {
	for _, name := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"} {
		if _, err := os.Stat(filepath.Join(c.GitDir, name)); err == nil {
			return true
		}
	}
	return false
}

// MaybeSparse reports whether the checkout is or once was a sparse one.
func (c Checkout) MaybeSparse() bool {
	return c.Exists() && disk.StampAt(filepath.Join(c.GitDir, "info", "sparse-checkout")).Size > 0
}

// LeavesOut reports whether a sparse checkout leaves out a folder, which need
// not exist. Git's index cannot tell, since it stops skipping a file that
// appears on disk. So git is asked whether it would take a new file there.
func (c Checkout) LeavesOut(dir string) bool {
	if !c.MaybeSparse() {
		return false
	}
	scratch, err := os.MkdirTemp("", "heed-sparse-")
	if err != nil {
		return false
	}
	defer os.RemoveAll(scratch)
	probe := path.Join(dir, "probe.md")
	if disk.Append(filepath.Join(scratch, "tree", probe), "") != nil {
		return false
	}
	command := Command{Dir: filepath.Join(scratch, "tree")}
	command.Env = []string{"GIT_DIR=" + c.GitDir, "GIT_WORK_TREE=.", "GIT_INDEX_FILE=../index"}
	_, err = command.Run("add", "--dry-run", "--force", "--", probe)
	return err != nil && strings.Contains(err.Error(), "sparse-checkout")
}

// Branch returns the current branch, also during a rebase, or nothing if HEAD
// is detached.
func (c Checkout) Branch() string {
	if !c.Exists() {
		return ""
	}
	for _, file := range [...]string{"HEAD", "rebase-merge/head-name", "rebase-apply/head-name"} {
		ref := strings.TrimPrefix(line(filepath.Join(c.GitDir, file)), "ref: ")
		if ref == "refs/heads/.invalid" { // the refs are in a reftable
			ref, _ = Run(c.Root, "symbolic-ref", "--quiet", "HEAD")
		}
		if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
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
	ref := strings.TrimPrefix(line(filepath.Join(c.CommonDir, "refs", "remotes", "origin", "HEAD")), "ref: ")
	if ref == "" && c.Reftable() != "" {
		ref, _ = Run(c.Root, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
	}
	return strings.TrimPrefix(ref, "refs/remotes/origin/")
}

// Reftable returns the file that changes with every ref of a clone that keeps
// them in a reftable, and nothing for one that keeps them as files.
func (c Checkout) Reftable() string {
	list := filepath.Join(c.CommonDir, "reftable", "tables.list")
	if _, err := os.Lstat(list); err != nil {
		return ""
	}
	return list
}

// IsDefault reports whether branch is the default one or, where origin names
// none, has one of the usual names.
func (c Checkout) IsDefault(branch string) bool {
	if name := c.DefaultBranch(); name != "" {
		return branch == name
	}
	return branch == "main" || branch == "master" || branch == "trunk"
}

// DefaultHas reports whether the default branch, local or remote, has any of
// the paths. It starts git.
func (c Checkout) DefaultHas(paths ...string) bool {
	var objects strings.Builder
	for _, branch := range []string{cmp.Or(c.DefaultBranch(), "main"), "master", "trunk"} {
		for _, name := range paths {
			if c.IsDefault(branch) {
				fmt.Fprintf(&objects, "refs/heads/%[1]s:%[2]s\nrefs/remotes/origin/%[1]s:%[2]s\n", branch, name)
			}
		}
	}
	types, _ := Feed(c.Root, objects.String(), "cat-file", "--batch-check=%(objecttype)")
	return slices.ContainsFunc(strings.Split(types, "\n"), func(t string) bool { return t == "blob" || t == "tree" })
}

// HeadFiles returns the files that change when the branch does.
func (c Checkout) HeadFiles() []string {
	return []string{filepath.Join(c.GitDir, "HEAD"), filepath.Join(c.GitDir, "reftable", "tables.list")}
}

// RefFile returns the file that changes when branch gains a commit.
func (c Checkout) RefFile(branch string) string {
	return cmp.Or(c.Reftable(), filepath.Join(c.CommonDir, "refs", "heads", filepath.FromSlash(branch)))
}
