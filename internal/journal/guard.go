package journal

import (
	"time"

	"heed/internal/disk"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// An Outcome is what a guard did.
type Outcome string

// The outcomes. Only Denied is a mistake that was stopped.
const (
	Denied Outcome = "denied"
	// Paused calls were denied once, and may have gone through on the retry.
	Paused   Outcome = "paused"
	Asked    Outcome = "asked"
	Reminded Outcome = "reminded"
	// Allowed calls went through on a person's `heed allow`.
	Allowed Outcome = "allowed"
	// HeldBack and Unheeded are for the end of a turn: the agent was sent back to
	// work, and it ended the turn with the guard still applying.
	HeldBack Outcome = "held back"
	Unheeded Outcome = "unheeded"
	// Protected says that an agent's write was denied for lifting the guard itself.
	Protected Outcome = "protected"
)

// Outcomes lists them all.
func Outcomes() []Outcome {
	return []Outcome{Denied, Paused, Asked, Reminded, Allowed, HeldBack, Unheeded, Protected}
}

// A GuardAct is one thing that a correction's guard did.
type GuardAct struct {
	Time    time.Time
	ID      entry.ID
	Outcome Outcome
	Tool    string
	Session string `json:",omitempty"`
	Agent   string `json:",omitempty"`
	// Guards is the correction's [GuardsKey] at the time.
	Guards string `json:",omitempty"`
}

// GuardsKey changes when a correction's guards do, which its id does not.
func GuardsKey(e *entry.Entry) string { return disk.Key(e.GuardList()) }

// GuardActs holds those of a month.
func (j Journal) GuardActs(month time.Time) Log[GuardAct] {
	return At[GuardAct](j, "guards", month.Format("2006-01"))
}

// AllGuardActs returns those of every month that is kept, oldest first.
func (j Journal) AllGuardActs() (acts []GuardAct) {
	for _, month := range In[GuardAct](j, "guards") {
		acts = append(acts, month.Read()...)
	}
	return acts
}

// An Allowance is a person's leave for one call to pass a correction's guards.
type Allowance struct {
	Time time.Time
	// Session is set if it was given in a prompt, and is for that session alone.
	Session string `json:",omitempty"`
}

// AllowanceLasts keeps one that was never used from surprising anybody later.
const AllowanceLasts = 24 * time.Hour

// Allowance holds the one for a correction, until it is used.
func (j Journal) Allowance(id entry.ID) Log[Allowance] {
	return At[Allowance](j, "allowed", id.String())
}

// The history of a session's calls is kept apart from its records, so that a
// call reads a few bytes and no more. Subagents and parallel calls share it, and
// take the lock of its folder.
const (
	historyFolder = "owed"
	historyWait   = 500 * time.Millisecond
)

func (j Journal) history(session string) Log[guard.History] {
	return At[guard.History](j, historyFolder, disk.Key(session))
}

// Edits holds the paths of the files that a session has changed.
func (j Journal) Edits(session string) Log[string] {
	return At[string](j, historyFolder, disk.Key(session, "edits"))
}

// GuardHistory returns what guards know of a session's calls.
func (j Journal) GuardHistory(session string) guard.History {
	if unlock, err := disk.Lock(j.Path(historyFolder), historyWait); err == nil {
		defer unlock()
	}
	history, _ := j.history(session).Last()
	return history
}

// AddGuardMarks adds a call to a session's [Journal.GuardHistory].
func (j Journal) AddGuardMarks(session string, marks []string) error {
	log := j.history(session)
	if log.Stamp().Size == 0 {
		if err := log.Append(); err != nil { // makes the folder and the file
			return err
		}
	}
	unlock, err := disk.Lock(j.Path(historyFolder), historyWait)
	if err != nil {
		return err
	}
	defer unlock()
	before, _ := log.Last()
	return log.write([]guard.History{before.With(marks)}, disk.Overwrite)
}
