package store

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/journal/tsv"
	"heed/internal/problem"
	"heed/internal/secret"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A liveState is what the journal knows of a live log, which git may not track
// and `git clean` may take. While the stamp is the log's, the copy is current.
type liveState struct {
	log   tsv.Log
	copy  string
	stamp string
}

func (s *Store) liveState(f *memory.File) *liveState {
	state := &liveState{}
	j, key := s.Project.Journal, disk.Key(f.Abs())
	state.copy, state.log = j.Path("copies", key+".md"), tsv.At(j, "copies", key)
	last := state.log.Last()
	state.stamp = last.Field(2)
	return state
}

func (l *liveState) save(f *memory.File) {
	l.stamp = f.Stamp.String()
	record := tsv.NewRecord("live", f.Path, f.Abs(), l.stamp)
	// A state that is not saved only makes the next write look at the file again.
	if l.log.Stamp().Size > 3000 {
		l.log.Remove()
	}
	_ = l.log.Append(record)
}

// KeepLogs restores the live logs if they have vanished, and otherwise copies
// any edit made to them by hand.
func (s *Store) KeepLogs(scopes ...string) {
	if s.Project.Journal.Dir == "" {
		return
	}
	for _, scope := range scopes {
		log := s.Memory.Live(scope, memory.DecisionLog)
		stamp, state := disk.StampAt(log.Abs()), s.liveState(log)
		if stamp.String() == state.stamp || stamp == (disk.Stamp{}) && state.stamp == "" {
			continue
		}
		if stamp == (disk.Stamp{}) {
			for _, day := range s.copiedDays(log) {
				s.KeepLog(day)
			}
		}
		s.KeepLog(log)
	}
}

// KeepLog is [Store.KeepLogs] for one log.
func (s *Store) KeepLog(f *memory.File) {
	// A log that is there and cannot be locked or read is reported by whoever needs it.
	if w, err := s.lock(f); err == nil {
		defer w.Unlock()
		if err := s.keep(w); !f.Exists() {
			s.Project.Fault(err)
		}
	}
}

// copiedDays returns the daily logs beside a decision log that have a copy.
// They are restored along with it, so that one can be deleted on purpose.
func (s *Store) copiedDays(log *memory.File) (days []*memory.File) {
	for _, file := range s.Project.Journal.List("copies") {
		if rel := tsv.At(s.Project.Journal, "copies", filepath.Base(file)).Last().Field(0); rel != log.Path && path.Dir(rel) == path.Dir(log.Path) {
			days = append(days, s.Memory.Live(log.Scope, path.Base(rel)))
		}
	}
	return days
}

// keep makes a live log and its copy agree. The file is the truth, unless it is gone.
func (s *Store) keep(w *memory.Writer) error {
	state := s.liveState(w.File)
	if w.Stamp = disk.StampAt(w.Abs()); state.copy == "" || w.Stamp.String() == state.stamp {
		return nil
	}
	copied, _ := disk.Read(state.copy, 2*memory.MaxFileSize)
	if !w.Exists() {
		if copied != "" && !s.inGit(w.File) {
			if _, _, err := w.Change(func(string) (string, error) { return copied, nil }); err != nil {
				return err
			}
			s.Notices = append(s.Notices, "restored "+w.Path+" from the journal, since it had vanished (to start afresh, empty the file)")
			s.View.Refresh()
		}
		if copied != "" {
			state.save(w.File)
		}
		return nil
	}
	text, err := w.Text()
	if err != nil {
		return err
	}
	text = secret.Mask(text)
	if added, grew := strings.CutPrefix(text, copied); grew {
		err = disk.Append(state.copy, added)
	} else if !s.Memory.LogsIgnored() || !s.Memory.Checkout.Tracks(w.Abs()) { // or else a checkout overwrote it
		if err = disk.Replace(s.Project.Journal.Version(copied), copied, true); err == nil {
			err = disk.Replace(state.copy, text, true)
		}
	}
	if err == nil {
		state.save(w.File)
	}
	return nil
}

// inGit reports whether a missing log is one that is meant to be tracked and
// has been committed, so that it comes and goes with branches.
func (s *Store) inGit(f *memory.File) bool {
	if !s.Memory.Checkout.Exists() || s.Memory.LogsIgnored() {
		return false
	}
	return git.Changes(s.Memory.Root, "--all", time.Time{}, f.Path) != ""
}

// copyChange repeats in the copy what heed has just done to a live log.
func (s *Store) copyChange(w *memory.Writer, before, after string) {
	if before == "" && w.Role == entry.Decision && s.Memory.Checkout.Exists() && !s.TrackLog && !s.Memory.Checkout.Tracks(w.Abs()) {
		s.Project.Fault(s.Memory.IgnoreLogs(s.Project.Config.DailyLog))
	}
	state := s.liveState(w.File)
	if added, grew := strings.CutPrefix(after, before); grew && before != "" {
		s.copyAppend(w, state, added)
	} else {
		s.Project.Fault(s.keep(w))
	}
}

func (s *Store) copyAppend(w *memory.Writer, state *liveState, added string) {
	if state.copy == "" || !s.Memory.IsLive(w.File) {
		return
	}
	err := disk.Append(state.copy, added)
	if err == nil {
		state.save(w.File)
	} else if !errors.Is(err, fs.ErrPermission) {
		s.Project.Fault(problem.In(w.Path, "make room, or set XDG_STATE_HOME to a folder that can be written", errors.New("cannot keep a copy in the journal: "+disk.Cause(err).Error())))
	}
}
