package past

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
)

// A Project says whose sessions are wanted.
type Project struct {
	// Home is the user's home folder.
	Home string
	// Roots are the project's main checkout and its worktrees.
	Roots []string
}

// NewProject returns the project at root, with every worktree of its clone.
func NewProject(home, root string) Project {
	checkout := git.Find(root)
	if checkout.Root != root || !checkout.Exists() {
		return Project{Home: home, Roots: []string{root}}
	}
	roots := []string{checkout.Main()}
	list := filepath.Join(checkout.CommonDir, "worktrees")
	worktrees, _ := os.ReadDir(list) // most clones have none
	for _, worktree := range worktrees {
		dir := filepath.Join(list, worktree.Name())
		link, err := disk.Read(filepath.Join(dir, "gitdir"), 4096)
		if err != nil {
			continue
		}
		// An unpacked archive could name any folder here, so one that still
		// exists must point back.
		other := filepath.Dir(disk.Resolve(dir, strings.TrimSpace(link)))
		if _, err := os.Stat(other); err != nil || git.Find(other).CommonDir == checkout.CommonDir {
			roots = append(roots, other)
		}
	}
	return Project{Home: home, Roots: roots}
}

// Root returns the checkout that holds dir, or nothing if dir is not the
// project's. A repository of its own inside the project is not the project's.
func (p Project) Root(dir string) string {
	if !filepath.IsAbs(dir) {
		return ""
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	for dir = filepath.Clean(dir); !slices.Contains(p.Roots, dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || filepath.Dir(dir) == dir {
			return ""
		}
	}
	return dir
}

// Holds reports whether a session that was started in dir is the project's.
func (p Project) Holds(dir string) bool { return p.Root(dir) != "" }
