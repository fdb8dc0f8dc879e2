// Package effect lists the changes that the engine can ask for. They are plain
// values: the store applies them, and a dry run prints them.
package effect

import (
	"heed/internal/journal"
	"heed/pkg/capture"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// An Effect is a change outside the session's own records.
type Effect interface{ effect() }

// is makes the type that embeds it an [Effect].
type is struct{}

func (is) effect() {}

// LogDecisions appends to the decision log. Call tells apart the tool calls
// that give the same line.
type LogDecisions struct {
	is
	Decisions []capture.Decision
	Call      string
}

// Remember saves a correction as the person's, in the project or in their personal memory.
type Remember struct {
	is
	Text     string
	Personal bool
}

// CountFiring counts the session for a correction whose guard has fired in it.
type CountFiring struct {
	is
	ID entry.ID
}

// CountUse records an injection.
type CountUse struct {
	is
	Use journal.Use
}

// KeepSnapshot saves the ids of the watched entries, so that a context can
// later be told what is new.
type KeepSnapshot struct {
	is
	Key string
	IDs []entry.ID
}

// FollowWrite keeps the books on a file of the memory that the agent's own tool has written.
type FollowWrite struct {
	is
	File          *memory.File
	Before, After string
	Created       bool
}

// IndexTopic gives a topic file its line in the index.
type IndexTopic struct {
	is
	File *memory.File
}

// LogTurn adds the session's latest work to the daily log.
type LogTurn struct {
	is
	Ending string
}

// LogAbandoned adds the work of sessions that ended without saying so.
type LogAbandoned struct{ is }

// NoteCore keeps the core file as the session finds it. Unless AtStart is set,
// a change since the session last saw it counts as the agent's.
type NoteCore struct {
	is
	AtStart bool
}

// StampCore brings the core file's date and count of sessions up to date.
type StampCore struct{ is }

// Export lets the agent's commands find heed and this memory.
type Export struct{ is }

// Clean removes what is too old to keep from the journal and the cache.
type Clean struct{ is }

// Commit commits the memory.
type Commit struct {
	is
	Push bool
}

// CacheFindingCount counts the findings of an overdue review, for the next session's receipt.
type CacheFindingCount struct{ is }

// Settle takes note of what git and editors have done to the memory, writes
// back what is owed, and writes the entries that wait.
//
// What is lost between the Begin and the End of an agent's git command is the
// agent's doing. End and Abandon close every command whose name begins so, and
// Abandon those that are not known to have run.
type Settle struct {
	is
	Begin, End, Abandon string
	// IfOpen does nothing unless there is a command to close.
	IfOpen bool
}

// TakeSpill adds to the journal what a sandboxed command could not write there.
type TakeSpill struct{ is }

// TakeIn brings in the memory that other clones have pushed.
type TakeIn struct{ is }

// SetUpMerging tells git to merge the memory by entry, in a clone that has never run `heed init`.
type SetUpMerging struct{ is }

// LeaveOff keeps where the session stands, for the agent's next one on this branch.
type LeaveOff struct{ is }
