// Package engine decides what heed does at each event. It does no input or
// output of its own: what it needs comes in an [Input], and what it wants done
// goes out in an [Outcome].
//
// A caller applies the effects of [Prepare], calls [Handle], saves the record,
// applies the other effects, and tells the person what [Untold] leaves.
package engine

import (
	"time"

	"heed/internal/config"
	"heed/internal/effect"
	"heed/internal/session"
	"heed/internal/view"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// An Input is all that the engine goes by. The functions are called only where
// an event needs them, since most events need none.
type Input struct {
	Event *event.Event
	Now   time.Time
	// Program is the name by which the agent runs heed.
	Program string
	Config  *config.Config
	Memory  *view.View
	Session func() *session.State
	// Notes returns those that wait for the agent.
	Notes func() []inject.Note
	// ReviewOverdue is given the briefing, which has seen some of the findings.
	ReviewOverdue func(*view.Briefed) bool
	// CannotRecord says that the session's record will not be saved.
	CannotRecord bool
	// Visited leads from the launch folder to the memory's repository, if that is
	// not the session's own but one that its calls act in.
	Visited string
}

// An Outcome is what the engine wants done.
type Outcome struct {
	Reply   event.Reply
	Record  session.Record
	Effects []effect.Effect
	// NeedsRecord is set if the reply holds the agent back, and would do so for
	// ever unless the record is saved. If that fails, handle the event again
	// with CannotRecord set.
	NeedsRecord bool
	// Receipt, Notices and Faults are for the person. The receipt has only counts and an agent's name.
	Receipt string
	Notices []string
	Faults  []error
	// Injection is the account of the entries in the reply, if it has any.
	Injection *inject.Injection
}

// A step is the handling of one event.
type step struct {
	in    Input
	event *event.Event
	out   Outcome
	// subject is the event's call as guards see it. It keeps the parsed script.
	subject *guard.Subject
}

// Prepare returns what must be done before the memory is read for an event.
func Prepare(in Input) []effect.Effect {
	if in.Visited != "" {
		return nil
	}
	s := &step{in: in, event: in.Event}
	s.settleFirst()
	switch s.event.Kind {
	case event.Start:
		s.do(effect.Export{})
		s.do(effect.SetUpMerging{})
		if in.Config.AutoCommit == config.Push && s.event.Source != event.Compact {
			s.do(effect.TakeIn{})
		}
		if in.Config.DailyLog && s.event.Source != event.Compact {
			s.do(effect.LogAbandoned{})
		}
		if in.Config.CoreLimit > 0 {
			s.do(effect.NoteCore{AtStart: true})
		}
	case event.Stop:
		if s.keepsCore() {
			s.do(effect.NoteCore{})
		}
	}
	return s.out.Effects
}

// Handle decides what to do at an event.
func Handle(in Input) *Outcome {
	s := &step{in: in, event: in.Event}
	s.out.Record.Subagent = s.event.Subagent
	if in.Visited != "" {
		s.visit()
		return &s.out
	}
	switch s.event.Kind {
	case event.Start:
		s.start()
	case event.Prompt:
		s.prompt()
	case event.SubagentStart:
		s.subagentStart()
	case event.BeforeCall:
		s.beforeCall()
	case event.AfterCall:
		s.afterCall()
	case event.AfterBatch:
		s.release()
		s.takeBackRefused()
		s.hearRefusals()
		s.noteCall()
		s.hearAllowances()
	case event.Stop:
		s.stop()
	case event.End:
		s.end()
	}
	return &s.out
}

// Lines returns the effects that save what an event itself says: a correction
// or a decision. It reads no memory, so it is quick when [Handle] is not.
func Lines(in Input) []effect.Effect {
	s := &step{in: in, event: in.Event}
	switch s.event.Kind {
	case event.Prompt:
		s.hearPrompt()
	case event.AfterBatch:
		s.hearRefusals()
	case event.Stop:
		s.captureMessage()
	}
	return s.out.Effects
}

func (s *step) start() {
	s.fault(s.in.Memory.UnknownAgent())
	s.noteFileFaults()
	if s.event.Subagent == "" {
		s.out.Record.Started = &session.Start{Agent: s.in.Memory.Name(), Source: s.event.Source}
	}
	if s.event.Source == event.Resume && s.context().Informed != "" {
		s.resume()
	} else {
		s.brief()
	}
	s.do(effect.Clean{})
}

func (s *step) prompt() {
	if s.event.Author == event.Client {
		return
	}
	advice := s.hearAllowances() + s.hearPrompt()
	s.noteFileFaults()
	s.release()
	s.startTurn()
	s.recall(advice)
}

func (s *step) beforeCall() {
	s.takeCall()
	corrections := s.in.Memory.CorrectionsIndex()
	defer corrections.Close()
	s.checkWrites()
	if s.out.Reply.Deny == "" {
		s.applyGuards(corrections)
	}
	if s.out.Reply.Deny != "" {
		return
	}
	s.beforeGit()
	s.noteTask()
	s.notePlan()
	s.claimCommands()
	s.remind(corrections)
}

func (s *step) afterCall() {
	s.takeCall()
	s.addToHistory()
	s.afterGit()
	s.followWrites()
	if len(s.out.Record.Corrected)+len(s.ownCommands()) > 0 {
		s.announceCorrections()
	}
	s.adviseOnNote()
	s.hearAnswers()
	decided := s.captureCall()
	if s.in.Config.DailyLog || s.in.Config.CoreLimit > 0 {
		s.noteWork(decided)
	}
}

func (s *step) stop() {
	s.captureMessage()
	s.release()
	s.announceCorrections()
	s.logTurn()
	s.keepCore()
	s.guardStop()
}

func (s *step) end() {
	s.captureClearedPlan()
	s.logTurn()
	s.do(effect.Settle{Abandon: s.conversation()})
	if mode := s.in.Config.AutoCommit; mode == config.Commit || mode == config.Push {
		s.do(effect.Commit{Push: mode == config.Push})
	}
	s.do(effect.Clean{}, effect.CacheFindingCount{})
}

func (s *step) do(effects ...effect.Effect) { s.out.Effects = append(s.out.Effects, effects...) }

func (s *step) fault(err error) {
	if err != nil {
		s.out.Faults = append(s.out.Faults, err)
	}
}

func (s *step) noteFileFaults() { s.out.Faults = append(s.out.Faults, s.in.Memory.Index().Faults()...) }

func (s *step) today() entry.Date { return entry.DateOf(s.in.Now) }

// context returns what the event's own conversation holds.
func (s *step) context() *session.Context { return s.in.Session().Context(s.event.Subagent) }
