package adopt

import (
	"cmp"
	"regexp"
	"strings"

	"heed/pkg/event"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// evidence returns the text that shows why a guard applies to a call: what its
// pattern matches, or else how the text begins.
func evidence(g entry.Guard, call *event.Call) string {
	var added, removed string
	for _, f := range call.Files {
		added += f.Text + "\n"
		for _, edit := range f.Edits {
			added, removed = added+edit.New+"\n", removed+edit.Old+"\n"
		}
	}
	text := cmp.Or(call.Command, added, call.Text, string(call.Input))
	if found := matchingLine(g.Values(entry.Containing), text); found != "" {
		return found
	}
	if found := matchingLine(g.Values(entry.Removing), removed); found != "" {
		return found
	}
	if call.Kind == event.Shell && !strings.HasPrefix(g.Rule, "Edit") && !strings.HasPrefix(g.Rule, "Write") {
		return "" // the command is the example
	}
	return brief(text)
}

// matchingLine returns the first match of any pattern in its line, masked and shortened.
func matchingLine(patterns []string, text string) string {
	const before = 40
	for _, source := range patterns {
		pattern, err := regexp.Compile("(?m)" + source)
		if err != nil {
			continue
		}
		safe := memory.Safe(text)
		if at := pattern.FindStringIndex(safe); at != nil {
			start := max(strings.LastIndexByte(safe[:at[0]], '\n')+1, at[0]-before)
			line, _, _ := strings.Cut(safe[start:], "\n")
			return brief(strings.ToValidUTF8(line, ""))
		}
	}
	return ""
}
