// Package client lists the coding agents that heed works in. Each has a folder
// here with all that is particular to it, and a line in [All].
package client

import (
	"os/exec"
	"slices"
	"strings"

	"heed/internal/client/claude"
	"heed/internal/client/codex"
	"heed/internal/client/copilot"
	"heed/internal/client/gemini"
	"heed/internal/client/opencode"
	"heed/internal/client/wire"
	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/problem"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// A Client is all that heed knows of one coding agent.
type Client interface {
	// Name is the client's command, and the word for it in heed's flags.
	Name() string
	Title() string

	// Sent reports whether a hook's message comes from this client.
	Sent(m *wire.Message) bool
	// Read is given a message that has passed its Check. An event with no Name is
	// refused, and [wire.Message.Event] knows only the name in hook_event_name.
	Read(m *wire.Message) wire.Meaning
	// Encode returns the reply to an event as the client takes it, or nothing
	// if there is nothing to say.
	Encode(e *event.Event, r event.Reply) []byte

	// Session reports whether this process is a command of the client's agent,
	// and in which session, if the client says.
	Session() (id string, inside bool)
	// Launch returns where the session was launched, if the environment says.
	Launch() string
	// Instructions returns the file of a project that the client loads by itself.
	Instructions(m *memory.Memory) *memory.File

	// Setup returns what init writes, and uninstall takes out: at least one file, and a folder for skills.
	Setup(p install.Place) install.Setup
	// Examine adds doctor's checks to a report, and says there whether heed is registered.
	Examine(r *install.Report)
}

// An Exporter is a client that lets the hook prepare the shell of the agent's commands.
type Exporter interface {
	Export(lines string) error
}

// All returns every client. The last is the default, and takes any message.
func All() []Client {
	return []Client{
		opencode.Client{},
		codex.Client{},
		gemini.Client{},
		copilot.Client{},
		claude.Client{},
	}
}

// Default returns the client that heed assumes where nothing names another.
func Default() Client { return All()[len(All())-1] }

// Sorted returns every client, by name.
func Sorted() []Client {
	return slices.SortedFunc(slices.Values(All()), func(a, b Client) int { return strings.Compare(a.Name(), b.Name()) })
}

// Names returns the name of every client.
func Names() (names []string) {
	for _, c := range Sorted() {
		names = append(names, c.Name())
	}
	return names
}

// Named returns the clients that a person has named, each once.
func Named(names []string) (clients []Client, err error) {
	for _, name := range names {
		i := slices.Index(Names(), strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return nil, problem.New("the clients are "+strings.Join(Names(), ", "), "there is no client %q", name)
		}
		if c := Sorted()[i]; !slices.Contains(clients, c) {
			clients = append(clients, c)
		}
	}
	return clients, nil
}

// Installed reports whether the person seems to use a client: its command is on
// the PATH, or the folder of their settings for it exists. Nothing is run.
func Installed(c Client, home string) bool {
	_, err := exec.LookPath(c.Name())
	return err == nil || disk.Exists(c.Setup(install.Place{Home: home, User: true}).UserDir)
}

// Around says whose command this process is: an agent's, or else a person's.
func Around() (session, launch string, byAgent bool) {
	for _, c := range All() {
		if session, inside := c.Session(); inside {
			return session, c.Launch(), true
		}
	}
	return "", Default().Launch(), false
}

// Examine returns what doctor finds out about a client.
func Examine(c Client, p install.Place) *install.Report {
	r := &install.Report{Place: p, Init: p.Program + " init"}
	if c != Default() {
		r.Init += " --client " + c.Name()
	}
	c.Examine(r)
	if r.Command != "" {
		claude.Probe(r, r.Command) // heed answers the default client's event whoever starts it
	}
	return r
}
