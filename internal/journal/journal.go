// Package journal keeps what heed wrote and showed, outside the project and
// private to the user. All worktrees of a clone share one journal. Whatever
// goes in has been masked.
package journal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
)

// A Journal is the folder of one memory's logs.
type Journal struct {
	// Dir is empty if the user has no folder for state.
	Dir string
	// ReadOnly makes every write do nothing, for a dry run.
	ReadOnly bool
}

func (j Journal) log(parts ...string) Log {
	if j.Dir == "" {
		return Log{readOnly: j.ReadOnly}
	}
	return Log{j.Dir + string(filepath.Separator) + strings.Join(parts, string(filepath.Separator)), j.ReadOnly}
}

// logs returns those in a folder, in order of name.
func (j Journal) logs(parts ...string) []Log {
	f, err := disk.Open(j.log(parts...).path, os.O_RDONLY)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.Readdirnames(0)
	slices.Sort(names)
	var logs []Log
	for _, name := range names {
		if !strings.HasSuffix(name, ".tmp") {
			logs = append(logs, j.log(append(parts, name)...))
		}
	}
	return logs
}

// Faults holds the hook's faults: text, hint.
func (j Journal) Faults() Log { return j.log("faults") }

// Firings holds a record for each session in which a guard fired: id, agent.
func (j Journal) Firings() Log { return j.log("firings") }

// Carried holds the corrections that heed saved, for the clone's other branches.
func (j Journal) Carried() Log { return j.log("carried") }

// Watched holds the entries that heed lately wrote to one scope of a checkout,
// in case git throws them away. It is changed under [Journal.Lock].
func (j Journal) Watched(root, scope string) Log { return j.log("watched", disk.Key(root, scope)) }

// Lock excludes others from a log that is both appended to and rewritten.
func (j Journal) Lock(wait time.Duration) (unlock func(), err error) {
	if j.Dir == "" {
		return nil, ErrNowhere
	}
	if err := os.MkdirAll(j.Dir, 0o700); err != nil {
		return nil, err
	}
	return disk.Lock(j.Dir, wait)
}

// Queue holds what waits for a person's review: candidates and proposals, and
// the findings that were dismissed.
func (j Journal) Queue() Log { return j.log("queue") }

// The kinds of record in the queue.
const (
	Candidate = "candidate" // session, agent, text
	Settled   = "settled"   // session: its candidates so far were saved
	Proposal  = "proposal"  // action, id, agent, and the agent to share with
	Dismissed = "dismissed" // a finding's key
)

// Mark holds one small fact, such as when the last review was.
func (j Journal) Mark(name ...string) Log { return j.log("marks", disk.Key(name...)) }

// Snapshot holds a set of ids, by a hash of the files that they came from.
func (j Journal) Snapshot(key string) Log { return j.log("snapshots", disk.Key(key)) }

// Copy returns the file that keeps a copy of a live log, and the log of what
// is known about the two.
func (j Journal) Copy(abs string) (path string, state Log) {
	return j.log("copies", disk.Key(abs)+".md").path, j.log("copies", disk.Key(abs))
}

// Copies returns the state of every copy.
func (j Journal) Copies() []Log {
	return slices.DeleteFunc(j.logs("copies"), func(l Log) bool { return filepath.Ext(l.path) != "" })
}

// Version returns the file that keeps one earlier text of a core file.
func (j Journal) Version(key string) string { return j.log("versions", disk.Key(key)+".md").path }

// Waiting holds one entry that could not be written yet.
func (j Journal) Waiting(key string) Log { return j.log("waiting", disk.Key(key)) }

// AllWaiting returns every [Journal.Waiting].
func (j Journal) AllWaiting() []Log { return j.logs("waiting") }

// Unlogged marks a session whose work is not in the daily log yet.
func (j Journal) Unlogged(session string) Log { return j.log("unlogged", disk.Key(session)) }

// AllUnlogged returns every [Journal.Unlogged].
func (j Journal) AllUnlogged() []Log { return j.logs("unlogged") }

// Note holds one note for an agent. Names sort by time.
func (j Journal) Note(agent, name string) Log { return j.log("notes", disk.Key(agent), name) }

// Notes returns an agent's notes, oldest first.
func (j Journal) Notes(agent string) []Log { return j.logs("notes", disk.Key(agent)) }

// Usage holds one record for each injection of a month: agent, tokens, and the
// ids of what was there by relevance.
func (j Journal) Usage(month time.Time) Log { return j.log("usage", month.Format("2006-01")) }

// The kinds of record in Usage.
const (
	Briefed  = "briefed"
	Recalled = "recalled"
)

// How long things are kept. The client keeps a session for 30 days.
const (
	sessionAge = 30 * 24 * time.Hour
	usageAge   = 13 * sessionAge
)

// Clean removes old sessions and what only they needed.
func (j Journal) Clean(now time.Time) {
	for folder, age := range map[string]time.Duration{
		"sessions": sessionAge, "snapshots": sessionAge, "unlogged": sessionAge, "watched": sessionAge,
		"versions": 3 * sessionAge, "usage": usageAge,
	} {
		for _, l := range j.logs(folder) {
			if now.Sub(time.Unix(0, l.Stamp().Modified)) > age {
				l.Remove()
			}
		}
	}
	if faults := j.Faults().Read(); len(faults) > 200 {
		_ = j.Faults().Set(faults[len(faults)-100:]...)
	}
}
