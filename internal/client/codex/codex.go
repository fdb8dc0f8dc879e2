// Package codex is the adapter for Codex.
package codex

import (
	"cmp"
	"os"

	"heed/pkg/memory"
)

// Client is Codex.
type Client struct{}

// Name returns the client's command.
func (Client) Name() string { return "codex" }

// Title returns what people call the client.
func (Client) Title() string { return "Codex" }

// Session reports whether this process is a command of the client's agent, and in which session.
func (Client) Session() (id string, inside bool) {
	id = cmp.Or(os.Getenv("CODEX_SESSION_ID"), os.Getenv("CODEX_THREAD_ID"))
	return id, id != ""
}

// Launch returns nothing: the client does not tell commands where it was launched.
func (Client) Launch() string { return "" }

// Instructions returns AGENTS.md, or the file that overrides it.
func (Client) Instructions(m *memory.Memory) *memory.File {
	if override := m.Plain(m.Beside("AGENTS.override.md")); override.Exists() {
		return override
	}
	return m.Plain(m.Beside("AGENTS.md"))
}
