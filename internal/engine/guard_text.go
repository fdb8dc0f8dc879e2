package engine

import (
	"path"
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/pkg/budget"
	"heed/pkg/inject"
)

func (s *step) blockedText(blocking firings) string {
	advice := "The same call will be blocked again. Only the user can lift the guard, or let one call through " +
		"with the prompt " + allowPrompt(blocking) + "."
	if !slices.ContainsFunc(blocking, func(f firing) bool { return !f.owes }) {
		advice = "Do that first, in a call of its own or before && in this one, and try again. " +
			"Only the user can waive it, with the prompt " + allowPrompt(blocking) + "."
	}
	return "Blocked by a correction in this project's memory:\n" + s.quote(blocking) + advice
}

func (s *step) unaskedText(asking firings) string {
	return "This call needs the user's approval, and this client cannot ask for it:\n" + s.quote(asking) +
		"Ask the user. They can approve one call with the prompt " + allowPrompt(asking) + ", or with `" +
		s.in.Program + " allow " + asking[0].ID.String() + "` in a terminal."
}

func allowPrompt(fired firings) string {
	const most = 10
	prompt := "`allow:"
	for _, f := range fired[:min(len(fired), most)] {
		prompt += " " + f.ID.String()
	}
	return prompt + "`"
}

// quote returns corrections with their dates, files and reasons, within the client's cap.
func (s *step) quote(fired firings) (lines string) {
	const room = budget.MaxUnits - 1500
	for _, f := range fired {
		date := strings.TrimPrefix(f.Date.String()+", ", ", ")
		source := " (" + date + plain.Line(path.Join(s.in.Visited, f.Place())) + ", id " + f.ID.String() + ")"
		if len(f.Headings) > 0 {
			source = " [" + plain.Line(strings.Join(f.Headings, " › ")) + "]" + source
		}
		if len(f.reasons) > 0 {
			source += "\n" + plain.Clip(plain.Line(strings.Join(f.reasons, " ")), 2000)
		}
		clipped := plain.Clip(plain.Line(f.Title()), 200) + " See `" + s.in.Program + " show " + f.ID.String() + "`"
		for _, text := range [...]string{f.Text, f.Title(), clipped} {
			if line := inject.Bullet(text + source); budget.Units(lines+line) <= room {
				lines += line
				break
			}
		}
	}
	return lines
}
