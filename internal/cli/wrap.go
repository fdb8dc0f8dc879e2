package cli

import (
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"heed/internal/plain"
)

// wrapped is [output.line] after a lead. On a terminal, a long line breaks
// between words and goes on under its first word. A pipe gets whole lines, for grep.
func (o *output) wrapped(lead, format string, args ...any) {
	text := sprintf(format, args...)
	if o.terminal {
		if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
			text = wrap(text, columns(lead), width)
		}
	}
	o.meter.end()
	_, _ = o.stdout.WriteString(lead + text + "\n") // flush reports a failure
}

// wrap breaks a text that begins in the column margin. A word that no line has room for stays whole.
func wrap(text string, margin, width int) string {
	var wrapped strings.Builder
	column := margin
	for i, word := range strings.Split(text, " ") {
		switch {
		case i == 0:
		case column > margin && word != "" && column+1+columns(word) > width:
			wrapped.WriteString("\n" + strings.Repeat(" ", margin))
			column = margin
		case column < width:
			wrapped.WriteByte(' ')
			column++
		}
		wrapped.WriteString(word)
		column += columns(word)
	}
	return wrapped.String()
}

// columns returns the room that a text takes on a terminal.
func columns(text string) (n int) {
	for _, r := range plain.Text(text) { // which leaves out colours
		switch {
		case unicode.IsMark(r):
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul),
			0x3000 <= r && r <= 0x30ff, 0xff01 <= r && r <= 0xff60, 0x1f300 <= r && r <= 0x1faff:
			n += 2
		default:
			n++
		}
	}
	return n
}
