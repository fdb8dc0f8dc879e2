package capture

import (
	"strings"

	"heed/internal/plain"
)

// In a long prompt the user's own words come before or after what was pasted,
// so only this many bytes at each end are read.
const promptEnd = 1200

// ownLines returns the lines near the prompt's ends that read as typed prose.
func ownLines(prompt string) (lines []string) {
	var fence plain.Fence
	end, pasted := 0, false
	for raw := range strings.Lines(prompt) {
		start := end
		end += len(raw)
		if hasAnyPrefix(raw, "<pasted", "</pasted") {
			pasted = raw[1] != '/'
		}
		inMiddle := start > promptEnd && end < len(prompt)-promptEnd
		if fence.Code(raw) || pasted || inMiddle || hasAnyPrefix(raw, "    ", "\t") {
			continue
		}
		text, _ := unbullet(strings.TrimSpace(raw))
		pieces := []string{text}
		if len(text) > 2*promptEnd {
			// The cuts fall at spaces, so that no secret is left in halves.
			_, tail, _ := strings.Cut(text[len(text)-promptEnd:], ". ")
			pieces = []string{text[:strings.LastIndexByte(text[:promptEnd], ' ')+1], tail}
		}
		for _, piece := range pieces {
			if prose(piece) {
				lines = append(lines, piece)
			}
		}
	}
	return lines
}

// prose tells a typed line from a log's, a program's or a quotation's.
func prose(text string) bool {
	const opensCode, endsCode = `>#/$[{}<|+-"0123456789`, "{};"
	if text == "" || strings.ContainsAny(text[:1], opensCode) || strings.ContainsAny(text[len(text)-1:], endsCode) {
		return false
	}
	first, _, _ := strings.Cut(text, " ")
	place := strings.Contains(first, ":") && strings.ContainsAny(first, "./[")
	return !place && !isLevel(first) && !containsAny(text, " WARN", " ERR", " INFO ", " DEBUG ", "level=", " // ")
}

// isLevel reports whether a line's first word is a log's, as in "TypeError:" or "WARN".
func isLevel(word string) bool {
	name := strings.TrimRight(word, ":!")
	if name == word && name != strings.ToUpper(name) {
		return false
	}
	name = strings.ToLower(name)
	return containsAny(name, "error", "warn", "exception") ||
		hasAnyPrefix(name, "info", "debug", "fatal", "hint", "panic", "fail", "remote", "help")
}

// Typed returns what a person seems to have typed in a prompt, on one line:
// not its code, its quotations or its pasted logs.
func Typed(prompt string) string { return strings.Join(ownLines(prompt), " ") }
