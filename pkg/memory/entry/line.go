package entry

import "strings"

// Because joins a decision to its reason.
const Because = " — "

// Markdown returns the entry as heed writes it: one line, and one more for
// each guard, each ending in "\n". No text can forge a second entry, a guard
// or a comment.
func (e *Entry) Markdown() string {
	var b strings.Builder
	b.WriteString("- " + e.Date.String() + ": " + Escape(strings.Join(strings.Fields(e.Text), " ")))
	if e.Comment != "" {
		b.WriteString(" <!-- " + string(e.Comment) + " -->")
	}
	b.WriteByte('\n')
	for _, g := range e.Guards {
		b.WriteString("  - " + g.String() + "\n")
	}
	return b.String()
}

// Opening returns the first line of markdown without its comment, which
// confirming changes.
func Opening(markdown string) string {
	line, _, _ := strings.Cut(markdown, "\n")
	line, _, _ = strings.Cut(line, " <!--")
	return strings.TrimSpace(line)
}

// Escape keeps "<!--" from opening a comment, with markdown's own backslash.
func Escape(text string) string { return reslash(text, 1) }

// Unescape is the inverse of [Escape].
func Unescape(text string) string { return reslash(text, -1) }

// reslash changes the number of backslashes in every `<\\!--`.
func reslash(text string, by int) string {
	if !strings.Contains(text, "!--") {
		return text
	}
	parts := strings.Split(text, "!--")
	for i, part := range parts[:len(parts)-1] {
		if bare := strings.TrimRight(part, `\`); strings.HasSuffix(bare, "<") {
			parts[i] = bare + strings.Repeat(`\`, max(len(part)-len(bare)+by, 0))
		}
	}
	return strings.Join(parts, "!--")
}
