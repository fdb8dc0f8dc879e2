package engine

import (
	"errors"

	"heed/internal/effect"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory"
)

// hearPrompt looks for a rule in the prompt, and returns what to tell the agent.
func (s *step) hearPrompt() (advice string) {
	if s.event.Author != event.Person {
		return ""
	}
	if rule, ok := capture.Explicit(s.event.Prompt); ok {
		return s.remember(rule)
	}
	if sentence, ok := capture.SoundsLasting(s.event.Prompt); ok {
		return s.nudge("This prompt", sentence)
	}
	return ""
}

// hearRefusals looks for rules in what the person typed when refusing calls.
func (s *step) hearRefusals() {
	for _, said := range s.event.Refusals {
		if rule, ok := capture.Explicit(said); ok {
			s.remember(rule)
		} else if !search.NewQuery(said, 0).Empty() {
			s.out.Reply.Context = inject.Fenced(s.nudge("The user's reply to that call", said))
		}
	}
}

// remember saves a rule as the person's, and returns what to tell the agent.
func (s *step) remember(rule string) (advice string) {
	text, err := memory.EntryText(rule)
	if err != nil {
		s.fault(errors.New("the correction was not saved: " + err.Error()))
		return ""
	}
	s.do(effect.Remember{Text: text})
	if warning := s.in.Memory.UnknownAgent(); warning != nil {
		s.fault(warning)
		return ""
	}
	return "The correction in this prompt is saved already.\n"
}

// nudge keeps a candidate for review, and returns the two lines that ask the
// agent to word it. Patterns alone are mostly wrong, so they never write memory.
func (s *step) nudge(source, said string) string {
	s.do(effect.QueueCandidate{Text: plain.Clip(memory.SafeLine(said), 400)})
	return source + " may state a lasting rule. If it should hold in later sessions, word it as one sentence and " +
		"save it: `" + s.in.Program + " correct 'RULE'`.\nWhere a tool call could break it, add a guard, such as " +
		"`--block 'Bash(npm *)'` or `--before 'Edit(migrations/**)'`.\n"
}
