package engine

import (
	"cmp"
	"slices"
	"sync"

	"heed/internal/effect"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/session"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// A firing is a correction with a guard that applies.
type firing struct {
	*entry.Entry
	action entry.Action
	// reasons say how the guard's conditions hold.
	reasons []string
	// owes is set if a needed call would satisfy it.
	owes bool
}

type firings []firing

func (fs firings) where(keep func(firing) bool) firings {
	return slices.DeleteFunc(slices.Clone(fs), func(f firing) bool { return !keep(f) })
}

func (fs firings) with(action entry.Action) firings {
	return fs.where(func(f firing) bool { return f.action == action })
}

// judge returns the corrections whose guards apply, once for each action.
func (s *step) judge(x *index.Index) (found firings) {
	history := sync.OnceValue(func() guard.History { return s.history(guardsOf(x)) })
	for _, g := range x.Guards() {
		verdict := guard.Judge(g.Guard, s.subject, nil)
		if verdict.Matched != "" && len(g.Values(entry.Needs)) > 0 { // only now is the history worth reading
			verdict = guard.Judge(g.Guard, s.subject, history())
		}
		if !verdict.Applies {
			continue
		}
		if meta := x.Meta(g.Entry); meta.Expired(s.today()) {
			continue
		}
		f := firing{x.Entry(g.Entry), g.Action, verdict.Reasons, verdict.Owes}
		at := slices.IndexFunc(found, func(other firing) bool { return other.ID == f.ID && other.action == f.action })
		if at < 0 {
			found = append(found, f)
		} else {
			found[at].reasons = slices.Compact(append(found[at].reasons, f.reasons...))
		}
	}
	return found
}

// applyGuards does to a call what the strongest guard that applies asks for.
func (s *step) applyGuards(x *index.Index) {
	s.out.Faults = append(s.out.Faults, x.Faults()...)
	if s.refuseOwnAllowance() {
		return
	}
	lifted, allowedToLift := s.splitAllowed(s.liftedBy(x))
	fired, allowed := s.splitAllowed(s.judge(x))
	asking := fired.with(entry.Ask)
	switch blocking := fired.with(entry.Block); {
	case len(lifted) > 0:
		s.refuseLifting(lifted)
	case len(blocking) > 0:
		s.deny(blocking, journal.Denied, s.blockedText(blocking))
	case len(asking) > 0 && !s.event.CanAsk:
		s.deny(asking, journal.Denied, s.unaskedText(asking))
	default:
		s.pause(fired.with(entry.Before))
	}
	if s.out.Reply.Deny != "" {
		return
	}
	s.useAllowances(append(allowed, allowedToLift...))
	if len(asking) > 0 {
		s.log(asking, journal.Asked)
		s.out.Reply.Ask = "A correction in this project's memory asks for your approval:\n" + s.quote(asking)
	}
	s.showWithCall(fired)
	if s.event.EndsUnseen {
		s.addMarks(x, guard.Presumed(guard.Marks(guardsOf(x), s.subject), s.callKey()))
	}
}

func (s *step) pause(pausing firings) {
	pausing = pausing.where(func(f firing) bool { return s.hold(f.ID.String()) })
	if len(pausing) > 0 {
		s.deny(pausing, journal.Paused, "Paused once, so that this correction is read first:\n"+s.quote(pausing)+
			"Once it is heeded, the call may be retried and will go through.")
	}
}

// showWithCall gives the reminders that the context has not had. A pause that
// cannot be recorded would never end, so it becomes one too.
func (s *step) showWithCall(fired firings) {
	shown := fired.where(func(f firing) bool {
		return f.action == entry.Remind && !slices.Contains(s.context().Guards.Reminded, f.ID) ||
			f.action == entry.Before && s.in.CannotRecord
	})
	if len(shown) == 0 {
		return
	}
	s.log(shown, journal.Reminded)
	for _, f := range shown {
		s.out.Record.Guarded.Reminded = append(s.out.Record.Guarded.Reminded, f.ID)
		s.out.Record.Shown = append(s.out.Record.Shown, session.EntryOf(f.Entry))
	}
	s.out.Reply.Context = inject.Fenced("This correction applies to the call:\n" + s.quote(shown))
}

func (s *step) deny(fired firings, outcome journal.Outcome, reason string) {
	s.noteStopped(fired, outcome)
	s.out.Reply.Deny = reason
}

// noteStopped records that corrections kept the agent from going on. That
// confirms each of them, once in a session.
func (s *step) noteStopped(fired firings, outcome journal.Outcome) {
	s.log(fired, outcome)
	for _, f := range fired {
		if !slices.Contains(s.in.Session().Fired, f.ID) {
			s.do(effect.CountFiring{ID: f.ID})
		}
		s.out.Record.Stopped = append(s.out.Record.Stopped, session.EntryOf(f.Entry))
	}
	s.out.Record.Tool = s.toolName()
}

func (s *step) log(fired firings, outcome journal.Outcome) {
	for _, f := range fired {
		s.do(effect.LogGuard{ID: f.ID, Outcome: outcome, Tool: s.toolName(), Guards: journal.GuardsKey(f.Entry)})
	}
}

func (s *step) toolName() string {
	return plain.Clip(plain.Line(cmp.Or(s.event.Call.Tool, guard.Stop)), 80)
}

// takeCall sets the subject, which only the events with a call or a guard need.
func (s *step) takeCall() {
	s.subject = s.in.Memory.Subject(s.event)
	s.subject.Program, s.subject.InsideOnly = s.in.Program, s.in.Visited != ""
}
