// Package client lists the coding agents that heed works in. Each has a folder
// here with all that is particular to it, and a line in [All].
package client

import (
	"heed/internal/client/claude"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// A Client translates between one coding agent and package event.
type Client interface {
	// Sent reports whether a hook's message comes from this client.
	Sent(message string) bool
	Parse(message string) (*event.Event, error)
	// Encode returns the reply to an event as the client takes it, or nothing
	// if there is nothing to say.
	Encode(e *event.Event, r event.Reply) []byte
	// Session reports whether this process is a command of the client's agent,
	// and in which session.
	Session() (id string, inside bool)
	// Launch returns where the session was launched, if the environment says.
	Launch() string
	// Instructions returns the file of a project that the client loads by itself.
	Instructions(m *memory.Memory) *memory.File
}

// All returns every client. The last is the default, and takes any message.
func All() []Client { return []Client{claude.Client{}} }

// Of returns the client that sent a hook's message.
func Of(message string) Client {
	for _, c := range All() {
		if c.Sent(message) {
			return c
		}
	}
	return Default()
}

// Default returns the client that heed assumes where nothing names another.
func Default() Client { return All()[len(All())-1] }

// Around returns the client whose agent runs this process, and the agent's
// session. For a person's command it returns the default client.
func Around() (c Client, session string, byAgent bool) {
	for _, c := range All() {
		if session, inside := c.Session(); inside {
			return c, session, true
		}
	}
	return Default(), "", false
}
