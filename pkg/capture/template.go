package capture

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"heed/internal/secret"
	"heed/pkg/event"
	"heed/pkg/guard"
)

// A Rule is an operator's own: the calls to log, and the line to log for them.
type Rule struct {
	match *guard.Rule
	// pieces alternate between the line's text and the paths in its braces.
	pieces []string
}

// NewRule reads a [[capture]] table. The line holds gjson paths in braces, as
// in "Set price of {tool_input.sku}"; {sku} and {{tool_input.sku}} mean the same.
func NewRule(match, line string) (Rule, error) {
	parsed, err := guard.Parse(match)
	switch {
	case err != nil:
		return Rule{}, err
	case slices.Contains(guard.ReadOnlyTools(), parsed.Tool):
		const format = "heed is not started after %s, which changes nothing; match a tool that acts"
		return Rule{}, fmt.Errorf(format, parsed.Tool)
	case strings.TrimSpace(line) == "":
		return Rule{}, errors.New(`the line is empty; write one such as "Set price of {sku} to {price}"`)
	}
	r := Rule{match: parsed}
	for rest := line; ; {
		text, after, found := strings.Cut(rest, "{")
		r.pieces = append(r.pieces, text)
		if !found {
			return r, nil
		}
		closing := "}"
		if inner, double := strings.CutPrefix(after, "{"); double {
			after, closing = inner, "}}"
		}
		path, after, found := strings.Cut(after, closing)
		path = strings.TrimSpace(path)
		if !found || path == "" || strings.Contains(path, "{") {
			const format = "the line %q has a brace that is empty or not closed; write a field as {tool_input.name}"
			return Rule{}, fmt.Errorf(format, line)
		}
		r.pieces, rest = append(r.pieces, strings.TrimPrefix(path, ".")), after
	}
}

// fill writes the line for a call, with "?" for each field that it lacks.
func (r Rule) fill(call *event.Call) (string, error) {
	var b strings.Builder
	var missing []string
	for i, piece := range r.pieces {
		if i%2 == 0 {
			b.WriteString(piece)
			continue
		}
		value, ok := call.Input.Field(strings.TrimPrefix(piece, "tool_input."))
		if !ok {
			value, ok = call.Event.Field(piece)
		}
		if !ok {
			value, missing = "?", append(missing, "{"+piece+"}")
		}
		// The field's name may be all that marks its value as a secret.
		name := piece[strings.LastIndexByte(piece, '.')+1:] + `="`
		if found := secret.Find(name + value + `"`); len(found) > 0 && found[0].Offset == len(name) {
			value = "[masked]"
		}
		b.WriteString(bound(value))
	}
	text := line(b.String(), "")
	if text == "" {
		text = "Called " + bound(call.Tool)
	}
	if missing != nil {
		return text, fmt.Errorf("the capture rule for %s names %s, which the event lacks; correct the path in its line",
			r.match.Tool, strings.Join(missing, " and "))
	}
	return text, nil
}
