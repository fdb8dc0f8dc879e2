package engine

import (
	"slices"
	"strings"

	"heed/internal/journal"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// guardStop holds the agent back once in a turn. If it then ends the turn with
// a guard still applying, the person is told instead, so nothing can loop.
func (s *step) guardStop() {
	if s.event.Subagent != "" {
		return
	}
	x := s.in.Memory.CorrectionsIndex()
	defer x.Close()
	s.takeCall()
	s.subject.Call = guard.StopCall(s.event.Final())
	done := s.context().Guards
	fired, allowed := s.splitAllowed(s.judge(x).where(func(f firing) bool {
		spent := slices.Contains(done.HeldBack, f.ID) && !slices.Contains(done.HeldBackNow, f.ID)
		return f.action == entry.Block || !spent
	}))
	s.useAllowances(allowed)
	if len(fired) > 0 && len(done.HeldBackNow) == 0 && !s.event.Continued && !s.in.CannotRecord {
		s.holdBack(fired)
		return
	}
	s.out.Record.Guarded.TurnOver = len(done.HeldBackNow) > 0
	s.log(fired, journal.Unheeded)
	for _, f := range fired {
		notice := "the turn ended against a correction: " + inject.Title(f.Entry)
		if len(f.reasons) > 0 {
			notice += " (" + strings.Join(f.reasons, " ") + ")"
		}
		s.out.Notices = append(s.out.Notices, notice)
	}
}

func (s *step) holdBack(fired firings) {
	s.noteStopped(fired, journal.HeldBack)
	for _, f := range fired {
		s.out.Record.Guarded.HeldBack = append(s.out.Record.Guarded.HeldBack, f.ID)
	}
	s.out.NeedsRecord = true
	request := "Before this turn ends, a correction in this project's memory applies:\n" + s.quote(fired) +
		"Do that now, or tell the user why it does not apply."
	s.out.Reply.Continue = strings.TrimSpace(request + "\n" + s.out.Reply.Continue)
}

// startTurn arms the Stop guards again after a turn that was interrupted. Some
// clients send a guard's own request back as a prompt, which is not the person's.
func (s *step) startTurn() {
	if s.event.Kind == event.Prompt && s.event.Author == event.Person {
		s.out.Record.Guarded.TurnOver = len(s.context().Guards.HeldBackNow) > 0
	}
}
