package store

import (
	"slices"
	"time"

	"heed/internal/journal"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Waiting entry is in the journal: its file could not be written, or its
// writer gave a name that no agent has. Its Scope is that name.
type Waiting struct {
	entry.Entry
	// UnknownAgent is set while no agent has the name.
	UnknownAgent bool
	record       journal.Waiting
	log          journal.Log[journal.Waiting]
}

// SetAside keeps an entry until its scope can take it.
func (s *Store) SetAside(e *entry.Entry) error {
	e.Scope = s.Project.Name()
	e.ID = e.Identify()
	waiting := journal.Waiting{Time: time.Now(), Scope: e.Scope, Kind: e.Kind, Markdown: e.Markdown()}
	return s.Project.Journal.Waiting(e.ID.String() + e.Comment.Get(entry.Call)).Set(waiting)
}

// AllWaiting returns the entries that wait, oldest first.
func (s *Store) AllWaiting() (all []*Waiting) {
	for _, log := range s.Project.Journal.AllWaiting() {
		r, _ := log.Last()
		f := memory.Carry("the journal", r.Scope, r.Markdown)
		f.Role = r.Kind
		if doc := f.Parse(r.Markdown); len(doc.Entries) > 0 {
			_, known := s.Memory.Agent(r.Scope)
			all = append(all, &Waiting{doc.Entries[0], !known && r.Scope != "", r, log})
		}
	}
	slices.SortStableFunc(all, func(a, b *Waiting) int { return a.record.Time.Compare(b.record.Time) })
	return all
}

// Flush writes the waiting entries whose files can now take them.
func (s *Store) Flush() {
	defer s.OutsideSession()()
	for _, w := range s.AllWaiting() {
		if scope, _ := s.Memory.Agent(w.Scope); !w.UnknownAgent {
			if err := s.Deliver(w, scope); err != nil {
				s.Project.Fault(err)
				return
			}
		}
	}
}

// Deliver writes a waiting entry into a scope.
func (s *Store) Deliver(w *Waiting, scope string) error {
	f := s.Memory.Home(scope, w.Kind)
	if w.Kind == entry.Decision {
		f = s.Memory.Live(scope, memory.DecisionLog)
	}
	_, err := s.Add(f, Header(w.Kind), &w.Entry)
	if err == nil {
		w.log.Remove()
	}
	return err
}
