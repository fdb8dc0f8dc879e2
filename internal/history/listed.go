package history

import (
	"slices"

	"heed/internal/git"
	"heed/pkg/memory"
)

// findListed sorts the files under [files] by whether git tracks them.
func (c *committer) findListed() {
	files := c.View.Listed(memory.Everyone)
	if len(files) == 0 {
		return
	}
	args := []string{"ls-tree", "-r", "-z", "--name-only", "HEAD", "--"}
	for _, f := range files {
		args = append(args, f.Path)
	}
	out, _ := git.Run(c.Memory.Root, args...) // before the first commit it tracks none
	tracked := git.Split(out)
	c.listed = map[string]*memory.File{}
	for _, f := range files {
		if slices.Contains(tracked, f.Path) {
			c.listed[f.Path] = f
		} else if _, notIgnored := git.Run(c.Memory.Root, "check-ignore", "-q", "--", f.Path); notIgnored != nil {
			c.done.Untracked = append(c.done.Untracked, f.Path)
		}
	}
}

// holds reports whether a path from the root is part of the memory.
func (c *committer) holds(path string) bool { return c.listed[path] != nil || c.Memory.HoldsPath(path) }

// file returns the memory's file at a path, with its role.
func (c *committer) file(path string) *memory.File {
	if f := c.listed[path]; f != nil {
		return f
	}
	return c.Memory.File(path)
}
