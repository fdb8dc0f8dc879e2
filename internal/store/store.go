// Package store makes every change to a memory. Each is one atomic write under
// the lock that appends take. What spans two files adds before it removes, so
// a kill in between leaves a duplicate, which is read once.
package store

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"heed/internal/journal"
	"heed/internal/patch"
	"heed/internal/workspace"
	"heed/pkg/memory"
)

// A Store changes the memory of a workspace.
type Store struct {
	*workspace.Workspace
	// Wait is how long to wait for a lock.
	Wait time.Duration
	// Sync makes appends wait for the disk.
	Sync bool
	// Notices are what the person should hear of, though nothing failed.
	Notices []string
	// Changes counts the writes that were made.
	Changes int
	// Planned holds, in a dry run, what would have been written.
	Planned []Plan
	// TrackLog says that a new live log is meant for git.
	TrackLog bool
}

// A Plan is text that a dry run would have added to a file.
type Plan struct{ Path, Text string }

// ForCommand returns a store for a command, which can afford to wait.
func ForCommand(w *workspace.Workspace) *Store {
	return &Store{Workspace: w, Wait: 15 * time.Second, Sync: true}
}

// ForHook returns a store for the hook. Its appends reach the system's cache in
// two places, and do not wait for the disk; what it cannot write in time waits
// in the journal.
func ForHook(w *workspace.Workspace) *Store {
	return &Store{Workspace: w, Wait: 700 * time.Millisecond}
}

// An Edit returns a file's new text. It may be called more than once.
type Edit func(text string) (string, error)

// Change applies an edit to a file, and records it as the session's. A file
// that is missing or empty is given header first.
func (s *Store) Change(f *memory.File, header string, edit Edit) error {
	if s.DryRun {
		return s.plan(f, header, edit)
	}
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
	defer s.asNoSession()() // others will write to the file
	return s.Change(f, "", func(old string) (string, error) { return cmp.Or(old, text), nil })
}

// asNoSession keeps changes from being the session's to undo, until resume is called.
func (s *Store) asNoSession() (resume func()) {
	session := s.Session
	s.Session = ""
	return func() { s.Session = session }
}

func (s *Store) lock(f *memory.File) (*memory.Writer, error) {
	w, err := f.Lock(s.Wait)
	if err == nil {
		w.Sync = s.Sync
	}
	return w, err
}

func (s *Store) change(w *memory.Writer, header string, edit Edit) error {
	live := s.Memory.IsLive(w.File)
	if live {
		if err := s.keep(w); err != nil {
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
	if before == "" {
		s.Record(w.File, true, header, after)
	} else {
		s.Record(w.File, false, before, after)
	}
	s.Changes++
	s.Refresh()
	return nil
}

func (s *Store) plan(f *memory.File, header string, edit Edit) error {
	before, err := f.Text()
	if err != nil {
		return err
	}
	if before == "" {
		before = header
	}
	after, err := edit(before)
	for _, h := range patch.Make(before, after) {
		if added := strings.TrimSpace(strings.Join(h.Added, "\n")); err == nil && added != "" {
			s.Planned = append(s.Planned, Plan{f.Path, added})
		}
	}
	return err
}

// Record notes a change as the session's, so that it can be traced and undone.
// created says that the file is new, with before as its header.
func (s *Store) Record(f *memory.File, created bool, before, after string) {
	if s.Session != "" {
		header := ""
		if created {
			header = memory.Safe(before)
		}
		s.recordHunks(f, created, header, patch.Make(before, after))
	}
}

func (s *Store) recordHunks(f *memory.File, created bool, header string, hunks []patch.Hunk) {
	// The session's log failing is reported when it starts.
	_ = s.Log.Add(journal.Changed, s.Context, append([]string{f.Path, f.Abs(), strconv.FormatBool(created), header}, patch.Fields(hunks)...)...)
}

// A Changed is the record of one change.
type Changed struct {
	Path, Abs string
	Created   bool
	Header    string
	Hunks     []patch.Hunk
}

// ParseChanged reads a record of the kind journal.Changed.
func ParseChanged(r journal.Record) Changed {
	fields := r.Fields()
	return Changed{r.Field(1), r.Field(2), r.Field(3) == "true", r.Field(4), patch.FromFields(fields[min(5, len(fields)):])}
}

// lineEnd returns the line end that a text uses.
func lineEnd(text string) string {
	if first, _, ok := strings.Cut(text, "\n"); ok && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// splice puts lines, which end in "\n", into text at the start of a line or at
// its end, with the text's own line ends.
func splice(text string, at int, lines string) string {
	if at > 0 && text[at-1] != '\n' {
		lines = "\n" + lines
	}
	return text[:at] + endedLike(text, lines) + text[at:]
}

func endedLike(text, lines string) string {
	return strings.ReplaceAll(strings.ReplaceAll(lines, "\r\n", "\n"), "\n", lineEnd(text))
}
