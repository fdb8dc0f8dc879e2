package reader

import (
	"strings"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

type line struct {
	start   int
	text    string // without line end, trailing blanks and comments
	comment entry.Comment
	guard   *entry.Guard // until an entry claims it

	fenced     bool // part of a fenced code block
	hidden     bool // frontmatter, a guard, a merge marker or nothing but comment
	inComment  bool // begins inside a comment that an earlier line opened
	omitted    bool // a blank template or archived, and so left out of the Body
	subheading bool // a heading inside an entry
}

func (l *line) blank() bool { return l.text == "" && !l.hidden }

func (l *line) shown() bool { return l.text != "" && !l.hidden }

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	at := 0
	for rest := range strings.Lines(text) {
		for rest != "" {
			n := len(rest)
			if cr := strings.IndexByte(rest, '\r'); cr >= 0 && rest[cr+1:] != "\n" {
				n = cr + 1
			}
			lines = append(lines, line{start: at, text: asSeen(trimEnd(rest[:n]))})
			at, rest = at+n, rest[n:]
		}
	}
	return lines
}

// asSeen returns a line as its author saw it. Text that is pasted from a page
// or a terminal brings no-break spaces and invisible characters, which would
// hide a bullet, a date or a guard.
func asSeen(s string) string {
	for _, odd := range [...]string{"\u00a0", "\u202f", "\u200b", "\ufeff", "\x1b"} {
		if strings.Contains(s, odd) {
			s = trimEnd(strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\n", " ").Replace(plain.Text(s)))
			break
		}
	}
	// An East Asian keyboard types a wide space after a marker, too.
	if opening, rest, ok := strings.Cut(s, "\u3000"); ok && opening != "" && strings.Trim(opening, " \t-*+#") == "" {
		return trimEnd(opening + " " + rest)
	}
	return s
}

// trimEnd and trimStart run many times for each line, and are faster than those of package strings.
func trimEnd(s string) string {
	for s != "" {
		if c := s[len(s)-1]; c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			break
		}
		s = s[:len(s)-1]
	}
	return s
}

func trimStart(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func trim(s string) string { return trimStart(trimEnd(s)) }

// lineEnd returns the end of the first line, which stands for the file's.
func lineEnd(text string) string {
	i := strings.IndexAny(text, "\r\n")
	switch {
	case i < 0:
		return "\n"
	case strings.HasPrefix(text[i:], "\r\n"):
		return "\r\n"
	}
	return text[i : i+1]
}

func endsLine(text string) bool {
	return text == "" || strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
}

// offset returns where line i starts. The line after the last starts at the end.
func (r *reading) offset(i int) int {
	if i < len(r.lines) {
		return r.lines[i].start
	}
	return len(r.file.Text)
}

// followsGap reports whether line i is the first of the file's body or has an empty line above it.
func (r *reading) followsGap(i int) bool { return i <= r.bodyStart || r.lines[i-1].text == "" }

// raw returns line i with its comments.
func (r *reading) raw(i int) string { return trimEnd(r.file.Text[r.offset(i):r.offset(i+1)]) }

// cutMarker returns what follows a line's list marker, and the column at which
// it starts. The column is zero if there is no marker.
func cutMarker(s string) (rest string, column int) {
	rest = trimStart(s)
	column = indentOf(s)
	n := digits(rest)
	switch {
	case rest == "":
		return rest, 0
	case rest[0] == '-' || rest[0] == '*' || rest[0] == '+':
		n, column = 1, column+1
	case strings.HasPrefix(rest, "•"):
		n, column = len("•"), column+1
	case 0 < n && n <= 9 && n < len(rest) && (rest[n] == '.' || rest[n] == ')'):
		n, column = n+1, column+n+1
	default:
		return rest, 0
	}
	after := trimStart(rest[n:])
	gap := len(rest) - n - len(after)
	switch {
	case gap == 0 && after != "":
		return rest, 0
	case gap == 0 || gap > 4:
		gap = 1
	case rest[n] == '\t':
		gap = 4 - column%4
	}
	return after, column + gap
}

func unmarked(s string) string {
	rest, _ := cutMarker(s)
	return rest
}

func hasMarker(s string) bool {
	_, column := cutMarker(s)
	return column > 0
}

func indentOf(s string) int {
	column := 0
	for i := 0; i < len(s) && (s[i] == ' ' || s[i] == '\t'); i++ {
		column++
		if s[i] == '\t' {
			column += 3 - (column-1)%4
		}
	}
	return column
}

func dedent(s string, columns int) string {
	for columns > 0 && s != "" && (s[0] == ' ' || s[0] == '\t') {
		columns--
		if s[0] == '\t' {
			columns -= 3
		}
		s = s[1:]
	}
	return s
}

// digits counts the digits that s starts with.
func digits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

func startsWithDigit(s string) bool { return digits(s) > 0 }

// join returns head and then the visible lines from first to end, less indent.
// Subheadings become bold labels, so that no entry brings headings into a briefing.
func (r *reading) join(head string, first, end, indent int) string {
	if first >= end {
		return head
	}
	var b strings.Builder
	b.Grow(len(head) + r.offset(end) - r.offset(first) + 1)
	b.WriteString(head)
	gap := 0
	for i := first; i < end; i++ {
		switch l := &r.lines[i]; {
		case l.hidden:
		case l.text == "":
			if gap == 0 || !r.lines[i-1].hidden {
				gap++
			}
		default:
			if b.Len() > 0 {
				b.WriteString(strings.Repeat("\n", gap+1))
			}
			gap = 0
			if l.subheading {
				b.WriteString("**" + strings.Trim(headingText(l.text), "*:： ") + ":**")
			} else {
				b.WriteString(dedent(l.text, indent))
			}
		}
	}
	return trimStart(b.String())
}

// body returns the lines that a reader of a core or rule file is meant to see.
func (r *reading) body() string {
	var b strings.Builder
	b.Grow(len(r.file.Text))
	gap, removed := 0, false
	for i := range r.lines {
		switch l := &r.lines[i]; {
		case l.hidden || l.omitted:
			removed = true
		case l.text == "":
			gap++
		default:
			if removed {
				gap = min(gap, 1)
			}
			if b.Len() > 0 {
				b.WriteString(strings.Repeat("\n", gap))
			}
			b.WriteString(l.text)
			b.WriteByte('\n')
			gap, removed = 0, false
		}
	}
	return b.String()
}

func (r *reading) omit(first, end int) {
	for i := first; i < end; i++ {
		r.lines[i].omitted = true
	}
}
