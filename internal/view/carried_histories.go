package view

import (
	"slices"

	"heed/internal/git"
	"heed/pkg/memory/entry"
)

// What a branch's commits have done with a correction.
const (
	never = iota
	there
	gone
)

const head = "HEAD"

// histories asks git about carried corrections, in as few runs as it can,
// since a fleet leaves hundreds of branches behind.
type histories struct {
	root string
	all  []*carried
	// branches come newest first, once listed.
	branches []string
	listed   bool
	// tips and changes are by git's name for a file on a branch.
	tips, changes map[string]string
}

func newHistories(root string, all []*carried) *histories {
	return &histories{root: root, all: all, tips: map[string]string{}, changes: map[string]string{}}
}

func ref(branch string) string {
	if branch == head {
		return head
	}
	return "refs/heads/" + branch
}

func object(branch, path string) string { return ref(branch) + ":" + path }

func (h *histories) list() []string {
	if !h.listed {
		h.branches, h.listed = git.Branches(h.root), true
	}
	return h.branches
}

func (h *histories) exists(branch string) bool {
	return branch == head || branch != "" && slices.Contains(h.list(), branch)
}

// readTips reads those of the objects that it has not read yet.
func (h *histories) readTips(objects []string) {
	slices.Sort(objects)
	objects = slices.DeleteFunc(slices.Compact(objects), func(name string) bool { _, known := h.tips[name]; return known })
	texts, _ := git.Blobs(h.root, objects)
	for i, text := range texts {
		h.tips[objects[i]] = text
	}
}

// of returns what a branch has done with a correction.
func (h *histories) of(branch string, c *carried) int {
	if !h.exists(branch) {
		return never
	}
	name := object(branch, c.path)
	if _, known := h.tips[name]; !known {
		objects := []string{name}
		for _, other := range h.all {
			if other.inForce() && other.branch != "" {
				objects = append(objects, object(other.branch, other.path))
			}
		}
		h.readTips(objects)
	}
	if entry.HasOpening(h.tips[name], c.opening()) {
		return there
	}
	// Corrections come oldest first, so the first to ask looks back far enough for all.
	if _, known := h.changes[name]; !known {
		h.changes[name] = git.Changes(h.root, ref(branch), c.since, c.path)
	}
	if entry.HasOpening(h.changes[name], c.opening()) {
		return gone
	}
	return never
}

// branchWith returns a lately changed branch that has the correction, or nothing.
func (h *histories) branchWith(c *carried) string {
	const lately = 50
	branches := h.list()[:min(len(h.list()), lately)]
	var objects []string
	for _, branch := range branches {
		objects = append(objects, object(branch, c.path))
	}
	h.readTips(objects)
	for _, branch := range branches {
		if entry.HasOpening(h.tips[object(branch, c.path)], c.opening()) {
			return branch
		}
	}
	return ""
}
