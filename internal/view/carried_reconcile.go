package view

import (
	"path/filepath"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/journal/tsv"
	"heed/internal/project"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A reconciler finds out what became of each carried correction.
type reconciler struct {
	*project.Project
	here    git.Checkout
	sources []tsv.Record
	stamped map[string]bool
	settled bool
	files   map[string]map[string]*entry.Entry
	*histories
	// checkedOut has the branch of each checkout, by its root.
	checkedOut map[string]string
	stashes    map[string]string
	updates    []tsv.Record
}

func newReconciler(w *project.Project) *reconciler {
	return &reconciler{
		Project: w, here: w.Memory.Checkout, settled: true, stamped: map[string]bool{},
		files: map[string]map[string]*entry.Entry{}, checkedOut: map[string]string{}, stashes: map[string]string{},
	}
}

func (r *reconciler) dependOn(paths ...string) {
	for _, path := range paths {
		if r.stamped[path] {
			continue
		}
		r.stamped[path] = true
		stamp := disk.StampAt(path)
		// The journal only grows, so its size shows every change.
		r.settled = r.settled && (stamp.Settled(time.Now()) || path == tsv.At(r.Journal, "carried").Path())
		r.sources = append(r.sources, tsv.NewRecord("source", path, stamp.String()))
	}
}

func (r *reconciler) run() []tsv.Record {
	r.dependOn(tsv.At(r.Journal, "carried").Path())
	var all []*carried
	byID := map[string]*carried{}
	for _, rec := range tsv.At(r.Journal, "carried").Read() {
		c := carried{rec.Kind, rec.Field(0), rec.Field(1), rec.Field(2), rec.Field(3), rec.Field(4), rec.Field(5), rec.Time}
		if byID[c.id] == nil {
			byID[c.id] = &c
			all = append(all, &c)
		}
		c.since = byID[c.id].since
		*byID[c.id] = c
	}
	r.histories = newHistories(r.here.Root, all)
	var paths []*carried
	texts := map[string]string{}
	for _, c := range all {
		if c.state != forgotten && r.holds(c) {
			if texts[c.path] == "" {
				paths = append(paths, c)
			}
			texts[c.path] += c.markdown
		}
	}
	r.Fault(tsv.At(r.Journal, "carried").Append(r.updates...))
	for _, c := range paths {
		r.sources = append(r.sources, tsv.NewRecord("file", c.path, c.scope, texts[c.path]))
	}
	return r.sources
}

// holds reports whether the correction must be carried here, and brings its
// record up to date with what became of it where it was written.
func (r *reconciler) holds(c *carried) bool {
	branch := r.branchAt(r.here.Root)
	local := r.entries(r.here.Root, c)[c.id]
	// It was written before this branch was made, and came along uncommitted.
	if local != nil && c.inForce() && c.root == r.here.Root && c.branch != branch && r.history(c.branch, c) == never {
		c.branch = branch
		r.updates = append(r.updates, c.record(saved))
	}
	switch root := r.checkoutOf(c); {
	case root != "":
		r.follow(c, r.entries(root, c)[c.id])
	case c.state != saved:
	case r.history(c.branch, c) == gone, local == nil && r.here.IsDefault(branch) && r.history(head, c) == gone:
		r.updates = append(r.updates, c.record(removed))
	case c.root != "" && r.branchAt(c.root) == noCheckout && !r.exists(c.branch):
		c.root, c.branch = "", "" // so that they cost later events nothing
		r.updates = append(r.updates, c.record(saved))
	}
	if c.state == stashed && !r.inStash(c) {
		r.updates = append(r.updates, c.record(saved)) // popped or dropped, which its file shows
		return r.holds(c)
	}
	return c.inForce() && local == nil && r.history(head, c) == never
}

// checkoutOf returns the checkout that has the correction's branch, if one does.
func (r *reconciler) checkoutOf(c *carried) string {
	if c.root == "" || r.branchAt(c.root) == c.branch {
		return c.root
	}
	if c.branch != "" && r.branchAt(r.here.Root) == c.branch && r.history(c.branch, c) != never {
		return r.here.Root
	}
	return ""
}

// follow records a change to the correction in its own file.
func (r *reconciler) follow(c *carried, e *entry.Entry) {
	switch {
	case e != nil && !e.Archived:
		if c.state != saved || e.Date != 0 && e.Markdown() != c.markdown {
			if e.Date != 0 {
				c.markdown = e.Markdown()
			}
			r.updates = append(r.updates, c.record(saved))
		}
	case e == nil && c.state == saved && r.justStashed(c):
		r.updates = append(r.updates, c.record(stashed))
	case c.state == saved, c.state == stashed && e != nil:
		// It may have left with a new branch and been committed there.
		if r.history(c.branch, c) == never {
			if found := r.branchWith(c); found != "" && r.history(found, c) == there {
				c.branch = found
				r.updates = append(r.updates, c.record(saved))
				return
			}
		}
		r.updates = append(r.updates, c.record(removed))
	}
}

// justStashed tells the stash that has taken a correction from an older one,
// which was applied before the correction was deleted by hand.
func (r *reconciler) justStashed(c *carried) bool {
	const lag = 5 * time.Second // git notes the stash, and then resets the files
	stash := disk.StampAt(r.here.StashLog())
	return stash.Modified+int64(lag) > disk.StampAt(filepath.Join(c.root, c.path)).Modified && stash.Size > 0 && r.history(c.branch, c) == never && r.inStash(c)
}

func (r *reconciler) inStash(c *carried) bool {
	if _, known := r.stashes[c.path]; !known {
		r.dependOn(r.here.StashLog())
		r.stashes[c.path] = r.here.Stashed(c.path)
	}
	return entry.HasOpening(r.stashes[c.path], c.opening())
}

// noCheckout is the branch of a worktree that was removed.
const noCheckout = "\x00"

func (r *reconciler) branchAt(root string) string {
	branch, ok := r.checkedOut[root]
	if !ok {
		checkout := git.Find(root)
		r.dependOn(filepath.Join(root, ".git", "HEAD"))
		if branch = noCheckout; checkout.Root == root && checkout.Exists() {
			r.dependOn(checkout.HeadFiles()...)
			branch = checkout.Branch()
		}
		r.checkedOut[root] = branch
	}
	return branch
}

// entries returns, by id, what a checkout has in the correction's file and in
// its archive of forgotten corrections.
func (r *reconciler) entries(root string, c *carried) map[string]*entry.Entry {
	key := root + "\x00" + c.path
	if r.files[key] == nil {
		r.files[key] = map[string]*entry.Entry{}
		tree := memory.NewTree(root)
		defer tree.Close()
		for i, path := range [...]string{r.Memory.Forgotten(c.scope, entry.Correction).Path, c.path} {
			f := tree.File(path)
			f.Scope, f.Archived = c.scope, i == 0
			r.dependOn(f.Abs())
			if doc, err := f.Read(); err == nil {
				for i := range doc.Entries {
					r.files[key][doc.Entries[i].ID.String()] = &doc.Entries[i]
				}
			}
		}
	}
	return r.files[key]
}

// history is [histories.of], and notes what the answer depends on.
func (r *reconciler) history(branch string, c *carried) int {
	if branch == head {
		r.dependOn(r.here.RefFile(r.branchAt(r.here.Root)))
	} else if branch != "" {
		r.dependOn(r.here.RefFile(branch))
	}
	return r.of(branch, c)
}
