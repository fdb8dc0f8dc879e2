package claude

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/internal/install"
	"heed/pkg/event"
)

// The events that heed uses.
const (
	SessionStart       = "SessionStart"
	UserPromptSubmit   = "UserPromptSubmit"
	SubagentStart      = "SubagentStart"
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	PostToolBatch      = "PostToolBatch"
	Stop               = "Stop"
	SessionEnd         = "SessionEnd"
)

// Events lists the events that heed uses.
func Events() []string {
	return []string{
		SessionStart, UserPromptSubmit, SubagentStart, PreToolUse, PostToolUse,
		PostToolUseFailure, PostToolBatch, Stop, SessionEnd,
	}
}

// UnusedEvents lists the client's other events.
func UnusedEvents() []string {
	return strings.Fields(`Setup InstructionsLoaded UserPromptExpansion PermissionRequest PermissionDenied StopFailure
		SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch Notification MessageDisplay TeammateIdle
		TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove CwdChanged
		FileChanged DirectoryAdded Interrupt PreSkillShellCommand`)
}

// KindOf returns the kind of an event, by the client's name for it.
func KindOf(name string) event.Kind {
	if name == PostToolUseFailure {
		return event.AfterCall
	}
	return wire.Names{
		event.Start:         SessionStart,
		event.Prompt:        UserPromptSubmit,
		event.SubagentStart: SubagentStart,
		event.BeforeCall:    PreToolUse,
		event.AfterCall:     PostToolUse,
		event.AfterBatch:    PostToolBatch,
		event.Stop:          Stop,
		event.End:           SessionEnd,
	}.Kind(name)
}

// A message is the part of an event, or of a transcript, that describes a call.
type message struct {
	name, tool, callID, failure string
	milliseconds                int64
	input, response             gjson.Result
}

// Read reads a message.
func (Client) Read(m *wire.Message) wire.Meaning {
	e := read(m, m.Name())
	if e.Source != install.ProbeSource && supplanted(e.Name) {
		e.Kind = event.Other
	}
	return wire.Meaning{Event: e}
}

// ParseAs reads an event as if it had the given name, unless that is empty.
func ParseAs(name, json string) (*event.Event, error) {
	m, err := wire.Parse(json)
	if err == nil {
		err = m.Check()
	}
	if err != nil {
		return nil, err
	}
	return read(m, cmp.Or(name, m.Name())), nil
}

func read(m *wire.Message, name string) *event.Event {
	e := m.Event(KindOf(name))
	e.Name, e.Launch, e.Turn = name, os.Getenv(launchVariable), m.Text("prompt_id")
	e.Author = author(m.Text("source"), e.Prompt)
	e.Refused, e.Refusals = refusals(m.Get("tool_calls"))
	if e.Kind == event.End {
		e.Source = event.Source(m.Text("reason"))
	}
	if planPrompt(e.Prompt) {
		e.Call = event.Call{Kind: event.Plan, Text: approvedPlan(e.Prompt)}
	}
	e.CanAsk = true // where nobody is there to ask, the client denies the call itself
	e.LacksInstructions = e.AgentType == "Explore" || e.AgentType == "Plan"
	e.Process, _ = strconv.Atoi(os.Getenv("CLAUDE_PID"))
	if tool := m.Text("tool_name"); tool != "" {
		call := &message{
			name: name, tool: tool, callID: m.Text("tool_use_id"), failure: m.Text("error"),
			milliseconds: m.Get("duration_ms").Int(), input: m.Get("tool_input"), response: m.Get("tool_response"),
		}
		e.Call = call.call()
		e.Call.Event, e.EndsUnseen = event.JSON(m.Raw), EndsUnseen(tool)
	}
	return e
}

// Encode returns the reply to an event as the client takes it, or nothing if
// there is nothing to say.
func (Client) Encode(e *event.Event, r event.Reply) []byte { return wire.Standard(e.Name, r).Line() }
