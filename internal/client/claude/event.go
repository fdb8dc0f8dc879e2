package claude

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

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
	switch name {
	case SessionStart:
		return event.Start
	case UserPromptSubmit:
		return event.Prompt
	case SubagentStart:
		return event.SubagentStart
	case PreToolUse:
		return event.BeforeCall
	case PostToolUse, PostToolUseFailure:
		return event.AfterCall
	case PostToolBatch:
		return event.AfterBatch
	case Stop:
		return event.Stop
	case SessionEnd:
		return event.End
	}
	return event.Other
}

// A message is the top level of an event's JSON. Large payloads in it are
// skipped over, not decoded.
type message struct {
	name, session, cwd, agentID, agentType string
	source, prompt, turn, finalMessage     string
	tool, callID, failure                  string
	continued                              bool
	milliseconds                           int64
	input, response, batch                 gjson.Result
}

// maxDepth is far above what any tool sends, and keeps validation, which
// recurses, within a small stack.
const maxDepth = 10_000

// Parse reads an event.
func (Client) Parse(json string) (*event.Event, error) { return ParseAs("", json) }

// ParseAs reads an event as if it had the given name, unless that is empty.
func ParseAs(name, json string) (*event.Event, error) {
	json = strings.TrimSpace(strings.TrimPrefix(json, "\ufeff"))
	m, err := readMessage(json)
	if err != nil {
		return nil, err
	}
	m.name = cmp.Or(name, m.name)
	e := &event.Event{
		Kind: KindOf(m.name), Name: m.name, Session: m.session, Subagent: m.agentID, AgentType: m.agentType,
		Launch: os.Getenv(launchVariable), Cwd: m.cwd, Source: event.Source(m.source),
		Prompt: m.prompt, Author: m.author(), Turn: m.turn, Refusals: m.refusals(),
		FinalMessage: m.finalMessage, Continued: m.continued,
		CanAsk: true, // where nobody is there to ask, the client denies the call itself
	}
	e.LacksInstructions = m.agentType == "Explore" || m.agentType == "Plan"
	e.Process, _ = strconv.Atoi(os.Getenv("CLAUDE_PID"))
	if m.tool != "" {
		e.Call = m.call()
		e.Call.Event = event.JSON(json)
	}
	return e, nil
}

func readMessage(json string) (m *message, err error) {
	switch {
	case json == "":
		return nil, errors.New("the event on stdin is empty")
	case json[0] != '{':
		return nil, errors.New("the event on stdin is not a JSON object")
	case tooDeep(json):
		return nil, fmt.Errorf("the event on stdin nests deeper than the limit of %d levels", maxDepth)
	case !gjson.Valid(json):
		return nil, errors.New("the event on stdin is cut off or is not valid JSON")
	}
	m = &message{}
	gjson.Parse(json).ForEach(func(key, value gjson.Result) bool {
		if wanted, ok := m.set(key.Str, value); !ok && value.Type != gjson.Null {
			err = fmt.Errorf("the event's %s is not %s", key.Str, wanted)
		}
		return err == nil
	})
	return m, err
}

// set stores one field, and reports whether it has the type that is wanted.
func (m *message) set(key string, value gjson.Result) (wanted string, ok bool) {
	if field := m.text(key); field != nil {
		*field = value.Str
		return "a string", value.Type == gjson.String
	}
	switch key {
	case "stop_hook_active":
		m.continued = value.Bool()
		return "true or false", value.IsBool()
	case "tool_input":
		m.input = value
		return "an object", value.IsObject()
	case "tool_calls":
		m.batch = value
		return "an array", value.IsArray()
	case "tool_response":
		m.response = value
	case "duration_ms":
		m.milliseconds = value.Int()
	}
	return "", true
}

func (m *message) text(key string) *string {
	switch key {
	case "hook_event_name":
		return &m.name
	case "session_id":
		return &m.session
	case "cwd":
		return &m.cwd
	case "agent_id":
		return &m.agentID
	case "agent_type":
		return &m.agentType
	case "source":
		return &m.source
	case "prompt":
		return &m.prompt
	case "prompt_id":
		return &m.turn
	case "last_assistant_message":
		return &m.finalMessage
	case "tool_name":
		return &m.tool
	case "tool_use_id":
		return &m.callID
	case "error":
		return &m.failure
	}
	return nil
}

func tooDeep(json string) bool {
	if strings.Count(json, "[")+strings.Count(json, "{") <= maxDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(json) && depth <= maxDepth; i++ {
		switch c := json[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > maxDepth
}

// StartEvent returns a SessionStart event as the client would send it.
func StartEvent(source, cwd string) string {
	quote := func(text string) string { return string(gjson.AppendJSONString(nil, text)) }
	return `{"hook_event_name":"SessionStart","source":` + quote(source) + `,"cwd":` + quote(cwd) + "}\n"
}
