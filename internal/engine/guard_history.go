package engine

import (
	"slices"

	"heed/internal/effect"
	"heed/internal/index"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// addToHistory adds a call that has run to the history that says what is owed.
func (s *step) addToHistory(subject *guard.Subject) {
	x := s.in.Memory.CorrectionsAfterCall()
	defer x.Close()
	s.markCall(x, subject)
	if paths := guard.EditedBy(subject); len(paths) > 0 {
		s.do(effect.LogEdits{Paths: paths})
	}
}

func (s *step) markCall(x *index.Index, subject *guard.Subject) {
	guards := guardsOf(x)
	marks := guard.Marks(guards, subject)
	if len(marks) == 0 {
		return
	}
	// Most calls change nothing, as one more edit when a check is owed already.
	if history := s.history(guards, subject); !slices.Equal(history, history.With(marks)) {
		s.do(effect.AddMarks{Marks: marks})
	}
}

// history returns the session's, with the edits from before a guard was saved.
func (s *step) history(guards []entry.Guard, subject *guard.Subject) guard.History {
	history := s.in.Memory.GuardHistory()
	missed := guard.MissedMarks(guards, history, subject, s.in.Memory.EditedFiles)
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
