package store

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/keep"
	"heed/internal/problem"
	"heed/internal/secret"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

//go:generate go tool easyjson -no_std_marshalers -pkg -output_filename json_generated.go .

// Git does not track a live log, and `git clean` may take it. So the journal has a copy.

// A copyState says what a copy is of. While Stamp is the log's, the copy is current.
//
//easyjson:json
type copyState struct {
	Path  string
	Stamp disk.Stamp
	// Folder is the identity of the memory folder. A memory that was deleted and
	// made again has another, and gets no log back.
	Folder string
}

// A liveCopy is the copy of one live log.
type liveCopy struct {
	copyState
	// file is empty if no copy is kept.
	file   string
	log    journal.Log[copyState]
	folder string
}

func (s *Store) copyOf(f *memory.File) *liveCopy {
	if !s.Memory.IsLive(f) || s.Project.Journal.Dir == "" || s.Clone().Follows(f) {
		return &liveCopy{}
	}
	root, key := strings.TrimSuffix(f.Abs(), filepath.FromSlash(f.Path)), disk.Key(f.Path)
	if checkout := s.Memory.Checkout; checkout.Linked() && filepath.Clean(root) == checkout.Root {
		key = disk.Key(f.Abs()) // a worktree's own
	}
	j := s.Project.Journal
	c := &liveCopy{file: j.Path("copies", key+".md"), log: journal.At[copyState](j, "copies", key)}
	c.folder = filepath.Join(root, filepath.FromSlash(s.Memory.Dir))
	c.copyState, _ = c.log.Last()
	return c
}

func (c *liveCopy) save(f *memory.File) {
	c.copyState = copyState{f.Path, f.Stamp, keep.Identity(c.folder)}
	// Appending costs far less than replacing. A state that is lost only makes the next write read the log.
	if c.log.Stamp().Size > 1000 {
		c.log.Remove()
	}
	c.log.Spill = ""
	_ = c.log.Append(c.copyState)
}

// keepLogs restores the live logs if they have vanished, and otherwise copies
// any edit made to them by hand. afterGit says that an agent's git command has just run.
// It reports whether any log was not as heed left it.
func (s *Store) keepLogs(scopes []string, afterGit bool) (changed bool) {
	for _, scope := range scopes {
		log := s.Memory.Live(scope, memory.DecisionLog)
		stamp, c := disk.StampAt(log.Abs()), s.copyOf(log)
		if c.file == "" || stamp == c.Stamp && (c.Folder != "" || disk.StampAt(c.file) == disk.Stamp{}) {
			continue
		}
		logs := []*memory.File{log}
		changed = true
		if stamp == (disk.Stamp{}) {
			logs = append(s.copiedDays(log), log)
		}
		for _, f := range logs {
			if c := s.copyOf(f); afterGit && c.Folder != "" { // the folder may have gone too, and been put back
				c.Folder = keep.Identity(c.folder)
				_ = c.log.Append(c.copyState) // or else the log stays away
			}
			s.keepLog(f)
		}
	}
	return changed
}

// keepLog is [Store.keepLogs] for one log.
func (s *Store) keepLog(f *memory.File) {
	if _, err := os.Stat(s.copyOf(f).folder); err != nil { // locking would make the folder
		return
	}
	// A log that is there and cannot be locked or read is reported by whoever needs it.
	if w, err := s.lock(f); err == nil {
		defer w.Unlock()
		if err := s.matchCopy(w, false); !f.Exists() && !unwritable(err) {
			s.Project.Fault(err)
		}
	}
}

// copiedDays returns the daily logs beside a decision log that have a copy.
// They are restored along with it, so that one can be deleted on purpose.
func (s *Store) copiedDays(log *memory.File) (days []*memory.File) {
	for _, states := range journal.In[copyState](s.Project.Journal, "copies") {
		if state, _ := states.Last(); state.Path != log.Path && path.Dir(state.Path) == path.Dir(log.Path) {
			days = append(days, s.Memory.Live(log.Scope, path.Base(state.Path)))
		}
	}
	return days
}

// matchCopy makes a live log and its copy agree. The file is the truth, unless it is gone.
// What anybody but heed has taken out can be restored.
func (s *Store) matchCopy(w *memory.Writer, byHeed bool) error {
	c := s.copyOf(w.File)
	w.Stamp = disk.StampAt(w.Abs())
	if c.file == "" || w.Stamp == c.Stamp {
		return nil
	}
	copied, _ := disk.Read(c.file, 2*memory.MaxFileSize)
	if !w.Exists() && copied != "" && c.Folder == keep.Identity(c.folder) {
		if _, _, err := w.Change(func(string) (string, error) { return copied, nil }); err != nil {
			return err
		}
		s.Notices = append(s.Notices, "restored "+w.Path+", since it had vanished (to start afresh, empty the file)")
		s.Changes++
		s.View.Refresh()
	}
	text, err := w.Text()
	if err != nil {
		return err
	}
	text = secret.Mask(text)
	if added, grew := strings.CutPrefix(text, copied); grew {
		err = disk.Append(c.file, added)
	} else if !w.Exists() || !s.Memory.Checkout.Tracks(w.Abs()) { // or else a checkout overwrote it
		if !byHeed {
			s.Project.Fault(s.Clone().Lost(w.File, copied, text))
		}
		err = disk.Replace(c.file, text, true)
	}
	if err == nil {
		c.save(w.File)
	}
	return nil
}

// copyChange repeats in the copy what heed has just done to a live log.
func (s *Store) copyChange(w *memory.Writer, before, after string) {
	checkout := s.Memory.Checkout
	if before == "" && w.Role == entry.Decision && checkout.Exists() && !s.TrackLog && !checkout.Tracks(w.Abs()) {
		if err := s.Memory.IgnoreLogs(s.Project.Config.DailyLog); !unwritable(err) {
			s.Project.Fault(err)
		}
	}
	if added, grew := strings.CutPrefix(after, before); grew && before != "" {
		s.copyAppend(w, s.copyOf(w.File), added)
	} else {
		s.Project.Fault(s.matchCopy(w, true))
	}
}

func (s *Store) copyAppend(w *memory.Writer, c *liveCopy, added string) {
	if c.file == "" {
		return
	}
	if err := disk.Append(c.file, added); err == nil {
		c.save(w.File)
	} else if !unwritable(err) { // the next event is outside the sandbox
		cause := fmt.Errorf("cannot keep a copy in the journal: %w", disk.Cause(err))
		s.Project.Fault(problem.In(w.Path, "make room on the disk", cause))
	}
}

// AdoptCopy takes the text of a live log from an earlier journal, and restores the log if it has vanished.
func (s *Store) AdoptCopy(f *memory.File, text string) error {
	c := s.copyOf(f)
	if c.file == "" || c.Path != "" || f.Exists() {
		return nil
	}
	// No file has this stamp, so the copy is looked at.
	state := copyState{f.Path, disk.Stamp{Size: -1}, keep.Identity(c.folder)}
	return cmp.Or(disk.Replace(c.file, text, true), c.log.Append(state))
}
