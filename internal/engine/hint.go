package engine

import (
	"errors"
	"strings"

	"heed/internal/effect"
	"heed/internal/search"
	"heed/internal/session"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory"
)

// hearPrompt looks for a correction in the prompt, and returns what to tell the agent.
func (s *step) hearPrompt() (advice string) {
	s.capturePlanPrompt()
	if s.event.Author != event.Person {
		return ""
	}
	// A message typed while the agent works has the id of the turn under way.
	midTurn := s.event.Turn != "" && s.event.Turn == s.dialogue().Turn
	s.changeDialogue(func(d *session.Dialogue) { d.Turn, d.Plan = s.event.Turn, "" })
	return s.hear(s.event.Prompt, midTurn)
}

// hearRefusals looks for corrections in what the person typed when refusing calls.
func (s *step) hearRefusals() {
	s.changeDialogue(func(d *session.Dialogue) { d.Plan = "" })
	advice := ""
	for _, said := range s.event.Refusals {
		advice = longer(advice, s.hear(said, true))
	}
	s.advise(advice)
}

// hearAnswers looks for corrections in what the person typed to answer a question.
func (s *step) hearAnswers() {
	advice := ""
	for _, answer := range s.event.Call.Result.Answers {
		if answer.Typed {
			advice = longer(advice, s.hear(answer.Text, false))
		}
	}
	s.advise(advice)
}

// longer returns the longer of two hints, which is the one that says how to save well.
func longer(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}

// hear saves the rules that the person asks to have remembered, or else returns
// any hint. What interrupts the agent needs no cue to get one.
func (s *step) hear(said string, interrupts bool) (advice string) {
	if rules, personal := capture.Remembered(said); len(rules) > 0 {
		return s.remember(rules, personal)
	}
	saysSomething := interrupts && !strings.HasPrefix(said, "/") && !search.NewQuery(said, 0).Empty()
	if !saysSomething && !capture.MayCorrect(said) {
		return ""
	}
	return "If the user's message corrects you in a way that should hold in later sessions, save it: `" +
		s.in.Program + " correct 'RULE'`.\n" + s.guide()
}

// guide says how to save well, once in a session.
func (s *step) guide() string {
	if s.dialogue().Guided {
		return ""
	}
	s.changeDialogue(func(d *session.Dialogue) { d.Guided = true })
	return "If a tool call could break it, add a guard: `--block 'Bash(npm *)'`, or `--ask` or `--before` to be " +
		"milder (see --help). Save a fact with `" + s.in.Program + " learn`. `--personal` keeps either from the team.\n"
}

// remember saves rules as the person's, and returns what to tell the agent.
func (s *step) remember(rules []string, personal bool) (advice string) {
	// A pasted list of any length would outlast the hook's time.
	const most = 30
	if len(rules) > most {
		s.fault(errors.New("the corrections were not saved: a list may have up to 30; put more into the file"))
		return ""
	}
	advice = "The correction in this prompt is saved already.\n"
	for _, rule := range rules {
		text, err := memory.EntryText(rule)
		if err != nil {
			s.fault(errors.New("the correction was not saved: " + err.Error()))
			advice = ""
			continue
		}
		s.do(effect.Remember{Text: text, Personal: personal})
	}
	if warning := s.in.Memory.UnknownAgent(); warning != nil && !personal {
		s.fault(warning)
		return ""
	}
	return advice
}

// adviseOnNote tells the model, once in a session, that a correction which it
// has put into the client's own notes can be enforced.
func (s *step) adviseOnNote() {
	if !s.event.Call.Succeeded() || !s.wroteFeedback() || s.dialogue().NoteAdvised {
		return
	}
	s.changeDialogue(func(d *session.Dialogue) { d.NoteAdvised = true })
	s.advise("That note only reminds. If a tool call could break its rule, a guard would enforce it. If the user " +
		"agrees, save one: `" + s.in.Program + " correct 'RULE' --block 'Bash(npm *)'`. It goes into the project's " +
		"memory, unless you add `--personal`.\n")
}

func (s *step) wroteFeedback() bool {
	for _, f := range s.event.Call.Files {
		if s.in.Memory.IsFeedbackNote(s.subject.Abs(f.Path), f.Text) {
			return true
		}
	}
	if script := s.event.Call.Command; strings.Contains(script, ".md") && strings.Contains(script, "feedback") {
		for _, c := range s.subject.Script() {
			for _, output := range c.Outputs {
				if s.in.Memory.IsFeedbackNote(s.subject.Abs(output), c.Stdin) {
					return true
				}
			}
		}
	}
	return false
}

func (s *step) advise(advice string) {
	if advice != "" {
		s.out.Reply.Context = strings.TrimPrefix(s.out.Reply.Context+"\n"+inject.Fenced(advice), "\n")
	}
}

// dialogue returns the session's dialogue, with any change that this event has made.
func (s *step) dialogue() session.Dialogue {
	if changed := s.out.Record.Dialogue; changed != nil {
		return *changed
	}
	return s.in.Session().Dialogue
}

func (s *step) changeDialogue(change func(*session.Dialogue)) {
	d := s.dialogue()
	change(&d)
	if d != s.dialogue() {
		s.out.Record.Dialogue = &d
	}
}
