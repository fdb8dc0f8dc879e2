package cli

import (
	"cmp"
	"encoding/json"
	"strings"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory"
)

func callToTry(written, text string) (event.Call, error) {
	call, ok := guard.ParseCall(written, text)
	switch {
	case !ok:
		const hint = "give a command, Stop, an MCP tool, or a call of Edit, Write, Read, WebFetch, Agent or Skill"
		return call, problem.New(hint, "a call of %s cannot be tried", call.Tool)
	case call.Kind == event.MCP && !json.Valid([]byte(call.Input)):
		return call, problem.New(`give it as in --text '{"price": 5}'`, "the input of %s is not JSON", call.Tool)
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
