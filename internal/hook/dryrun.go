package hook

import (
	"slices"

	"heed/internal/engine"
	"heed/internal/project"
	"heed/internal/store"
	"heed/pkg/event"
)

// A DryRun is what the hook would do.
type DryRun struct {
	*engine.Outcome
	// Additions are what its effects would add to the memory.
	Additions []store.Addition
	// Budget is the limit that the injection was fitted to.
	Budget int
}

// Try handles an event and applies none of its effects.
func Try(e *event.Event, o project.Options) (*DryRun, error) {
	h, err := open(e, o)
	if err != nil {
		return nil, err
	}
	defer h.project.Close()
	defer h.closeInbox(nil)
	h.store.View.DryRun = true
	run, budget := &DryRun{Outcome: engine.Handle(h.input)}, h.project.Config.Budget
	run.Faults = slices.Concat(h.project.Faults, run.Faults)
	untold, _ := engine.Untold(h.input, run.Faults)
	if line := engine.Message(o.Program, run.Receipt, run.Notices, untold); line != "" {
		run.Reply.Message = o.Program + ": " + line
	}
	for _, e := range run.Effects {
		run.Additions = append(run.Additions, h.store.Preview(e)...)
	}
	switch e.Kind {
	case event.Start:
		run.Budget = budget.Start
	case event.SubagentStart:
		run.Budget = budget.For(e.AgentType)
	default:
		run.Budget = budget.Prompt
	}
	return run, nil
}
