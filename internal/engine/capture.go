package engine

import (
	"heed/internal/disk"
	"heed/internal/effect"
	"heed/pkg/capture"
	"heed/pkg/guard"
)

// captureCall logs the decisions of a finished call, and reports whether it made any.
func (s *step) captureCall(subject *guard.Subject) (decided bool) {
	decisions, err := capture.FromCall(s.in.Memory.CaptureContext(subject))
	s.fault(err)
	s.logDecisions(decisions)
	return len(decisions) > 0
}

// captureMessage logs the decisions that the agent's final message states.
func (s *step) captureMessage() { s.logDecisions(capture.FromMessage(s.event.FinalMessage)) }

func (s *step) logDecisions(decisions []capture.Decision) {
	if len(decisions) > 0 {
		call := (disk.Key(s.event.Call.ID, string(s.event.Call.Input)) + "0000000")[:8]
		s.fault(s.in.Memory.UnknownAgent())
		s.do(effect.LogDecisions{Decisions: decisions, Call: call})
	}
}
