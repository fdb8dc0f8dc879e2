package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"heed/internal/disk"
	"heed/internal/effect"
	"heed/internal/engine"
	"heed/internal/journal"
	"heed/internal/merge"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/review"
	"heed/internal/store"
	"heed/internal/upgrade"
	"heed/internal/view"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A hook carries one event through the engine and the store.
type hook struct {
	project *project.Project
	store   *store.Store
	input   engine.Input
	// inbox is opened, and so locked, only if the engine asks for notes.
	inbox *store.Inbox
	// unapplied has the effects that are left, once the engine has decided. The watchdog reads it.
	unapplied atomic.Pointer[[]effect.Effect]
}

func open(e *event.Event, o project.Options) (*hook, error) {
	o.Session, o.Subagent, o.AgentType, o.Process, o.By = e.Session, e.Subagent, e.AgentType, e.Process, entry.Agent
	o.Launch, o.Cwd = e.Launch, workingDir(e)
	o.GitPatience = time.Second // so that the guards in the files still have their turn
	o.Starting = e.Kind == event.Start
	p, err := project.Open(o)
	if err != nil {
		return nil, err
	}
	h := &hook{project: p, store: store.ForHook(p)}
	h.input = engine.Input{
		Event: e, Now: p.Now, Program: p.Program, Config: &p.Config,
		Memory: h.store.View, Session: p.Log.State, Notes: h.notes,
		ReviewOverdue: func(b *view.Briefed) bool { return review.Overdue(p, b) },
	}
	return h, nil
}

// workingDir returns the event's, unless this machine has no such folder.
func workingDir(e *event.Event) string {
	exists := func(dir string) bool { return disk.StampAt(dir) != (disk.Stamp{}) }
	if filepath.IsAbs(e.Cwd) && exists(e.Cwd) {
		return e.Cwd
	}
	here, _ := os.Getwd()
	if dir := disk.Resolve(here, e.Cwd); exists(dir) {
		return dir
	}
	return cmp.Or(e.Launch, here)
}

func (h *hook) notes() []inject.Note {
	if h.inbox == nil {
		h.inbox = h.store.OpenInbox()
	}
	return h.inbox.Notes
}

// closeInbox removes the notes that a reply has delivered, if any.
func (h *hook) closeInbox(delivered *inject.Injection) {
	switch {
	case h.inbox == nil:
	case delivered == nil:
		h.inbox.Close(nil)
	default:
		h.inbox.Close(delivered.Notes)
	}
}

// answer handles the event for real. extend is called before work that takes long.
func (h *hook) answer(extend func(time.Duration)) *engine.Outcome {
	upgrade.Run(h.store)
	failures := h.apply(engine.Prepare(h.input), &event.Reply{}, extend)
	h.input.CannotRecord = h.project.Session == ""
	out := engine.Handle(h.input)
	h.unapplied.Store(new(out.Effects))
	if err := h.store.Record(out.Record); err != nil {
		if h.input.Event.Kind == event.Start {
			failures = append(failures, journal.Unwritable("cannot keep the journal, so recall may repeat itself", err))
		}
		if out.NeedsRecord {
			h.input.CannotRecord = true
			out = engine.Handle(h.input)
		}
	}
	failures = append(h.apply(out.Effects, &out.Reply, extend), failures...)
	out.Reply.Message = h.tell(out, failures)
	return out
}

// apply carries out effects, and returns the errors of those that failed.
func (h *hook) apply(effects []effect.Effect, reply *event.Reply, extend func(time.Duration)) (failures []error) {
	for i, e := range effects {
		var forAgent string
		var err error
		switch e := e.(type) {
		case effect.Export:
			h.project.Fault(exportEnvironment(h.project))
		case effect.Commit:
			err = h.commit(e, extend)
		case effect.SetUpMerging:
			merge.RegisterIfWanted(h.project.Memory)
		case effect.TakeIn:
			h.takeIn(extend)
		case effect.UseAllowance:
			if !h.store.UseAllowance(e.ID) {
				reply.Deny = e.Otherwise
			}
		case effect.CacheFindingCount:
			review.CacheFindingCount(h.store)
		default:
			forAgent, err = h.store.Apply(e)
		}
		if h.unapplied.Load() != nil {
			h.unapplied.Store(new(effects[i+1:]))
		}
		if forAgent != "" {
			reply.Context = strings.TrimPrefix(reply.Context+"\n"+inject.Fenced(forAgent), "\n")
		}
		if err != nil {
			failures = append(failures, err)
		}
	}
	return failures
}

// tell returns the line for the person, and leaves its faults in the journal for doctor.
func (h *hook) tell(out *engine.Outcome, failures []error) string {
	p, kind := h.project, h.input.Event.Kind
	faults, told := engine.Untold(h.input, slices.Concat(failures, p.Faults, out.Faults))
	// With no journal nothing can be told just once, so a lasting fault is told only at the start.
	if p.Log.Add(told) != nil && kind != event.Start {
		faults = failures
	}
	for _, err := range faults {
		logFault(p.Journal, err)
	}
	notices := slices.Concat(out.Notices, h.store.Notices)
	untold := p.Journal.Mark("untold")
	if kind == event.Start {
		if left, found := untold.Last(); found {
			notices = append(notices, "when the last session ended: "+left.Text)
			untold.Remove()
		}
	}
	line := engine.Message(p.Program, out.Receipt, notices, faults)
	if line == "" {
		return ""
	}
	if kind == event.End { // nobody is there to read it
		_ = untold.Set(journal.Mark{Time: p.Now, Text: line})
	}
	return p.Program + ": " + line
}

func logFault(j journal.Journal, err error) {
	fault := journal.Fault{Time: time.Now(), Text: engine.FaultLine(err), Hint: memory.SafeLine(problem.Hint(err))}
	_ = j.Faults().Append(fault) // the person is told all the same
}
