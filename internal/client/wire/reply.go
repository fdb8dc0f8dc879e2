package wire

import (
	"strings"

	"github.com/tidwall/gjson"

	"heed/pkg/event"
)

// An Object is a JSON object under construction. Starting encoding/json would
// cost more than the rest of a reply.
type Object []byte

// Text adds a string, unless it is empty.
func (o Object) Text(key, value string) Object {
	if value == "" {
		return o
	}
	gjson.SetEscapeHTML(false)
	return gjson.AppendJSONString(o.key(key), value)
}

// Object adds another object, unless it is empty.
func (o Object) Object(key string, inner Object) Object {
	if len(inner) == 0 {
		return o
	}
	return append(append(o.key(key), inner...), '}')
}

func (o Object) key(key string) Object {
	if len(o) == 0 {
		return append(o, `{"`+key+`":`...)
	}
	return append(o, `,"`+key+`":`...)
}

// Line returns the object as a line of output, or nothing if it is empty.
func (o Object) Line() []byte {
	if len(o) == 0 {
		return nil
	}
	return append(o, "}\n"...)
}

// Standard returns a reply in Claude Code's form, which other clients copy.
func Standard(eventName string, r event.Reply) (out Object) {
	if r.Context != "" || r.Deny != "" || r.Ask != "" {
		specific := Object{}.Text("hookEventName", eventName).Text("additionalContext", r.Context)
		if r.Deny != "" {
			specific = specific.Text("permissionDecision", "deny").Text("permissionDecisionReason", r.Deny)
		} else if r.Ask != "" {
			specific = specific.Text("permissionDecision", "ask").Text("permissionDecisionReason", r.Ask)
		}
		out = out.Object("hookSpecificOutput", specific)
	}
	if r.Continue != "" {
		out = out.Text("decision", "block").Text("reason", r.Continue)
	}
	return out.Text("systemMessage", r.Message)
}

// feedback opens the reason for a blocked stop in clients that hand it back as
// a prompt, with nothing to tell it from the person's words.
const feedback = "Stop hook feedback from heed:\n"

// AsFeedback marks the reason for a blocked stop, if there is one.
func AsFeedback(reason string) string { return unless(reason == "", feedback+reason) }

// AuthorOf tells a prompt that holds [AsFeedback]'s text from the person's.
// Other hooks' reasons may come before it.
func AuthorOf(prompt string) event.Author {
	if strings.HasPrefix(prompt, feedback) || strings.Contains(prompt, "\n"+feedback) {
		return event.Client
	}
	return event.Person
}

// Without returns a prompt, trimmed, less the parts that a client has put between tags.
func Without(tag, prompt string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(prompt, "<"+tag+">")
		_, after, found := strings.Cut(rest, "</"+tag+">")
		if !found {
			return strings.TrimSpace(kept.String() + prompt)
		}
		kept.WriteString(before)
		prompt = after
	}
}
