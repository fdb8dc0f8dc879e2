package project

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/keep"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

type identity struct {
	agent string
	// unknown is a name that no agent has.
	unknown string
}

// identify finds out which agent this is. It is put off until needed, since it
// lists the memory's folders.
func (p *Project) identify() *identity {
	if p.identity != nil {
		return p.identity
	}
	name := p.Agent
	if _, known := p.Memory.Agent(p.AgentType); name == "" && known {
		name = p.AgentType
	}
	if name == "" && p.Subagent != "" && len(p.Memory.Agents()) > 0 {
		name = p.Log.State().Agent // a subagent uses its parent's memory
	}
	p.identity = p.named(cmp.Or(name, os.Getenv("HEED_AGENT")))
	return p.identity
}

func (p *Project) named(name string) *identity {
	agent, known := p.Memory.Agent(name)
	switch {
	case known:
		return &identity{agent: agent}
	case name == "":
		return &identity{agent: p.Memory.SoleAgent()}
	case len(p.Memory.Agents()) == 0 && p.Agent == "": // a variable meant for other projects
		return &identity{}
	}
	return &identity{unknown: plain.Clip(memory.SafeLine(name), 80)}
}

// Scope returns the agent whose memory this is, or nothing for the top level.
func (p *Project) Scope() string { return p.identify().agent }

// UnknownAgent returns the name that was given if no agent has it. Under such a
// name heed reads the top level and shared/, and writes nowhere.
func (p *Project) UnknownAgent() string { return p.identify().unknown }

// Name returns the name that was given, whether or not an agent has it.
func (p *Project) Name() string { return cmp.Or(p.Scope(), p.UnknownAgent()) }

// As returns the same project, opened for another agent. Both can be used at once.
func (p *Project) As(name string) *Project {
	other := *p
	other.Memory, other.identity, other.Faults = p.Memory.Clone(), &identity{}, nil
	other.parsed = keep.Parsed{}
	if name != "" {
		other.identity = other.named(name)
	}
	return &other
}

// Reach returns what a command covers: the fleet for a person who names no
// agent, and otherwise what one agent reads.
func (p *Project) Reach() string {
	if p.By == entry.User && p.Agent == "" && os.Getenv("HEED_AGENT") == "" && len(p.Memory.Agents()) > 0 {
		return memory.Everyone
	}
	return p.Scope()
}

// Scopes returns the scopes that [Project.Reach] covers.
func (p *Project) Scopes() []string {
	switch reach := p.Reach(); {
	case reach == memory.Everyone:
		return p.Memory.Scopes()
	case reach != "":
		return []string{"", entry.Shared, reach}
	}
	return []string{""}
}

// NoSuchAgent returns the problem with a name that no agent has.
func (p *Project) NoSuchAgent(name string) *problem.Problem {
	name = plain.Clip(memory.SafeLine(name), 80)
	hint := "`" + p.Program + " status` lists the agents; `" + p.Program + " init --agent NAME` adds one"
	if near := plain.Nearest(name, p.Memory.Agents()); near != "" {
		return problem.New(hint, "there is no agent %q (did you mean %q?)", name, near)
	}
	return problem.New(hint, "there is no agent %q", name)
}

// UnknownAgentWarning returns nil unless the name that was given is no agent's.
func (p *Project) UnknownAgentWarning() error {
	if p.UnknownAgent() == "" {
		return nil
	}
	const effect = "it has only the entries and guards of the top level and shared/, " +
		"and what it writes is set aside for review"
	warning := p.NoSuchAgent(p.UnknownAgent())
	warning.Err = fmt.Errorf("%w: %s", warning.Err, effect)
	return warning.AsMinor()
}

// ForCommand opens the project of a command with the given arguments. An
// agent's command stays in the memory and scope of its session.
func ForCommand(o Options, args []string) (*Project, error) {
	if o.By != entry.Agent {
		p, err := Open(o)
		if err == nil && p.UnknownAgent() != "" && o.Agent != "" {
			return nil, p.NoSuchAgent(p.UnknownAgent())
		}
		return p, err
	}
	asked := o
	o.Dir, o.Agent = "", ""
	p, err := Open(o)
	if err != nil {
		return nil, err
	}
	p.findSession(args)
	if claim, found := p.claim(args); found {
		p.Subagent, p.identity = claim.Subagent, p.named(claim.Agent)
	}
	const hint = "leave the flag out, or ask the person to run the command in a terminal"
	if asked.Dir != "" {
		if m, err := memory.Open(disk.Resolve(p.Cwd, asked.Dir)); err != nil || m.Abs() != p.Memory.Abs() {
			return nil, problem.New(hint, "an agent's command cannot leave its session's memory with --dir")
		}
	}
	if asked.Agent != "" && !strings.EqualFold(asked.Agent, p.Name()) {
		return nil, problem.New(hint, "an agent's command cannot act as another agent with --agent")
	}
	return p, nil
}

// claim says whose a command is. That is told by its own claim, by that of a
// like command whose words were not known in advance, or by the session's start.
func (p *Project) claim(args []string) (session.Claim, bool) {
	state, own := p.Log.State(), session.ClaimOf(args)
	for _, fits := range [...]func(session.Claim) bool{
		func(c session.Claim) bool { return c.Args == own.Args },
		func(c session.Claim) bool { return c.Command == own.Command && !c.Exact },
	} {
		for _, c := range slices.Backward(state.Claims) {
			if fits(c) && p.Now.Sub(c.Time) <= time.Hour {
				return c, true
			}
		}
	}
	return session.Claim{Agent: state.Agent}, !state.Started.IsZero()
}
