package view

import (
	"slices"
	"time"

	"heed/internal/disk"
	"heed/internal/journal/tsv"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// The kinds of record in the carried log. The newest for an id counts.
const (
	saved     = "saved"     // id, checkout, branch, scope, path, markdown
	removed   = "removed"   // the same: no longer in its file, though it may come back
	stashed   = "stashed"   // the same: `git stash` took it out of its file, which deletes nothing
	forgotten = "forgotten" // id
)

// A carried correction is one that heed saved, with where it did so.
type carried struct {
	state string
	// root and branch are empty once both have been deleted.
	id, root, branch, scope, path, markdown string
	// since is when it was first saved.
	since time.Time
}

func (c *carried) record(state string) tsv.Record {
	c.state = state
	return tsv.NewRecord(state, c.id, c.root, c.branch, c.scope, c.path, c.markdown)
}

func (c *carried) opening() string { return entry.Opening(c.markdown) }

func (c *carried) inForce() bool { return c.state == saved || c.state == stashed }

// Carry makes a correction that was just saved hold on the clone's other branches.
func (v *View) Carry(e *entry.Entry) error {
	checkout := v.project.Memory.Checkout
	if !checkout.Exists() || v.project.Journal.Dir == "" {
		return nil
	}
	c := carried{"", e.ID.String(), checkout.Root, checkout.Branch(), e.Scope, e.Path, e.Markdown(), v.project.Now}
	return tsv.At(v.project.Journal, "carried").Append(c.record(saved))
}

// Drop ends the carrying of a correction, on every branch.
func (v *View) Drop(id entry.ID) error {
	if tsv.At(v.project.Journal, "carried").Stamp() == (disk.Stamp{}) {
		return nil
	}
	return tsv.At(v.project.Journal, "carried").Add(forgotten, id.String())
}

// carriedFiles returns the corrections that hold here without being in this
// checkout. Working that out reads files and may run git, so the answer is
// kept until one of the files that it came from changes.
func (v *View) carriedFiles() (files []*memory.File) {
	if !v.project.Memory.Checkout.Exists() || tsv.At(v.project.Journal, "carried").Stamp() == (disk.Stamp{}) {
		return nil
	}
	var memo string
	found := v.project.Cache.Load("carried", "", &memo)
	records := tsv.Decode(memo)
	if !found || slices.ContainsFunc(records, func(r tsv.Record) bool {
		return r.Kind == "source" && disk.StampAt(r.Field(0)).String() != r.Field(1)
	}) {
		r := newReconciler(v.project)
		if records = r.run(); r.settled {
			v.project.Cache.Save("carried", "", tsv.Encode(records...))
		}
	}
	for _, r := range records {
		if r.Kind == "file" {
			files = append(files, memory.Carry(r.Field(0), r.Field(1), r.Field(2)))
		}
	}
	return files
}
