package workspace

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

type identity struct {
	agent string
	// stranger is a name that no agent has.
	stranger string
}

// identify is put off until needed, since it lists the memory's folders.
func (w *Workspace) identify() *identity {
	if w.who != nil {
		return w.who
	}
	name := w.Agent
	if _, known := w.Memory.Agent(w.AgentType); name == "" && known {
		name = w.AgentType
	}
	if name == "" && w.Context != "" && len(w.Memory.Agents()) > 0 {
		name = w.Log.Latest(journal.Started).Field(1) // a subagent uses its parent's memory
	}
	w.who = w.named(cmp.Or(name, os.Getenv("HEED_AGENT")))
	return w.who
}

func (w *Workspace) named(name string) *identity {
	agent, known := w.Memory.Agent(name)
	switch {
	case known:
		return &identity{agent: agent}
	case name == "":
		return &identity{agent: w.Memory.SoleAgent()}
	case len(w.Memory.Agents()) == 0 && w.Agent == "": // a variable meant for other projects
		return &identity{}
	}
	return &identity{stranger: plain.Clip(memory.SafeLine(name), 80)}
}

// Scope returns the agent whose memory this is, or nothing for the top level.
func (w *Workspace) Scope() string { return w.identify().agent }

// Stranger returns the name that was given if no agent has it. A stranger
// reads the top level and shared/, and writes nowhere.
func (w *Workspace) Stranger() string { return w.identify().stranger }

// Name returns the name that was given, be it an agent's or a stranger's.
func (w *Workspace) Name() string { return cmp.Or(w.Scope(), w.Stranger()) }

// As returns the workspace of another agent of the same memory, which can be
// used at the same time as this one.
func (w *Workspace) As(name string) *Workspace {
	other := *w
	other.Memory, other.indexes = w.Memory.Clone(), map[string]*index.Index{}
	other.who, other.Faults = &identity{}, nil
	if name != "" {
		other.who = other.named(name)
	}
	return &other
}

// Reach returns what a command covers: the fleet for a person who names no
// agent, and otherwise one agent's view.
func (w *Workspace) Reach() string {
	if w.By == entry.User && w.Agent == "" && os.Getenv("HEED_AGENT") == "" && len(w.Memory.Agents()) > 0 {
		return memory.Everyone
	}
	return w.Scope()
}

// Unknown returns the problem with a name that no agent has.
func (w *Workspace) Unknown(name string) *problem.Problem {
	name = plain.Clip(memory.SafeLine(name), 80)
	hint := "`" + w.Program + " status` lists the agents; `" + w.Program + " init --agent NAME` adds one"
	if near := plain.Nearest(name, w.Memory.Agents()); near != "" {
		return problem.New(hint, "there is no agent %q (did you mean %q?)", name, near)
	}
	return problem.New(hint, "there is no agent %q", name)
}

// WarnStranger notes a fault if the name that was given is no agent's.
func (w *Workspace) WarnStranger() {
	if name := w.Stranger(); name != "" {
		p := w.Unknown(name)
		p.Err = fmt.Errorf("%w: it reads the top level and shared/ only, and what it writes is set aside for review", p.Err)
		w.Fault(p.AsMinor())
	}
}

// Scopes returns the scopes that [Workspace.Reach] covers.
func (w *Workspace) Scopes() []string {
	switch reach := w.Reach(); {
	case reach == memory.Everyone:
		return w.Memory.Scopes()
	case reach != "":
		return []string{"", entry.Shared, reach}
	}
	return []string{""}
}

// Claim returns the record by which a command that is about to run will know
// whose it is. A subagent's commands have its parent's environment.
func (w *Workspace) Claim(args []string, exact bool) journal.Record {
	return journal.NewRecord(journal.Claimed, w.Context, w.Name(), subcommand(args), argsKey(args), strconv.FormatBool(exact))
}

func argsKey(args []string) string { return disk.Key(args...) }

func subcommand(args []string) string {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") && (i == 0 || args[i-1] != "--agent" && args[i-1] != "--dir") {
			return disk.Key(arg)
		}
	}
	return ""
}

// ForCommand opens the workspace of a command with the given arguments. An
// agent's command stays in the memory and scope of its session.
func ForCommand(o Options, args []string) (*Workspace, error) {
	if o.By != entry.Agent {
		w, err := Open(o)
		if err == nil && w.Stranger() != "" && o.Agent != "" {
			return nil, w.Unknown(w.Stranger())
		}
		return w, err
	}
	asked := o
	o.Dir, o.Agent = "", ""
	w, err := Open(o)
	if err != nil {
		return nil, err
	}
	if r := w.claim(args); r.Kind != "" {
		w.Context, w.who = r.Field(0), w.named(r.Field(1))
	}
	const hint = "leave the flag out, or ask the person to run the command in a terminal"
	if asked.Dir != "" {
		if m, err := memory.Open(disk.Resolve(w.Cwd, asked.Dir)); err != nil || m.Abs() != w.Memory.Abs() {
			return nil, problem.New(hint, "an agent's command cannot leave its session's memory with --dir")
		}
	}
	if asked.Agent != "" && !strings.EqualFold(asked.Agent, w.Name()) {
		return nil, problem.New(hint, "an agent's command cannot act as another agent with --agent")
	}
	return w, nil
}

// claim returns the record that says whose a command is: its own claim, that
// of a like command whose words were not known in advance, or the session's start.
func (w *Workspace) claim(args []string) journal.Record {
	var likely journal.Record
	for _, r := range slices.Backward(w.Log.Records()) {
		if r.Kind != journal.Claimed || w.Now.Sub(r.Time) > time.Hour {
			continue
		}
		if r.Field(3) == argsKey(args) {
			return r
		}
		if likely.Kind == "" && r.Field(2) == subcommand(args) && r.Field(4) == "false" {
			likely = r
		}
	}
	if likely.Kind != "" {
		return likely
	}
	return w.Log.Latest(journal.Started)
}
