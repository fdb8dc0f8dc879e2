// Package plain keeps text from acting as anything but text.
package plain

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text removes what a reader cannot see: terminal escapes, control characters
// other than newline and tab, and invisible formatting. Joiners stay between
// non-ASCII characters, where scripts and emoji need them.
func Text(s string) string {
	i := 0
	for i < len(s) {
		if c := s[i]; ' ' <= c && c < 0x7f || c == '\n' || c == '\t' {
			i++
		} else if r, size := utf8.DecodeRuneInString(s[i:]); size > 1 && surelyVisible(r) {
			i += size
		} else {
			break
		}
	}
	if i == len(s) {
		return s
	}
	out := append(make([]byte, 0, len(s)), s[:i]...)
	last, _ := utf8.DecodeLastRune(out)
	if i == 0 {
		last = 0
	}
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		i += size
		switch {
		case ' ' <= r && r < 0x7f, r == '\n', r == '\t':
		case r == 0x1b:
			i += escapeLength(s[i:])
			continue
		case r == '\r' && strings.HasPrefix(s[i:], "\n"):
			continue
		case r == '\r', r == '\v', r == '\f', r == 0x85, r == 0x2028, r == 0x2029:
			r = '\n'
		case r == 0x200c, r == 0x200d, r == 0xfe0e, r == 0xfe0f:
			if last < utf8.RuneSelf || last == r {
				continue
			}
		case invisible(r):
			continue
		}
		out, last = utf8.AppendRune(out, r), r
	}
	return string(out)
}

// surelyVisible spares accented and Cyrillic letters, dashes, quotes and East
// Asian text the search of Unicode's tables.
func surelyVisible(r rune) bool {
	return 0xae <= r && r < 0x600 || 0x2010 <= r && r < 0x2028 || 0x2070 <= r && r < 0xd800 || 0xff00 <= r && r < 0xfff0
}

func invisible(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// escapeLength measures the parameters of a colour or cursor sequence, which
// would be litter without their escape character.
func escapeLength(s string) int {
	if !strings.HasPrefix(s, "[") {
		return 0
	}
	rest := strings.TrimLeft(s[1:], "0123456789;:?")
	if rest == "" || rest[0] < '@' || rest[0] > '~' {
		return 0
	}
	return len(s) - len(rest) + 1
}

// Line is [Text] on one line, with single spaces.
func Line(s string) string {
	s = Text(s)
	previous := ' '
	for _, r := range s {
		if r == ' ' && previous == ' ' || (r < ' ' || r > '~') && unicode.IsSpace(r) {
			return strings.Join(strings.Fields(s), " ")
		}
		previous = r
	}
	return strings.TrimSuffix(s, " ") // most lines need no copy
}

// LineAt returns the line of a text that holds the byte at offset.
func LineAt(text string, offset int) string {
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:offset], '\n')+1:], "\n")
	return line
}

// Clip shortens a line to about limit characters for display, at a space
// where there is one, and marks the cut.
func Clip(s string, limit int) string {
	for i := range s {
		limit--
		if limit < 0 {
			if space := strings.LastIndexByte(s[:i], ' '); space > i/2 {
				i = space
			}
			return s[:i] + "…"
		}
	}
	return s
}

// Count returns a number with its noun: "1 entry", "1,200 entries".
func Count(n int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "ry"); n != 1 && ok {
		noun = stem + "ries"
	} else if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number returns n with a comma between thousands.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return Number(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}

// Sentences splits text after each full stop, question or exclamation mark
// that ends a sentence. Joined again, the parts are the text.
func Sentences(text string) []string {
	var parts []string
	start, code := 0, false
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		switch r {
		case '`':
			code = !code
			continue
		case '。', '！', '？':
		case '.', '!', '?':
			rest := strings.TrimLeft(text[end:], "*_\")")
			next := strings.TrimLeft(rest, " \n")
			first, _ := utf8.DecodeRuneInString(next)
			if len(next) == len(rest) || unicode.IsLower(first) || r == '.' && abbreviated(text[start:i]) {
				continue
			}
			end = len(text) - len(next)
		default:
			continue
		}
		if !code && end > start {
			parts, start = append(parts, text[start:end]), end
		}
	}
	if start < len(text) {
		parts = append(parts, text[start:])
	}
	return parts
}

// abbreviated reports whether a full stop after s is likely not a sentence's.
func abbreviated(s string) bool {
	at := strings.LastIndexAny(s, " \n(")
	word := s[at+1:]
	switch strings.ToLower(word) {
	case "e.g", "i.e", "vs", "cf", "mr", "mrs", "ms", "dr", "st", "approx", "z.b", "bzw", "ca":
		return true
	}
	listNumber := strings.Trim(word, "0123456789") == "" && (at < 0 || s[at] == '\n')
	return listNumber || len(word) == 1 && unicode.IsUpper(rune(word[0]))
}
