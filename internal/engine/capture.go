package engine

import (
	"heed/internal/disk"
	"heed/internal/effect"
	"heed/internal/session"
	"heed/pkg/capture"
	"heed/pkg/event"
)

// captureCall logs the decisions of a finished call, and reports whether it made any.
func (s *step) captureCall() (decided bool) {
	decisions, err := capture.FromCall(s.in.Memory.CaptureContext(s.subject))
	s.fault(err)
	s.logDecisions(decisions)
	return len(decisions) > 0
}

// captureMessage logs the decisions that the agent's final message states.
func (s *step) captureMessage() { s.logDecisions(capture.FromMessage(s.event.Final())) }

func (s *step) logDecisions(decisions []capture.Decision) {
	if len(decisions) > 0 {
		call := (disk.Key(s.event.Call.ID, string(s.event.Call.Input)) + "0000000")[:8]
		s.fault(s.in.Memory.UnknownAgent())
		s.do(effect.LogDecisions{Decisions: decisions, Call: call})
	}
}

// notePlan keeps a plan that is put to the person. If they approve it and clear
// the context, the call never ends: the session does.
func (s *step) notePlan() {
	if s.event.Call.Kind != event.Plan {
		return
	}
	for _, decision := range capture.FromPlan(s.event.Call.Text) {
		s.changeDialogue(func(d *session.Dialogue) { d.Plan, d.PlanTurn = decision.Text, s.event.Turn })
	}
}

// captureClearedPlan logs the plan that was waiting when the context was
// cleared. A person who refuses the plan and then clears does so in another turn.
func (s *step) captureClearedPlan() {
	if s.event.Source != event.Clear {
		return
	}
	if d := s.dialogue(); d.Plan != "" && d.PlanTurn == s.event.Turn {
		s.logDecisions([]capture.Decision{{Text: d.Plan}})
	}
}

// capturePlanPrompt logs an approved plan that opens a new session as its prompt.
func (s *step) capturePlanPrompt() {
	if s.event.Call.Kind == event.Plan {
		s.logDecisions(capture.FromPlan(s.event.Call.Text))
	}
}
