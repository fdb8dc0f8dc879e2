package index

import (
	"strings"

	"heed/internal/terms"
	"heed/pkg/memory/entry"
)

// labelOf returns the few words before a leading colon, which name who or what
// an entry is about.
func labelOf(text string) string {
	label, rest, ok := strings.Cut(text[:min(len(text), 48)], ":")
	if !ok || strings.Count(label, " ") > 2 || rest == "" || rest[0] != ' ' && rest[0] != '*' {
		return ""
	}
	return label
}

// occasionsOf returns the actions that an entry is tied to, as in "before a
// release", "after you merge" and "when deploying", and whether it is surely an
// instruction rather than an account of what happened.
func occasionsOf(e *entry.Entry) (occasions string, instructs bool) {
	if !strings.Contains(e.Text, "efore ") && !strings.Contains(e.Text, "fter ") && !strings.Contains(e.Text, "hen") {
		return "", false // nearly all entries, quickly
	}
	instructs = e.Kind == entry.Correction || e.Kind == entry.Rule
	previous, awaited := "", false
	for _, word := range terms.Words(e.Text) {
		word = strings.ToLower(word)
		// "When" is more often followed by who or what than by an action.
		afterWhen := previous == "when" || previous == "whenever"
		switch {
		case word == "always", word == "never", word == "must", word == "don't", word == "don’t":
			instructs = true
		case word == "before", word == "after", afterWhen && word == "you":
			awaited = true
		case afterWhen && strings.HasSuffix(word, "ing"), awaited && word != "every" && len(terms.Of(word)) > 0:
			occasions, awaited = occasions+" "+word, false
		}
		previous = word
	}
	return occasions, instructs
}
