package inject

import (
	"strings"

	"heed/internal/plain"
	"heed/internal/secret"
)

const (
	tagName    = "heed-memory"
	openingTag = "<" + tagName + ">\n"
	closingTag = "</" + tagName + ">"
)

// Fenced returns lines between the tags that tell them from the client's text.
func Fenced(lines string) string { return openingTag + lines + closingTag }

// Defuse keeps stored text from opening or closing heed's tag, or the one that
// a model takes for its client's own voice.
func Defuse(text string) string {
	parts := strings.Split(text, "<")
	if len(parts) == 1 {
		return text
	}
	var b strings.Builder
	b.WriteString(parts[0])
	for _, part := range parts[1:] {
		name := strings.TrimLeft(part, " \t\n/\\")
		name = strings.ToLower(name[:min(len(name), 16)])
		if strings.HasPrefix(name, tagName) || strings.HasPrefix(name, "system-reminder") {
			b.WriteString("&lt;" + part)
		} else {
			b.WriteString("<" + part)
		}
	}
	return b.String()
}

// Bullet returns text as one list item. Its further lines are indented, so
// that none can pass for an entry or a heading.
func Bullet(text string) string {
	var b strings.Builder
	marker := "- "
	for line := range strings.Lines(Defuse(text)) {
		line = strings.TrimRight(line, " \t\n")
		if line != "" {
			b.WriteString(marker + line + "\n")
			marker = "  "
		}
	}
	return b.String()
}

// label returns a line that the entries after it stand under, or nothing.
func label(parts ...string) string {
	if len(parts) == 0 {
		return ""
	}
	return Defuse(secret.Mask(plain.Line("["+strings.Join(parts, " › ")+"]"))) + "\n"
}

// headings returns the headings of an entry that add to its text.
func (e Entry) headings() []string {
	var kept []string
	for i, heading := range e.Headings {
		repeated := i+1 < len(e.Headings) && strings.Contains(e.Headings[i+1], heading)
		if !repeated && !strings.Contains(e.Text, heading) {
			kept = append(kept, heading)
		}
	}
	return kept
}

// Shortened returns an entry's short form under its caption, or its text if it has none.
func (e Entry) Shortened() string {
	if e.Short != "" && e.Caption != "" {
		return e.Caption + ": " + e.Short
	}
	return e.Title()
}

// line words an entry. text is its text, or a shorter form of it.
func (e Entry) line(text string, dated bool) string {
	if dated && e.Date != 0 && !strings.Contains(text, e.Date.String()) {
		text = e.Date.String() + ": " + text
	}
	return Bullet(text + " " + e.Remark)
}
