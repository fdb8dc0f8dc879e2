package guard

import (
	"cmp"
	"strings"
	"unicode"

	"heed/pkg/event"
)

// ParseCall reads a call that is written as a rule is, such as Edit(a.go) or
// mcp__shop__set_price. Anything else is a shell command. text is what the call
// writes or says, or its input. ok is false for a tool whose calls it cannot make.
func ParseCall(written, text string) (call event.Call, ok bool) {
	tool, argument, hasArgument := strings.Cut(strings.TrimSpace(written), "(")
	argument, closed := strings.CutSuffix(argument, ")")
	call = event.Call{Tool: tool}
	switch {
	case tool == Stop && !hasArgument:
		return *StopCall(text), true
	case strings.HasPrefix(tool, "mcp__"):
		call.Kind, call.Input = event.MCP, event.JSON(cmp.Or(text, argument, "{}"))
	case !closed || strings.ContainsFunc(tool, func(r rune) bool { return !unicode.IsLetter(r) }) || tool == "":
		return ShellCall(written), true
	case tool == "Bash":
		return ShellCall(argument), true
	case tool == "Edit":
		call.Kind, call.Files = event.Change, []event.FileChange{{Path: argument, Edits: []event.Edit{{New: text}}}}
	case tool == "Write":
		call.Kind, call.Files = event.Change, []event.FileChange{{Path: argument, Whole: true, Text: text}}
	case tool == "Read":
		call.Kind, call.Path = event.Read, argument
	case tool == "WebFetch":
		call.Kind, call.URL = event.Fetch, strings.TrimPrefix(argument, "domain:")
	case tool == "Agent":
		call.Kind, call.Name, call.Text = event.Subagent, argument, text
	case tool == "Skill":
		call.Kind, call.Name = event.Skill, argument
	default:
		return call, false
	}
	return call, true
}
