// Package copilot is the adapter for Copilot CLI.
package copilot

import (
	"os"

	"heed/pkg/memory"
)

// Client is Copilot CLI.
type Client struct{}

// Name returns the client's command.
func (Client) Name() string { return "copilot" }

// Title returns what people call the client.
func (Client) Title() string { return "Copilot CLI" }

// Session reports whether this process is a command of the client's agent, and in which session.
func (Client) Session() (id string, inside bool) {
	// In a subagent the id is one that no hook has seen.
	id = os.Getenv("COPILOT_AGENT_SESSION_ID")
	return id, id != "" || os.Getenv("COPILOT_CLI") != ""
}

// Launch returns nothing: the client does not tell commands where it was launched.
func (Client) Launch() string { return "" }

// Instructions returns CLAUDE.md, which the client loads along with others.
func (Client) Instructions(m *memory.Memory) *memory.File { return m.Plain(m.Beside("CLAUDE.md")) }

// RuleFiles returns the instruction files that the client loads in every session: its own, and every other client's.
func (Client) RuleFiles(m *memory.Memory) (loaded, others []*memory.File) {
	for _, name := range []string{"CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"} {
		loaded = append(loaded, m.Plain(m.Beside(name)))
	}
	return loaded, nil
}
