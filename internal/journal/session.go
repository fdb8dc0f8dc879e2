package journal

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
)

// The kinds of record in a session's log, with their fields. The first field
// of each is its context: a subagent's id, or nothing for the main thread.
const (
	Started   = "started"   // agent, source
	Emptied   = "emptied"   // the context holds nothing of heed's any more
	Informed  = "informed"  // the snapshot of what it has had the chance to hear of
	Shown     = "shown"     // how, then id, number, kind, whole and title for each entry
	Withdrawn = "withdrawn" // ids that it was told are gone
	Sought    = "sought"    // the terms of a prompt that the memory knows
	Told      = "told"      // the key of a message to the person
	Task      = "task"      // agent type, tool call, the terms of a subagent's task
	Spawned   = "spawned"   // agent type
	Stopped   = "stopped"   // id, tool, title: a guard fired
	Held      = "held"      // the key of a hold, and of the call
	Released  = "released"  // the model has read why it was held
	Claimed   = "claimed"   // agent, subcommand, arguments, exact: a heed command is about to run
	Changed   = "changed"   // path, absolute path, created, header, then hunks
	Corrected = "corrected" // id, title: an agent saved a correction
	Announced = "announced" // the person has been told of those so far
	Undone    = "undone"    // the changes so far were taken back
	Asked     = "asked"     // the opening of a prompt, for the daily log
	Worked    = "worked"    // a file that was edited, or nothing for other work
	Decided   = "decided"   // title, agent
	Logged    = "logged"    // the work so far is in the daily log
	Core      = "core"      // path, version, whether the agent wrote it, session count
	Counted   = "counted"   // the core file counts this session
	Rewrite   = "rewrite"   // why Stop asked for the core file to be rewritten
)

// A Session is the log of one of the client's sessions. With no id it keeps nothing.
type Session struct {
	ID string
	Log

	records []Record
	loaded  bool
}

// Session returns the log of a session. An id that is not plain is hashed.
func (j Journal) Session(id string) *Session {
	if id == "" {
		return &Session{Log: Log{readOnly: true}}
	}
	name := id
	if len(id) > 64 || strings.Trim(id, "-_0123456789abcdefghijklmnopqrstuvwxyz") != "" {
		name = disk.Key(id)
	}
	return &Session{ID: id, Log: j.log("sessions", name+".log")}
}

// Sessions returns every session that is kept, the last one to be active first.
func (j Journal) Sessions() []*Session {
	var sessions []*Session
	active := map[*Session]int64{}
	for _, l := range j.logs("sessions") {
		s := &Session{ID: strings.TrimSuffix(filepath.Base(l.path), ".log"), Log: l}
		sessions, active[s] = append(sessions, s), l.Stamp().Modified
	}
	slices.SortStableFunc(sessions, func(a, b *Session) int { return cmp.Compare(active[b], active[a]) })
	return sessions
}

// Records returns the session's records, oldest first. The log is read once.
func (s *Session) Records() []Record {
	if !s.loaded {
		s.records, s.loaded = s.Read(), true
	}
	return s.records
}

// Append adds records to the log.
func (s *Session) Append(records ...Record) error {
	if s.loaded {
		s.records = append(s.records, records...)
	}
	return s.Log.Append(records...)
}

// Add appends one record.
func (s *Session) Add(kind, context string, fields ...string) error {
	return s.Append(NewRecord(kind, append([]string{context}, fields...)...))
}

// Since yields the records of one kind, in any context, that follow the last
// of the kind marker. With no marker, it yields them all.
func (s *Session) Since(marker, kind string) iter.Seq[Record] {
	records := s.Records()
	start := len(records)
	for start > 0 && records[start-1].Kind != marker {
		start--
	}
	return func(yield func(Record) bool) {
		for _, r := range records[start:] {
			if r.Kind == kind && !yield(r) {
				return
			}
		}
	}
}

// Latest returns the newest record of a kind, or one with no kind.
func (s *Session) Latest(kind string) Record {
	for _, r := range slices.Backward(s.Records()) {
		if r.Kind == kind {
			return r
		}
	}
	return Record{}
}

// Context returns the records of a context since it was last emptied.
func (s *Session) Context(id string) []Record {
	var records []Record
	for _, r := range slices.Backward(s.Records()) {
		if r.Field(0) != id {
			continue
		}
		if r.Kind == Emptied {
			break
		}
		records = append(records, r)
	}
	slices.Reverse(records)
	return records
}
