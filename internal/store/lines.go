package store

import "strings"

// lineEnd returns the line end that a text uses.
func lineEnd(text string) string {
	if first, _, ok := strings.Cut(text, "\n"); ok && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// splice puts lines, which end in "\n", into text at the start of a line or at
// its end, with the text's own line ends.
func splice(text string, at int, lines string) string {
	if at > 0 && text[at-1] != '\n' {
		lines = "\n" + lines
	}
	return text[:at] + endedLike(text, lines) + text[at:]
}

func endedLike(text, lines string) string {
	return strings.ReplaceAll(strings.ReplaceAll(lines, "\r\n", "\n"), "\n", lineEnd(text))
}
