package effect

import (
	"heed/internal/journal"
	"heed/pkg/memory/entry"
)

// LogGuard records what a correction's guard did.
type LogGuard struct {
	is
	ID      entry.ID
	Outcome journal.Outcome
	Tool    string
	Guards  string
}

// AddMarks adds a call to the history that says what the session owes.
type AddMarks struct {
	is
	Marks []string
}

// Allow lets the session's next call through a correction's guards.
type Allow struct {
	is
	ID entry.ID
}

// UseAllowance spends one. If a parallel call was first, this one is denied
// with the reason Otherwise.
type UseAllowance struct {
	is
	ID        entry.ID
	Otherwise string
}

// LogEdits keeps the paths of files that the session has changed, for guards that are saved later.
type LogEdits struct {
	is
	Paths []string
}
