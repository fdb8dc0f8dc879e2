// Package opencode is the adapter for OpenCode.
package opencode

import (
	"os"

	"heed/pkg/memory"
)

// Client is OpenCode.
type Client struct{}

// Name returns the client's command.
func (Client) Name() string { return "opencode" }

// Title returns what people call the client.
func (Client) Title() string { return "OpenCode" }

// Session reports whether this process is a command of the client's agent, and in which session.
func (Client) Session() (id string, inside bool) {
	id = os.Getenv("HEED_OPENCODE_SESSION") // from the plugin
	return id, id != "" || os.Getenv("OPENCODE") != ""
}

// Launch returns where the session was launched, as the plugin says.
func (Client) Launch() string { return os.Getenv("HEED_OPENCODE_DIR") }

// Instructions returns AGENTS.md or, where there is none, CLAUDE.md.
func (Client) Instructions(m *memory.Memory) *memory.File {
	if agents := m.Plain(m.Beside("AGENTS.md")); agents.Exists() {
		return agents
	}
	return m.Plain(m.Beside("CLAUDE.md"))
}
