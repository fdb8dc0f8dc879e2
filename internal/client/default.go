package client

import (
	"heed/internal/client/claude"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// This file has what heed asks of the default client alone: dry runs take its
// events, and promoted corrections go into its instructions.

// AgentsFile is loaded by the default client only where its own file is missing.
const AgentsFile = claude.AgentsFile

// Imports returns the files that the default client loads as instructions, by
// their paths from the project's root, each with the place that loads it.
func Imports(m *memory.Memory) map[string]claude.Import { return claude.Imports(m) }

// Events lists the default client's events that heed uses.
func Events() []string { return claude.Events() }

// UnusedEvents lists the default client's other events.
func UnusedEvents() []string { return claude.UnusedEvents() }

// ParseAs reads an event of the default client as if it had the given name, unless that is empty.
func ParseAs(name, json string) (*event.Event, error) { return claude.ParseAs(name, json) }
