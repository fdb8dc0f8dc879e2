// Package wire holds what the clients' hooks have in common: most copy the
// JSON of Claude Code's, and several edit files with the same kind of patch.
package wire

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"heed/pkg/event"
)

// A Message is the JSON object that a client gives its hook. Only the top
// level is decoded, in one pass, since a tool's result can be a whole file.
type Message struct {
	Raw    string
	fields []field
}

type field struct {
	key   string
	value gjson.Result
}

// maxDepth is far above what any tool sends, and keeps validation, which
// recurses, within a small stack.
const maxDepth = 10_000

// Parse reads a message.
func Parse(json string) (*Message, error) {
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
	m := &Message{Raw: json, fields: make([]field, 0, 16)}
	gjson.Parse(json).ForEach(func(key, value gjson.Result) bool {
		m.fields = append(m.fields, field{key.Str, value})
		return true
	})
	return m, nil
}

// Get returns a field of the top level.
func (m *Message) Get(key string) (value gjson.Result) {
	for i := range m.fields {
		if m.fields[i].key == key {
			value = m.fields[i].value
		}
	}
	return value
}

// Text returns a field that is a string.
func (m *Message) Text(key string) string { return m.Get(key).Str }

// Has reports whether there is such a field, be it null.
func (m *Message) Has(key string) bool { return m.Get(key).Exists() }

// Name returns the client's name for the event.
func (m *Message) Name() string { return m.Text("hook_event_name") }

// Names holds a client's name for each kind of event that it has.
type Names [event.End + 1]string

// Kind returns the kind of event that has a name, or else [event.Other].
func (n Names) Kind(name string) event.Kind { return event.Kind(max(slices.Index(n[:], name), 0)) }

// Check fails if a field that all clients spell alike has the wrong type.
func (m *Message) Check() error {
	for _, f := range m.fields {
		if wanted := f.wantedType(); wanted != "" {
			return fmt.Errorf("the event's %s is not %s", f.key, wanted)
		}
	}
	return nil
}

// Event returns an event with the fields that all clients spell alike.
func (m *Message) Event(kind event.Kind) *event.Event {
	return &event.Event{
		Kind: kind, Name: m.Name(), Session: m.Text("session_id"), Cwd: m.Text("cwd"),
		Subagent: m.Text("agent_id"), AgentType: m.Text("agent_type"),
		Source: event.Source(m.Text("source")), Prompt: m.Text("prompt"),
		FinalMessage: m.Text("last_assistant_message"), Continued: m.Get("stop_hook_active").Bool(),
	}
}

// wantedType returns the type that the field should have had, if it has another.
func (f field) wantedType() string {
	if f.value.Type == gjson.Null {
		return ""
	}
	switch f.key {
	case "hook_event_name", "session_id", "cwd", "agent_id", "agent_type", "source", "prompt", "prompt_id",
		"last_assistant_message", "tool_name", "tool_use_id", "error":
		return unless(f.value.Type == gjson.String, "a string")
	case "stop_hook_active":
		return unless(f.value.IsBool(), "true or false")
	case "tool_input":
		return unless(f.value.IsObject() || IsPatch(f.value.Str), "an object")
	case "tool_calls":
		return unless(f.value.IsArray(), "an array")
	}
	return ""
}

func unless(ok bool, text string) string {
	if ok {
		return ""
	}
	return text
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

// A Meaning is what an adapter makes of a message.
type Meaning struct {
	Event *event.Event
	// Before and After are events that the client does not send and that this
	// message implies, such as the new start after a compaction. Most have none.
	Before, After *event.Event
	// Context says what becomes of the text that heed has for the model.
	Context Delivery
	// Copies is for how long the same message may come again, from a client
	// that starts heed once for each file that registers it.
	Copies time.Duration
}

// A Delivery is the way in which text reaches the model.
type Delivery uint8

// The ways of delivery.
const (
	// Direct text goes into the reply.
	Direct Delivery = iota
	// Postponed text would be dropped by the client, and waits for a later reply.
	Postponed
	// WithPostponed text goes into the reply, after any that was postponed.
	WithPostponed
)
