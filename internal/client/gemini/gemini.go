// Package gemini is the adapter for Gemini CLI.
package gemini

import (
	"os"

	"heed/pkg/memory"
)

// Client is Gemini CLI.
type Client struct{}

// Name returns the client's command.
func (Client) Name() string { return "gemini" }

// Title returns what people call the client.
func (Client) Title() string { return "Gemini CLI" }

// Session reports whether this process is a command of the client's agent, and in which session.
func (Client) Session() (id string, inside bool) {
	return "", os.Getenv("GEMINI_CLI") != "" // only hooks are told the session
}

// Launch returns nothing: the client does not tell commands where it was launched.
func (Client) Launch() string { return "" }

// Instructions returns GEMINI.md.
func (Client) Instructions(m *memory.Memory) *memory.File { return m.Plain(m.Beside("GEMINI.md")) }
