package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/session"
	"heed/pkg/memory/entry"
)

// unwritable reports whether an error is a sandbox's refusal.
func unwritable(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// spillDir is named after the session, so that no cloned repository can supply one.
func (s *Store) spillDir() string {
	return filepath.Join(s.Memory.Abs(), ".heed-"+disk.Key(s.Project.Session, s.Project.Name()))
}

// AllowSpill lets an agent's command, whose sandbox may open only the memory
// folder, leave there what the journal cannot take.
func (s *Store) AllowSpill() {
	if p := s.Project; p.Session != "" {
		p.Journal.Spill = s.spillDir()
		p.Log = session.Open(p.Journal, p.Session)
	}
}

// takeSpill adds what the agent's commands have spilled to the journal. An agent can
// write anything there, so it takes only what one of its commands could have recorded.
func (s *Store) takeSpill() {
	p := s.Project
	if p.Session == "" || p.Journal.Spill != "" {
		return
	}
	info, err := os.Lstat(s.spillDir())
	if err != nil || !info.IsDir() || !s.Clone().Writable() {
		return
	}
	// Of two events at once, only the one that renames the folder takes it.
	spill := journal.Journal{Dir: s.spillDir() + "-" + strconv.Itoa(os.Getpid())}
	if os.Rename(s.spillDir(), spill.Dir) != nil {
		return
	}
	for _, r := range session.Open(spill, p.Session).Read() {
		if r.Changed != nil && !s.mayHaveChanged(r.Changed.Path) {
			continue
		}
		s.note(session.Record{Changed: r.Changed, Corrected: r.Corrected, Shown: r.Shown, Decided: r.Decided})
	}
	for _, log := range spill.AllWaiting() {
		if w, ok := s.waitingIn(log); ok && (w.Kind == entry.Decision || p.UnknownAgent() != "") {
			w.Comment = w.Comment.Without(entry.Reviewed).With(entry.By, entry.Agent)
			p.Fault(s.SetAside(&w.Entry))
		}
	}
	for _, proposal := range spill.Proposals().Read() {
		p.Fault(s.Propose(proposal.Action, &entry.Entry{ID: proposal.ID}, proposal.To))
	}
	for _, firing := range spill.Firings().Read() {
		repeat := journal.Firing{Time: p.Now, ID: firing.ID, Agent: p.Scope(), Repeated: true}
		p.Fault(p.Journal.Firings().Append(repeat))
	}
	_ = os.RemoveAll(spill.Dir) // git ignores what stays
}

// mayHaveChanged reports whether an agent's command can write to a path.
func (s *Store) mayHaveChanged(path string) bool {
	return fs.ValidPath(path) && strings.EqualFold(filepath.Ext(path), ".md") &&
		(s.Memory.HoldsPath(path) || s.Clone().Follows(s.Memory.File(path)))
}
