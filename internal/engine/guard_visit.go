package engine

import (
	"heed/pkg/event"
	"heed/pkg/inject"
)

// visit handles an event for a repository below the session's own folder. Only
// its guards count there: the session is not briefed from it, and logs nothing.
func (s *step) visit() {
	switch s.event.Kind {
	case event.Start:
		s.out.Record.Emptied = s.event.Source == event.Compact
	case event.BeforeCall:
		x := s.in.Memory.CorrectionsIndex()
		defer x.Close()
		s.takeCall()
		s.applyGuards(x)
	case event.AfterCall:
		s.takeCall()
		s.addToHistory()
	case event.Prompt, event.AfterBatch:
		s.release()
		s.takeBackRefused()
		s.startTurn()
		if advice := s.hearAllowances(); advice != "" {
			s.out.Reply.Context = inject.Fenced(advice)
		}
	case event.Stop:
		s.release()
		s.guardStop()
	}
}
