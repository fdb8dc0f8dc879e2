package cli

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory"
)

// callToTry reads a call that is written as a rule is, such as Edit(a.go) or
// mcp__shop__set_price. Anything else is a shell command. text is what the call
// writes or says, or its input.
func callToTry(written, text string) (event.Call, error) {
	tool, argument, hasArgument := strings.Cut(strings.TrimSpace(written), "(")
	argument, closed := strings.CutSuffix(argument, ")")
	call := event.Call{Tool: tool}
	switch {
	case tool == guard.Stop && !hasArgument:
		return *guard.StopCall(text), nil
	case strings.HasPrefix(tool, "mcp__"):
		call.Kind, call.Input = event.MCP, event.JSON(cmp.Or(text, argument, "{}"))
		if !json.Valid([]byte(call.Input)) {
			return call, problem.New(`give it as in --text '{"price": 5}'`, "the input of %s is not JSON", tool)
		}
	case !closed || strings.ContainsFunc(tool, func(r rune) bool { return !unicode.IsLetter(r) }) || tool == "":
		return guard.ShellCall(written), nil
	case tool == "Bash":
		return guard.ShellCall(argument), nil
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
		const hint = "give a command, Stop, an MCP tool, or a call of Edit, Write, Read, WebFetch, Agent or Skill"
		return call, problem.New(hint, "a call of %s cannot be tried", tool)
	}
	return call, nil
}

// tryGuards returns the rows whose rules match a call, each with its verdict.
func tryGuards(s *store.Store, rows []guardRow, call event.Call) []guardRow {
	subject := s.View.Subject(&event.Event{Call: call})
	subject.Program = s.Project.Program
	tried, history := []guardRow{}, s.View.GuardHistory()
	for _, row := range rows {
		if verdict := guard.Judge(row.guard, subject, history); verdict.Matched != "" {
			matched := "Its rule matches `" + memory.SafeLine(verdict.Matched) + "`."
			row.Fires, row.Reasons = &verdict.Applies, append([]string{matched}, verdict.Reasons...)
			tried = append(tried, row)
		}
	}
	return tried
}

func (a *app) listTried(rows []guardRow) {
	fires := false
	for _, row := range rows {
		// A draft has no id or correction.
		id, name := ready(""), cmp.Or(row.Correction, row.Guard)
		if row.ID != "" {
			id = a.paint(bold, row.ID) + "  "
		}
		if !*row.Fires {
			why := row.Reasons[len(row.Reasons)-1]
			a.line("%s%s  %s  %s", id, a.paint(green, "would not fire"), plain.Clip(name, 50), a.paint(faint, why))
			continue
		}
		fires = true
		a.line("%s%s  %s", id, a.paint(red, "would fire"), name)
		a.line("  %s\n  %s", row.Description, strings.Join(row.Reasons, " "))
	}
	if !fires {
		a.line("No guard fires on this call.")
	}
}
