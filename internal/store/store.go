// Package store makes every change to a memory. Each is one atomic write under
// the lock that appends take. What spans two files adds before it removes, so
// a kill in between leaves a duplicate, which is read once.
package store

import (
	"cmp"
	"strings"
	"time"

	"heed/internal/journal"
	"heed/internal/keep"
	"heed/internal/patch"
	"heed/internal/project"
	"heed/internal/session"
	"heed/internal/view"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Store changes the memory of a project.
type Store struct {
	Project *project.Project
	Memory  *memory.Memory
	// View reads what the store has written.
	View *view.View
	// Wait is how long to wait for a lock.
	Wait time.Duration
	// Sync makes appends wait for the disk.
	Sync bool
	// TrackLog says that a new live log is meant for git.
	TrackLog bool

	// Notices are what the person should hear of, though nothing failed.
	Notices []string
	// Changes counts the writes that were made.
	Changes int
	// settled is set once the store has looked at the clone.
	settled bool
	batch   *keep.Batch
	// unrecorded is set while writes are not the session's to undo.
	unrecorded bool
	// outer is the project's store, if this is the personal memory's.
	outer *Store
}

// ForCommand returns a store for a command, which can afford to wait.
func ForCommand(p *project.Project) *Store {
	return &Store{Project: p, Memory: p.Memory, View: view.Of(p), Wait: 15 * time.Second, Sync: true}
}

// ForHook returns a store for the hook. Its appends do not wait for the disk,
// and what it cannot write in time waits in the journal.
func ForHook(p *project.Project) *Store {
	return &Store{Project: p, Memory: p.Memory, View: view.Of(p), Wait: 700 * time.Millisecond}
}

// An Edit returns a file's new text. It may be called more than once.
type Edit func(text string) (string, error)

// Change applies an edit to a file. One that is missing or empty is given header first.
func (s *Store) Change(f *memory.File, header string, edit Edit) error {
	w, err := s.lock(f)
	if err != nil {
		return err
	}
	defer w.Unlock()
	return s.change(w, header, edit)
}

// Create makes a file unless there is one, whatever it holds.
func (s *Store) Create(f *memory.File, text string) error {
	if f.Exists() {
		return nil
	}
	defer s.OutsideSession()() // others will write to the file
	return s.Change(f, "", func(old string) (string, error) { return cmp.Or(old, text), nil })
}

// RemoveIf deletes a file if it still has the given text.
func (s *Store) RemoveIf(f *memory.File, text string) error {
	w, err := s.lock(f)
	if err != nil {
		return err
	}
	defer w.Unlock()
	if now, err := w.Text(); err != nil || now != text {
		return err
	}
	if err := w.Remove(); err != nil {
		return err
	}
	s.wrote(write{file: f, before: text})
	return nil
}

// OutsideSession keeps changes from being the session's to undo, until resume is called.
func (s *Store) OutsideSession() (resume func()) {
	was := s.unrecorded
	s.unrecorded = true
	return func() { s.unrecorded = was }
}

func (s *Store) lock(f *memory.File) (*memory.Writer, error) {
	w, err := f.Lock(s.Wait)
	if err == nil {
		w.Sync = s.Sync
	}
	return w, err
}

func (s *Store) change(w *memory.Writer, header string, edit Edit) error {
	if s.waitsForGit(w.File) {
		return s.changeLater(w.File, header, edit)
	}
	live := s.Memory.IsLive(w.File)
	if live {
		if err := s.matchCopy(w, false); err != nil {
			return err
		}
	}
	before, after, err := w.Change(func(text string) (string, error) {
		if text != "" {
			return edit(text)
		}
		after, err := edit(header)
		if after == header {
			return "", err
		}
		return after, err
	})
	if err != nil || after == before {
		return err
	}
	if live {
		s.copyChange(w, before, after)
	}
	s.wrote(write{file: w.File, before: cmp.Or(before, header), after: after, created: before == ""})
	if w.HoldsOneSaving() && strings.TrimSpace(after) == strings.TrimSpace(Header(w.Role)) {
		return w.Remove()
	}
	return nil
}

// A write is a change to a file that has been made.
type write struct {
	file *memory.File
	// before is the header, if the file was created.
	before, after string
	created       bool
	// appendedAt is a line, if the file was not read. Then after has only the new lines.
	appendedAt int
	// byTool is set for an agent's own write, and deferred for one that waits until git is idle.
	byTool, deferred bool
}

// wrote follows every write to a memory, the agent's own included. It keeps
// the write safe from git, and records it as the session's, to be traced and undone.
func (s *Store) wrote(w write) {
	s.Changes++
	s.View.Refresh()
	if w.created {
		s.Project.FollowFolder()
	}
	s.track(w)
	if s.Project.Session == "" || s.unrecorded {
		return
	}
	change := &session.Change{Path: w.file.Path, Created: w.created}
	if w.created {
		change.Header = memory.Safe(w.before)
	}
	if w.appendedAt > 0 {
		added := strings.Split(strings.TrimSuffix(w.after, "\n"), "\n")
		change.Hunks = []patch.Hunk{{Line: w.appendedAt - 1, Added: added}}
	} else {
		change.Hunks = patch.Make(w.before, w.after)
	}
	s.note(session.Record{Changed: change})
}

// Record adds to the session's log. If the session dies before its work reaches
// the daily log, the next one puts it there.
func (s *Store) Record(r session.Record) error {
	p := s.Project
	r.Subagent = p.Subagent
	if p.Config.DailyLog && p.Session != "" && (r.Worked || r.Decided != nil) {
		if mark := p.Journal.Unlogged(p.Session); mark.Stamp().Size == 0 {
			_ = mark.Append(journal.Unlogged{Time: p.Now, Session: p.Session, Agent: p.Name(), Process: p.Process})
		}
	}
	return p.Log.Add(r)
}

// note is [Store.Record] where a failure changes nothing. A journal that cannot
// be written is reported when a session starts.
func (s *Store) note(r session.Record) { _ = s.Record(r) }

// MarkSeen records that the session's context has an entry, since it wrote it.
func (s *Store) MarkSeen(e *entry.Entry) {
	if s.outer != nil {
		s.outer.notePersonal(s, *e)
	}
	s.note(session.Record{Shown: []session.Entry{session.EntryOf(e)}})
}
