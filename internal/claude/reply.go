package claude

import "github.com/tidwall/gjson"

// A Reply is the hook's answer. It has no way to allow a call.
type Reply struct {
	// Context goes to the model, Message to the person.
	Context, Message string
	// Deny stops the call of a PreToolUse event, and tells the model why.
	Deny string
	// Continue asks for another turn at Stop, and tells the model why.
	Continue string
}

// JSON returns the reply to an event as the client takes it, or nothing if
// there is nothing to say.
func (r Reply) JSON(event string) []byte {
	if r == (Reply{}) {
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
	if r.Context != "" || r.Deny != "" {
		out = append(out, `"hookSpecificOutput":{`...)
		field("hookEventName", event)
		field("additionalContext", r.Context)
		if r.Deny != "" {
			field("permissionDecision", "deny")
			field("permissionDecisionReason", r.Deny)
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
func ParseReply(out string) (r Reply, valid bool) {
	r.Context, r.Message = gjson.Get(out, "hookSpecificOutput.additionalContext").Str, gjson.Get(out, "systemMessage").Str
	return r, gjson.Valid(out)
}
