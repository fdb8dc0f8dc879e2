package store

import (
	"os"

	"heed/internal/effect"
	"heed/internal/journal"
	"heed/pkg/memory/entry"
)

func (s *Store) logGuard(e effect.LogGuard) {
	p := s.Project
	act := journal.GuardAct{Time: p.Now, ID: e.ID, Outcome: e.Outcome, Tool: e.Tool, Guards: e.Guards}
	act.Session, act.Agent = p.Session, p.Scope()
	_ = p.Journal.GuardActs(p.Now).Append(act) // the guard acts whether or not it can be counted
}

func (s *Store) addMarks(marks []string) error {
	if err := s.Project.Journal.AddGuardMarks(s.Project.Session, marks); err != nil {
		return journal.Unwritable("cannot record which calls have run, so guards with needs may be wrong", err)
	}
	return nil
}

// Allow lets one call through a correction's guards: one of that session's or,
// with no session, of any.
func (s *Store) Allow(id entry.ID, session string) error {
	allowance := journal.Allowance{Time: s.Project.Now, Session: session}
	if err := s.Project.Journal.Allowance(id).Set(allowance); err != nil {
		return journal.Unwritable("cannot record that a call is allowed", err)
	}
	return nil
}

// UseAllowance spends one, and reports false if it was spent already.
func (s *Store) UseAllowance(id entry.ID) bool {
	return os.Remove(s.Project.Journal.Allowance(id).Path) == nil
}
