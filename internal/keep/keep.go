// Package keep carries out the table in docs/git.md: what git does to an entry
// that has not reached the default branch.
//
// A ledger in the clone's git folder lists such entries, each with the places
// that have it: worktrees, branches and stashes. [Clone.Look] compares the clone
// with the ledger, and one function, judge, says what a difference means. The
// package writes no memory file. It says what is owed, and the store writes that.
package keep

import (
	"path"
	"slices"
	"strings"
	"time"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Clone is a memory in git, seen from one of its checkouts.
type Clone struct {
	Memory *memory.Memory
	// Dir is the ledger's folder.
	Dir string
	// Always names the files of standing rules.
	Always []string
	// Listed has the roles of the memory's files elsewhere in the project.
	Listed map[string]string
	// Personal returns the folder of the personal memory, which is never a project's.
	Personal func() string
	Now      time.Time
	// Wait is how long to wait for the ledger's lock.
	Wait time.Duration
	// Patience, if set, is how long a look may wait for git.
	Patience time.Duration
	// ReadOnly leaves the ledger as it is, for a dry run.
	ReadOnly bool
	// Batch, if set, takes the notes of writes until [Clone.Save] or the next change to the ledger.
	Batch *Batch
	// Parsed may be shared with other values of the same goroutine.
	Parsed
}

// A Moment is when a look is taken.
type Moment struct {
	// Quick looks only for what can change the guards in force.
	Quick bool
	// Reading is set if the caller will make no repair, and tell nobody.
	Reading bool
	// Begin names an agent's git command that is about to run.
	Begin string
	// End is how the names of the commands that have now run begin, and Abandon
	// the same for those that nobody knows to have run.
	End, Abandon string
}

// An Outcome is what holds in a checkout besides its own files, and what is left to do.
type Outcome struct {
	// Held has the entries that hold here and are not in the files.
	Held []Held `json:"held,omitempty"`
	// Forgotten has, by path, the entries that are in the files and do not hold.
	Forgotten map[string][]entry.ID `json:"forgotten,omitempty"`
	// Repairs are due now. Each is made by writing its file.
	Repairs []*Repair `json:"-"`
	// Ended are the items that the person has yet to hear of; see [Clone.Told].
	Ended []*Item `json:"-"`
}

// Held is the text of entries that belong in a file.
type Held struct {
	Path string     `json:"path"`
	Kind entry.Kind `json:"kind"`
	Text string     `json:"text"`
}

// Overlay returns a checkout's files as they hold, for an agent or [memory.Everyone].
func (o *Outcome) Overlay(m *memory.Memory, agent string, files []*memory.File) []*memory.File {
	for _, f := range files {
		f.Forgotten = o.Forgotten[f.Path]
	}
	for _, held := range o.Held {
		if f := m.File(held.Path); memory.Sees(agent, f.Scope) {
			f.Role = held.Kind
			files = append(files, f.Carrying(held.Text))
		}
	}
	return files
}

// Look brings the ledger up to date. If nothing has changed since the last
// look, it takes one read and a few stats.
func (c *Clone) Look(at Moment) (*Outcome, error) {
	if !c.Memory.Checkout.Exists() {
		return &Outcome{}, nil
	}
	c.closeCalls(at.Abandon)
	current := c.summary()
	var err error
	if current.Due && !at.Reading || !c.unchanged(current, at.Quick) {
		var next *summary
		_, err = c.update(func(l *ledger) error {
			k, err := c.look(l)
			if err != nil {
				return err
			}
			defer k.close()
			next = k.summarize()
			return k.git.err
		}, func() { c.saveSummary(next) })
		if err == nil { // or else what held before is the best answer left
			current = next
		}
	}
	if err == nil { // or else the next look would lay what it finds at the wrong door
		c.closeCalls(at.End)
		c.openCall(at.Begin)
	}
	return &current.Outcome, err
}

// Begun reports whether the clone has a ledger yet.
func (c *Clone) Begun() bool { return exists(c.ledgerFile()) }

// Known reports whether the clone is known to have a memory, without asking git.
func (c *Clone) Known() bool {
	here := c.Memory.Checkout
	return c.Begun() || here.Linked() && exists(here.Main(), c.Memory.Dir, memory.Corrections)
}

// HoldsAnything reports whether anything holds in a checkout that has no memory of its own.
func (c *Clone) HoldsAnything() bool {
	if c.Memory.Checkout.MaybeSparse() { // a file made there would take the place of git's
		return false
	}
	// A failure is no reason to speak up in such a checkout.
	outcome, _ := c.Look(Moment{Quick: !c.agentAtWork(), Reading: true})
	return len(outcome.Held) > 0
}

// Follows reports whether a file is one that git can take entries from. An
// ignored live log is shared by all checkouts, and has a copy of its own.
func (c *Clone) Follows(f *memory.File) bool {
	if !c.Memory.Checkout.Exists() || f.Carried || !strings.EqualFold(path.Ext(f.Path), ".md") {
		return false
	}
	if !c.Memory.IsLive(f) {
		return c.Memory.HoldsPath(f.Path) || f.Role == entry.Rule || c.lists(f.Path)
	}
	return !c.Memory.Ignores(f.Role)
}

// lists reports whether the settings list a file, or its folder.
func (c *Clone) lists(file string) bool {
	for name, role := range c.Listed {
		listed := c.Memory.Beside(name)
		if role != memory.Off && (strings.EqualFold(listed, file) || strings.EqualFold(listed, path.Dir(file))) {
			return true
		}
	}
	return false
}

// files returns the followed files of one checkout's memory.
func (c *Clone) files(m *memory.Memory) []*memory.File {
	// Whoever reads a file reports its faults.
	files, _ := m.Files(memory.Everyone, c.Always, true)
	files, _ = m.WithListed(files, memory.Everyone, c.Listed)
	if c.Personal != nil {
		files = m.Without(files, c.Personal())
	}
	return slices.DeleteFunc(files, func(f *memory.File) bool { return !c.Follows(f) })
}
