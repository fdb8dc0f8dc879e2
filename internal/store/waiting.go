package store

import (
	"slices"
	"time"

	"heed/internal/effect"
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

// addOrWait adds a decision. A sandbox closes the main checkout, where the live
// log is, to a command in a worktree. The decision then waits for the next event.
func (s *Store) addOrWait(log *memory.File, e *entry.Entry) (added bool, err error) {
	added, err = s.Add(log, Header(entry.Decision), e)
	if unwritable(err) && s.Project.Journal.Spill != "" && s.Memory.Checkout.Linked() && s.SetAside(e) == nil {
		return true, nil
	}
	return added, err
}

// Postpone sets aside the lines that effects would write, when there is no time left for that.
func (s *Store) Postpone(effects []effect.Effect) (postponed int) {
	var entries []*entry.Entry
	for _, e := range effects {
		switch e := e.(type) {
		case effect.LogDecisions:
			entries = append(entries, s.decisionsOf(e)...)
		case effect.Remember:
			if !e.Personal {
				entries = append(entries, s.personsCorrection(e.Text))
			} else if s.remember(e) == nil { // what waits goes into the project, so this one cannot
				postponed++
			}
		}
	}
	for _, e := range entries {
		if s.SetAside(e) == nil {
			postponed++
		}
	}
	return postponed
}

// AllWaiting returns the entries that wait, oldest first.
func (s *Store) AllWaiting() (all []*Waiting) {
	for _, log := range s.Project.Journal.AllWaiting() {
		if w, ok := s.waitingIn(log); ok {
			all = append(all, w)
		}
	}
	slices.SortStableFunc(all, func(a, b *Waiting) int { return a.record.Time.Compare(b.record.Time) })
	return all
}

func (s *Store) waitingIn(log journal.Log[journal.Waiting]) (w *Waiting, ok bool) {
	r, _ := log.Last()
	f := memory.Carry("the journal", r.Scope, r.Markdown)
	f.Role = r.Kind
	doc := f.Parse(r.Markdown)
	if len(doc.Entries) == 0 {
		return nil, false
	}
	_, known := s.Memory.Agent(r.Scope)
	return &Waiting{doc.Entries[0], !known && r.Scope != "", r, log}, true
}

// Flush writes the waiting entries whose files can now take them.
func (s *Store) Flush() {
	defer s.OutsideSession()()
	for _, w := range s.AllWaiting() {
		if scope, _ := s.Memory.Agent(w.Scope); !w.UnknownAgent {
			if err := s.Deliver(w, scope); err != nil {
				if !unwritable(err) || s.Project.Journal.Spill == "" { // a sandbox leaves it to the next event
					s.Project.Fault(err)
				}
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
