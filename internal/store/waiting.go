package store

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/journal"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Waiting entry is in the journal: its file could not be written, or its
// writer gave a name that no agent has. Its Scope is that name.
type Waiting struct {
	entry.Entry
	// Stranger is set while no agent has the name.
	Stranger bool
	record   journal.Record
	log      journal.Log
}

// SetAside keeps an entry until its scope can take it.
func (s *Store) SetAside(e *entry.Entry) error {
	e.Scope = s.Name()
	e.ID = e.Identify()
	if s.DryRun {
		s.Planned = append(s.Planned, Plan{"the journal, to wait", strings.TrimSpace(e.Markdown())})
	}
	return s.Journal.Waiting(e.ID.String() + e.Comment.Get(entry.Call)).Set(journal.NewRecord("waiting", e.Scope, e.Kind.String(), e.Markdown()))
}

// AllWaiting returns the entries that wait, oldest first.
func (s *Store) AllWaiting() (all []*Waiting) {
	for _, log := range s.Journal.AllWaiting() {
		r := log.Last()
		f := memory.Carry("the journal", r.Field(0), r.Field(2))
		f.Role, _ = entry.ParseKind(r.Field(1))
		if doc := f.Parse(r.Field(2)); len(doc.Entries) > 0 {
			_, known := s.Memory.Agent(r.Field(0))
			all = append(all, &Waiting{doc.Entries[0], !known && r.Field(0) != "", r, log})
		}
	}
	slices.SortStableFunc(all, func(a, b *Waiting) int { return cmp.Compare(a.record.Time.UnixNano(), b.record.Time.UnixNano()) })
	return all
}

// Flush writes the waiting entries whose files can now take them.
func (s *Store) Flush() {
	if s.DryRun {
		return
	}
	defer s.asNoSession()()
	for _, w := range s.AllWaiting() {
		if scope, _ := s.Memory.Agent(w.Scope); !w.Stranger {
			if err := s.Deliver(w, scope); err != nil {
				s.Fault(err)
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
