package engine

import (
	"cmp"
	"slices"

	"heed/internal/disk"
	"heed/internal/effect"
	"heed/internal/index"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// addToHistory adds a call that has run to the history that says what is owed.
func (s *step) addToHistory() {
	x := s.in.Memory.CorrectionsAfterCall()
	defer x.Close()
	s.addMarks(x, guard.Marks(guardsOf(x), s.subject))
	if s.event.EndsUnseen && s.event.Call.Result.Status == event.Failed {
		s.takeBack(s.callKey())
	}
	if paths := guard.EditedBy(s.subject); len(paths) > 0 {
		s.do(effect.LogEdits{Paths: paths})
	}
}

func (s *step) addMarks(x *index.Index, marks []string) {
	if len(marks) == 0 {
		return
	}
	// Most calls change nothing, as one more edit when a check is owed already.
	if history := s.history(guardsOf(x)); !slices.Equal(history, history.With(marks)) {
		s.do(effect.AddMarks{Marks: marks})
	}
}

// callKey is the same before and after a call, also in a client that gives calls no id.
func (s *step) callKey() string {
	return disk.Key(cmp.Or(s.event.Call.ID, s.event.Call.Tool+string(s.event.Call.Input)))
}

// takeBack undoes what a call was presumed to do, if anything.
func (s *step) takeBack(key string) {
	history, undone := s.in.Memory.GuardHistory(), []string{guard.Undone(key)}
	if !slices.Equal(history, history.With(undone)) {
		s.do(effect.AddMarks{Marks: undone})
	}
}

func (s *step) takeBackRefused() {
	for _, id := range s.event.Refused {
		s.takeBack(disk.Key(id))
	}
}

// history returns the session's, with the edits from before a guard was saved.
func (s *step) history(guards []entry.Guard) guard.History {
	history := s.in.Memory.GuardHistory()
	missed := guard.MissedMarks(guards, history, s.subject, s.in.Memory.EditedFiles)
	if len(missed) == 0 {
		return history
	}
	s.do(effect.AddMarks{Marks: missed})
	return history.With(missed)
}

func guardsOf(x *index.Index) (guards []entry.Guard) {
	for _, g := range x.Guards() {
		guards = append(guards, g.Guard)
	}
	return guards
}
