package engine

import (
	"slices"
	"strings"

	"heed/internal/search"
	"heed/internal/session"
	"heed/pkg/event"
)

// noteTask keeps the words of a subagent's task, which only the call that starts it carries.
func (s *step) noteTask() {
	const mostTerms = 48
	call := &s.event.Call
	if call.Kind == event.Subagent {
		terms := search.NewQuery(searchable(call.Text), 0).Terms()
		terms = slices.Sorted(slices.Values(terms[:min(len(terms), mostTerms)]))
		s.out.Record.Task = &session.Task{AgentType: call.Name, Call: call.ID, Terms: terms, Parent: s.event.Subagent}
	}
}

func (s *step) subagentStart() {
	tokens := s.in.Config.Budget.For(s.event.AgentType)
	if s.context().Informed != "" && s.event.Subagent != "" { // it is being continued, and has its briefing
		s.update(s.newUpdate(tokens))
		return
	}
	s.out.Record.Spawned = s.event.AgentType
	if tokens == 0 {
		return
	}
	b := s.in.Memory.Briefing("")
	b.Budget, b.Subagent, b.Place, b.Task = tokens, true, "", &search.Query{}
	// The events share no id, so the task is known only if one of its type is waiting.
	if tasks := s.in.Session().Waiting(s.event.AgentType); len(tasks) == 1 {
		b.Task.AddTerms(tasks[0].Terms, 1)
	}
	if s.event.LacksInstructions {
		b.Loaded = nil
	}
	// A subagent with a folder of its own is an agent in its own right, with decisions and notes.
	if scope := s.in.Memory.Scope(); scope != "" && strings.EqualFold(scope, s.event.AgentType) {
		b.Notes, b.Subagent = s.in.Notes(), false
	}
	s.inform()
	s.inject(s.in.Memory.Index(), s.in.Memory.Brief(b).Injection)
}
