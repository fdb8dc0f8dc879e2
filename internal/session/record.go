// Package session keeps what has happened in a session as typed records, and
// folds them into the [State] that the engine decides by.
package session

import (
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/patch"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Record is what one event or command adds to a session. Only the fields that
// apply are set. Their names are the journal's format, and must not change.
//
//easyjson:json
type Record struct {
	Time time.Time
	// Subagent is empty for the main conversation.
	Subagent string `json:",omitempty"`

	Started *Start `json:",omitempty"`
	// Spawned is the type of the subagent that has started.
	Spawned string `json:",omitempty"`
	// Task is that of a subagent which is about to start.
	Task *Task `json:",omitempty"`
	// Claims are the heed commands that are about to run.
	Claims []Claim `json:",omitempty"`

	// Emptied says that the context holds nothing of heed's any more.
	Emptied bool `json:",omitempty"`
	// Informed is the snapshot of the entries that it has had the chance to hear of.
	Informed string `json:",omitempty"`
	// Shown are the entries put into the context, at the event that ShownAt
	// names. That is empty for an entry which the agent wrote or ran into.
	Shown   []Entry `json:",omitempty"`
	ShownAt string  `json:",omitempty"`
	// Withdrawn are the entries that it was told are gone.
	Withdrawn []entry.ID `json:",omitempty"`
	// Sought are the terms of a prompt that the memory has too.
	Sought []string `json:",omitempty"`

	// Stopped are the corrections whose guards denied a call to Tool.
	Stopped []Entry `json:",omitempty"`
	Tool    string  `json:",omitempty"`
	Held    []Hold  `json:",omitempty"`
	// Released says that the model has had its turn since a call was held.
	Released bool    `json:",omitempty"`
	Guarded  Guarded `json:",omitzero"`

	// Told are the keys of the faults that the person has been told of.
	Told []string `json:",omitempty"`
	// Corrected are the corrections that the agent has saved. Announced says
	// that the person has been told of all so far.
	Corrected []Entry `json:",omitempty"`
	Announced bool    `json:",omitempty"`

	// Dialogue replaces that of the state.
	Dialogue *Dialogue `json:",omitempty"`

	Changed *Change `json:",omitempty"`
	// Undone says that the changes so far were taken back.
	Undone bool `json:",omitempty"`

	Turn Turn `json:",omitzero"`
	// Asked is the opening of a prompt, for the daily log.
	Asked string `json:",omitempty"`
	// Worked says that a call did more than look around. Edited are its files.
	Worked  bool      `json:",omitempty"`
	Edited  []string  `json:",omitempty"`
	Decided *Decision `json:",omitempty"`
	// Logged says that the work so far is in the daily log.
	Logged bool `json:",omitempty"`

	Core *CoreVersion `json:",omitempty"`
	// Counted says that the core file counts this session.
	Counted bool `json:",omitempty"`
	// Rewrite is why the agent was asked to rewrite the core file.
	Rewrite string `json:",omitempty"`
}

// A Start is the start of a session, or a new start of its main context.
type Start struct {
	Agent  string
	Source event.Source
}

// An Entry is as much of an entry as a session keeps.
type Entry struct {
	ID    entry.ID
	Kind  entry.Kind
	Title string
	// Short is set if the context has only its short form.
	Short bool `json:",omitempty"`
	// Watched is set if the context must hear when it is gone.
	Watched bool `json:",omitempty"`
}

// A Task is what a subagent is asked to do.
type Task struct {
	AgentType, Call string
	Terms           []string
	// Parent is the subagent that starts it, if any.
	Parent string `json:",omitempty"`
}

// A Claim tells a heed command whose it is, since a subagent's commands have
// its parent's environment.
type Claim struct {
	Time            time.Time
	Subagent, Agent string
	// Command and Args are hashes. Args is right only if Exact is set.
	Command, Args string
	Exact         bool
}

// A Hold is a call that was denied so that the model would read something first.
type Hold struct {
	Time time.Time
	// Reason is what it is to read. Call is a hash of the call.
	Reason, Call string
	Released     bool `json:",omitempty"`
}

// A Change is one write to the memory.
type Change struct {
	Path string
	// Created is set for a new file, which began with Header.
	Created bool   `json:",omitempty"`
	Header  string `json:",omitempty"`
	Hunks   []patch.Hunk
}

// A Decision is one that the session has logged.
type Decision struct{ Title, Agent string }

// A CoreVersion is a core file as the session last saw it.
type CoreVersion struct {
	Path, Key string
	// Own is set if the session's agent made it so.
	Own bool
	// Sessions is the count that the file gives.
	Sessions int
}

// ClaimOf returns the hashes of a claim to a heed command with these arguments.
func ClaimOf(args []string) Claim {
	claim := Claim{Args: disk.Key(args...)}
	for i, arg := range slices.Backward(args) {
		if !strings.HasPrefix(arg, "-") && (i == 0 || args[i-1] != "--agent" && args[i-1] != "--dir") {
			claim.Command = disk.Key(arg)
		}
	}
	return claim
}

// EntryOf returns what a session keeps of an entry that its context has whole.
func EntryOf(e *entry.Entry) Entry {
	title := KeptTitle(e.ID, e.Path, inject.Title(e))
	return Entry{ID: e.ID, Kind: e.Kind, Title: title, Watched: Watched(e.Kind, e.Scope)}
}

// Watched reports whether a change to such entries must reach sessions under way.
func Watched(kind entry.Kind, scope string) bool {
	return kind == entry.Correction || kind == entry.Rule || scope == entry.Shared
}

// ShortID returns a session's id as entries record it.
func ShortID(id string) string {
	id = memory.SafeLine(id)
	return entry.Word(strings.ToValidUTF8(id[:min(len(id), 8)], ""))
}
