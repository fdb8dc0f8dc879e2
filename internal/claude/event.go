// Package claude is the only package that knows the JSON of Claude Code's
// hooks: the events it sends and the replies it accepts.
package claude

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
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

// The sources of a SessionStart event that heed tells apart.
const (
	Startup = "startup"
	Resume  = "resume"
	Compact = "compact"
)

// An Event is one hook call. Fields that the event lacks are empty.
type Event struct {
	Name    string
	Session string
	Cwd     string
	// AgentID is set inside a subagent, AgentType also in an --agent session.
	AgentID, AgentType string
	Source             string
	Prompt             string
	FinalMessage       string
	// Continued is set on a Stop that follows a turn which a hook forced.
	Continued bool
	Call      Call

	batch gjson.Result
}

// maxDepth is far above what any tool sends, and keeps validation, which
// recurses, within a small stack.
const maxDepth = 10_000

// Parse reads an event. Large tool payloads are skipped over, not decoded.
func Parse(json string) (*Event, error) {
	json = strings.TrimSpace(strings.TrimPrefix(json, "\ufeff"))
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
	e := &Event{Call: Call{event: json}}
	var err error
	gjson.Parse(json).ForEach(func(key, value gjson.Result) bool {
		if wanted := e.set(key.Str, value); wanted != "" && value.Type != gjson.Null && err == nil {
			err = fmt.Errorf("the event's %s is not %s", key.Str, wanted)
		}
		return true
	})
	return e, err
}

// set stores one field, and returns the type it should have had if it is wrong.
func (e *Event) set(key string, value gjson.Result) (wanted string) {
	if field := e.text(key); field != nil {
		if *field = value.Str; value.Type != gjson.String {
			return "a string"
		}
		return ""
	}
	switch key {
	case "stop_hook_active":
		if e.Continued = value.Bool(); !value.IsBool() {
			return "true or false"
		}
	case "tool_input":
		if e.Call.input = value; !value.IsObject() {
			return "an object"
		}
	case "tool_calls":
		if e.batch = value; !value.IsArray() {
			return "an array"
		}
	case "tool_response":
		e.Call.response = value
	}
	return ""
}

func (e *Event) text(key string) *string {
	switch key {
	case "hook_event_name":
		return &e.Name
	case "session_id":
		return &e.Session
	case "cwd":
		return &e.Cwd
	case "agent_id":
		return &e.AgentID
	case "agent_type":
		return &e.AgentType
	case "source":
		return &e.Source
	case "prompt":
		return &e.Prompt
	case "last_assistant_message":
		return &e.FinalMessage
	case "tool_name":
		return &e.Call.Tool
	case "tool_use_id":
		return &e.Call.ID
	case "error":
		return &e.Call.Error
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

// Automatic reports whether the client says that a prompt is its own, such as
// a notification. Older versions do not say.
func (e *Event) Automatic() bool { return e.Source == "system" || e.Source == "poll_event" }

// Scheduled reports whether a prompt is one that the agent left for itself.
func (e *Event) Scheduled() bool { return strings.HasSuffix(e.Source, "_wakeup") }

// Feedback returns what the person typed when refusing calls of a batch.
func (e *Event) Feedback() []string {
	var typed []string
	e.batch.ForEach(func(_, call gjson.Result) bool {
		// A tool's own output can quote a refusal, so only its opening counts.
		response := call.Get("tool_response").Str
		if strings.HasPrefix(response, "The user doesn't want to proceed with this tool use.") {
			if _, said, ok := strings.Cut(response, "the user said:\n"); ok {
				said, _, _ = strings.Cut(said, "\n\nNote: The user's next message")
				typed = append(typed, strings.TrimSpace(said))
			}
		}
		return true
	})
	return typed
}

// StartEvent returns a SessionStart event as the client would send it.
func StartEvent(source, cwd string) string {
	return `{"hook_event_name":"SessionStart","source":` + string(gjson.AppendJSONString(nil, source)) + `,"cwd":` + string(gjson.AppendJSONString(nil, cwd)) + "}\n"
}
