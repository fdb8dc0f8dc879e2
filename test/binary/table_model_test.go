//go:build unix

package binary

import "slices"

// This file is the table "What git does to an entry" as a model. It shares nothing
// with heed: it is told who did what, and where plain git finds each entry.

// A fate is what the table says of an entry in one clone.
type fate int

const (
	unseen fate = iota
	// holds throughout the clone, and is in some place.
	holds
	// owed holds too, and must be written back.
	owed
	ended
	forgot
	// reached the default branch.
	reached
	// open is where two rows apply, as when git brings an ended entry back into a file.
	open
)

// A sighting is where plain git finds an entry in a clone.
type sighting struct {
	// files has the checkouts whose files have it.
	files []string
	// onDefault is set if the default branch, local or remote, has ever had it.
	branch, stash, pushed, onDefault bool
}

func (s sighting) anywhere() bool { return len(s.files) > 0 || s.branch || s.stash }

// A deed is one step, as far as the table cares.
type deed struct {
	agentsGit, removesWorktree, deletesBranch, pushes bool
	// filesOnly is set if no ref can have moved.
	filesOnly bool
	// saved, deleted, forgotten and restored name the entry that the step did that to.
	saved, deleted, forgotten, restored string
	// deferred says that saved must wait for git.
	deferred bool
}

// A modelEntry is one entry in one clone.
type modelEntry struct {
	fate fate
	last sighting
	// own is set if it was written in this clone, and known if heed has had the chance to see it.
	own, known        bool
	committed, pushed bool
	// seen is its fate when heed last ran.
	seen fate
}

// step moves an entry on. takenByTeammate says that a fetch has shown its branch without it.
func (e *modelEntry) step(name string, d deed, now sighting, takenByTeammate bool) {
	cameBack := slices.ContainsFunc(now.files, func(dir string) bool { return !slices.Contains(e.last.files, dir) })
	cameBack = cameBack || now.stash && !e.last.stash
	staysOnRemote := d.deletesBranch && e.pushed
	discarded := d.agentsGit && !staysOnRemote || d.removesWorktree && !e.committed
	e.last = now
	switch {
	case name == d.saved && d.deferred:
		e.fate, e.own, e.known = owed, true, true
	case name == d.saved, name == d.restored:
		e.fate, e.own, e.committed, e.pushed = holds, true, false, false
	case name == d.forgotten && (e.fate == holds || e.fate == owed):
		e.fate = forgot
	case name == d.forgotten, e.fate == open:
		e.fate = open
	case e.fate == forgot:
	case now.onDefault && e.fate != reached:
		e.fate = reached
	case e.fate == unseen && now.anywhere():
		e.fate = holds
	case e.fate == ended && cameBack:
		e.fate = open
	case e.fate == ended && e.seen == holds && d.removesWorktree: // which leaves no trace of how it ended
		e.fate = open
	case e.fate == owed && len(now.files) > 0:
		e.fate = holds
	case e.fate != holds:
	case name == d.deleted, takenByTeammate:
		e.fate = ended
	case !now.anywhere() && discarded && e.own && e.known:
		e.fate, e.committed, e.pushed = owed, false, false
	case !now.anywhere():
		e.fate = ended
	}
	if e.fate == holds {
		e.committed, e.pushed = e.committed || now.branch, e.pushed || now.pushed
	}
}

// inForce says whether the entry holds in a checkout. inherited is set for a correction
// of the default branch that the checkout's branch has never had.
func (e *modelEntry) inForce(checkout string, inherited bool) (want, certain bool) {
	inFile := slices.Contains(e.last.files, checkout)
	switch e.fate {
	case holds, owed:
		return true, true
	case forgot:
		return false, true
	case reached:
		return inFile || inherited, true
	case open:
		return false, false
	}
	return inFile, true
}

// restorable says whether `heed restore` must list the entry, or must not.
func (e *modelEntry) restorable() (want, certain bool) {
	switch e.fate {
	case ended:
		return !e.last.branch && len(e.last.files) == 0, e.known
	case open, reached: // it may have come and gone between two events
		return false, false
	}
	return false, true
}
