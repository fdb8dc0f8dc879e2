package journal

import (
	"time"

	"heed/internal/disk"
	"heed/pkg/memory/entry"
)

// The names of the types' fields are the journal's format, and must not change.

// A Fault is something that went wrong in the hook.
type Fault struct {
	Time       time.Time
	Text, Hint string
}

// Faults holds the hook's faults, for doctor.
func (j Journal) Faults() Log[Fault] { return At[Fault](j, "faults") }

// A Firing is a session in which a correction's guard fired.
type Firing struct {
	Time  time.Time
	ID    entry.ID
	Agent string
	// Repeated is set instead for a repeat that could not be counted in the entry's file.
	Repeated bool `json:",omitempty"`
}

// Firings holds the firings of every guard.
func (j Journal) Firings() Log[Firing] { return At[Firing](j, "firings") }

// A Candidate is something that the person said, and that may be a correction.
// Only a journal of the first format brings them.
type Candidate struct {
	Time                 time.Time
	Session, Agent, Text string
	// Saved is set, with no text, when the session has saved a correction since.
	Saved bool `json:",omitempty"`
}

// Candidates holds the candidates that wait for a review.
func (j Journal) Candidates() Log[Candidate] { return At[Candidate](j, "candidates") }

// A Proposal is an agent's request for what only a person may do.
type Proposal struct {
	Action string
	ID     entry.ID
	Agent  string
	// To is the agent to share the entry with, if any.
	To string `json:",omitempty"`
}

// Proposals holds the proposals that wait for a review.
func (j Journal) Proposals() Log[Proposal] { return At[Proposal](j, "proposals") }

// Dismissed holds the keys of the findings that a person has dismissed.
func (j Journal) Dismissed() Log[string] { return At[string](j, "dismissed") }

// A Mark is one small fact, such as when the last review was.
type Mark struct {
	Time  time.Time
	Text  string `json:",omitempty"`
	Count int    `json:",omitempty"`
}

// Mark returns the log that holds the mark of that name.
func (j Journal) Mark(name string) Log[Mark] { return At[Mark](j, "marks", name) }

// Snapshot holds a set of ids, by a hash of the files that they came from.
func (j Journal) Snapshot(key string) Log[[]entry.ID] {
	return At[[]entry.ID](j, "snapshots", disk.Key(key))
}

// A Waiting entry could not be written yet, or its writer's name is no agent's.
type Waiting struct {
	Time     time.Time
	Scope    string
	Kind     entry.Kind
	Markdown string
}

// Waiting holds one waiting entry.
func (j Journal) Waiting(key string) Log[Waiting] { return At[Waiting](j, "waiting", disk.Key(key)) }

// AllWaiting returns every [Journal.Waiting].
func (j Journal) AllWaiting() []Log[Waiting] { return In[Waiting](j, "waiting") }

// Forgotten keeps the waiting entries that a person has forgotten.
func (j Journal) Forgotten() Log[Waiting] { return At[Waiting](j, "forgotten") }

// An Unlogged session has done work that is not in the daily log yet.
type Unlogged struct {
	Time           time.Time
	Session, Agent string
	// Process is the client's, or zero.
	Process int
}

// Unlogged marks one session.
func (j Journal) Unlogged(session string) Log[Unlogged] {
	return At[Unlogged](j, "unlogged", disk.Key(session))
}

// AllUnlogged returns every [Journal.Unlogged].
func (j Journal) AllUnlogged() []Log[Unlogged] { return In[Unlogged](j, "unlogged") }

// A Use is one injection.
//
//easyjson:json
type Use struct {
	Time     time.Time
	Agent    string
	Briefing bool `json:",omitempty"`
	Tokens   int
	// Unknown is the name that the session ran under, if no agent has it.
	Unknown string `json:",omitempty"`
	// IDs are the entries that were there because they were relevant.
	IDs []entry.ID `json:",omitempty"`
}

// Usage holds the injections of a month.
func (j Journal) Usage(month time.Time) Log[Use] { return At[Use](j, "usage", month.Format("2006-01")) }
