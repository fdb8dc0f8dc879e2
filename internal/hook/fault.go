package hook

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync"

	"heed/internal/client/claude"
	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/workspace"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// progress is how far the hook has come, for a fault that ends it.
type progress struct {
	mutex  sync.Mutex
	late   string
	faults *journal.Log
}

func (p *progress) begin(w *workspace.Workspace, event string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.late, p.faults = event+" was not done", new(w.Journal.Faults())
}

// open finds the journal without an event, so that doctor hears of the fault.
func (p *progress) open(o workspace.Options) {
	o.Cwd, _ = os.Getwd()
	o.Launch = os.Getenv("CLAUDE_PROJECT_DIR")
	if w, err := workspace.Open(o); err == nil {
		p.begin(w, "")
	}
}

func (p *progress) timeout() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return problem.New("if the memory is very large, `heed status` builds its cache with no time limit", "gave up: %s in time", p.late)
}

// fault logs a fault, and returns its line for the person.
func (p *progress) fault(program string, err error) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.faults != nil {
		_ = p.faults.Append(faultRecord(err)) // the person is told all the same
	}
	return program + ": " + faultLine(err)
}

func faultLine(err error) string { return plain.Clip(memory.SafeLine(err.Error()), 400) }

func faultRecord(err error) journal.Record {
	return journal.NewRecord("fault", faultLine(err), memory.SafeLine(problem.Hint(err)))
}

// tell words the faults and notices as one line. failed is what stopped the
// event's own work. Each fault is told once in a session.
func (h *handler) tell(failed error) {
	if h.DryRun {
		h.Fault(failed)
	}
	// The line has room for one fault, which should be one that matters.
	faults := slices.Concat(slices.DeleteFunc(slices.Clone(h.Faults), problem.Minor), h.Faults)
	if failed != nil && !h.DryRun {
		faults = append([]error{failed}, faults...)
	}
	starting := h.event.Name == claude.SessionStart
	var untold []error
	var told []string
	if len(faults) > 0 && (!starting || h.event.Source == event.Resume || h.event.Source == event.Compact) {
		for r := range h.Log.Since("", journal.Told) {
			told = append(told, r.Field(1))
		}
	}
	for _, err := range faults {
		if key := disk.Key(err.Error()); !slices.Contains(told, key) {
			told = append(told, key)
			// With no journal nothing can be told just once, so a lasting fault is told at the start.
			if h.Log.Add(journal.Told, "", key) == nil || starting || err == failed { //nolint:errorlint // the very value
				untold = append(untold, err)
				_ = h.Journal.Faults().Append(faultRecord(err))
			}
		}
	}
	lines := h.Notices
	if len(untold) > 0 {
		line := faultLine(untold[0])
		if more := len(untold) - 1; more > 0 {
			line += " (and " + plain.Count(more, "more fault") + ")"
		}
		lines = append(lines, line+"; see `"+h.Program+" doctor`")
	}
	if len(lines) == 0 {
		return
	}
	line := memory.SafeLine(strings.Join(lines, " · "))
	if h.event.Name == claude.SessionEnd { // nobody is there to read it
		_ = h.Journal.Mark("untold").Set(journal.NewRecord("untold", line))
	}
	h.reply.Message = cmp.Or(h.Program, "heed") + ": " + line
}

// tellLeftOver passes on what the last SessionEnd had to say.
func (h *handler) tellLeftOver() {
	mark := h.Journal.Mark("untold")
	if r := mark.Last(); r.Kind != "" {
		h.Notices = append(h.Notices, "when the last session ended: "+r.Field(0))
		mark.Remove()
	}
}
