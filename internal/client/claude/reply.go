package claude

import (
	"github.com/tidwall/gjson"

	"heed/pkg/event"
)

// Encode returns the reply to an event as the client takes it, or nothing if
// there is nothing to say.
func (Client) Encode(e *event.Event, r event.Reply) []byte {
	if r == (event.Reply{}) {
		return nil
	}
	gjson.SetEscapeHTML(false)
	out := make([]byte, 0, len(r.Context)*9/8+512)
	field := func(key, value string) {
		if value != "" {
			if out[len(out)-1] != '{' {
				out = append(out, ',')
			}
			out = gjson.AppendJSONString(append(out, `"`+key+`":`...), value)
		}
	}
	out = append(out, '{')
	if r.Context != "" || r.Deny != "" || r.Ask != "" {
		out = append(out, `"hookSpecificOutput":{`...)
		field("hookEventName", e.Name)
		field("additionalContext", r.Context)
		if r.Deny != "" {
			field("permissionDecision", "deny")
			field("permissionDecisionReason", r.Deny)
		} else if r.Ask != "" {
			field("permissionDecision", "ask")
			field("permissionDecisionReason", r.Ask)
		}
		out = append(out, '}')
	}
	if r.Continue != "" {
		field("decision", "block")
		field("reason", r.Continue)
	}
	field("systemMessage", r.Message)
	return append(out, "}\n"...)
}

// ParseReply returns what a hook's output says to the model and to the person.
func ParseReply(out string) (r event.Reply, valid bool) {
	r.Context = gjson.Get(out, "hookSpecificOutput.additionalContext").Str
	r.Message = gjson.Get(out, "systemMessage").Str
	return r, gjson.Valid(out)
}
