package secret

import (
	"strings"

	"heed/internal/plain"
)

// wordByte holds the bytes of names and of most keys.
var wordByte = [256]bool{
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true,
	'8': true, '9': true, 'A': true, 'B': true, 'C': true, 'D': true, 'E': true, 'F': true,
	'G': true, 'H': true, 'I': true, 'J': true, 'K': true, 'L': true, 'M': true, 'N': true,
	'O': true, 'P': true, 'Q': true, 'R': true, 'S': true, 'T': true, 'U': true, 'V': true,
	'W': true, 'X': true, 'Y': true, 'Z': true, 'a': true, 'b': true, 'c': true, 'd': true,
	'e': true, 'f': true, 'g': true, 'h': true, 'i': true, 'j': true, 'k': true, 'l': true,
	'm': true, 'n': true, 'o': true, 'p': true, 'q': true, 'r': true, 's': true, 't': true,
	'u': true, 'v': true, 'w': true, 'x': true, 'y': true, 'z': true, '_': true, '-': true,
}

func digit(c byte) bool { return '0' <= c && c <= '9' }
func upper(c byte) bool { return 'A' <= c && c <= 'Z' }
func lower(c byte) bool { return 'a' <= c && c <= 'z' }
func alnum(c byte) bool { return digit(c) || upper(c) || lower(c) }

// symbol leaves out what joins the parts of a name or a path.
func symbol(c byte) bool { return strings.IndexByte("!@#$%^&*+=?~", c) >= 0 }

const (
	decimalDigits = "0123456789"
	smallLetters  = "abcdefghijklmnopqrstuvwxyz"
)

// skip returns the first position from i whose byte is not in set.
func skip(s string, i int, set string) int {
	for i < len(s) && strings.IndexByte(set, s[i]) >= 0 {
		i++
	}
	return i
}

// run returns the end of the letters, digits and extra bytes that begin at i.
func run(s string, i int, extra string) int {
	for i < len(s) && (alnum(s[i]) || strings.IndexByte(extra, s[i]) >= 0) {
		i++
	}
	return i
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// oneOf reports whether word is, in any letter case, among the words of list.
func oneOf(word, list string) bool {
	if word == "" {
		return false
	}
	for i := 0; ; i++ {
		at := strings.IndexByte(list[i:], word[0]|' ')
		i += at
		end := i + len(word)
		if at < 0 || end > len(list) {
			return false
		}
		whole := (i == 0 || list[i-1] == ' ') && (end == len(list) || list[end] == ' ')
		if whole && strings.EqualFold(word, list[i:end]) {
			return !strings.Contains(word, " ")
		}
	}
}

// A makeup counts what a value is made of.
type makeup struct {
	digits, uppers, lowers, symbols int
	// humps are capitals that follow a small letter.
	humps int
	// unbroken is the longest run of letters and digits.
	unbroken int
}

func measure(value string) makeup {
	var m makeup
	length := 0
	for i := range len(value) {
		c := value[i]
		length++
		switch {
		case digit(c):
			m.digits++
		case lower(c):
			m.lowers++
		case upper(c):
			m.uppers++
			if i > 0 && lower(value[i-1]) {
				m.humps++
			}
		default:
			length = 0
			if symbol(c) {
				m.symbols++
			}
		}
		m.unbroken = max(m.unbroken, length)
	}
	return m
}

// lineStart returns where the line that holds i begins, taking a line that ends
// in a backslash as part of the next. It looks back a bounded way, which keeps
// the scan linear.
func lineStart(s string, i int) int {
	from := max(0, i-200)
	for {
		i = from + strings.LastIndexByte(s[from:i], '\n')
		if i < from || !strings.HasSuffix(strings.TrimSuffix(s[from:i], "\r"), `\`) {
			return i + 1
		}
	}
}

// opensFence reports whether a block of code begins at i.
func opensFence(s string, i int) bool {
	if i == len(s) || s[i] != '`' && s[i] != '~' {
		return false
	}
	line, _, _ := strings.Cut(s[i:min(len(s), i+longestQuoted)], "\n")
	return plain.IsFence(line)
}

func beginsLine(s string, i int) bool {
	before := strings.TrimRight(s[:i], " \t-*")
	return before == "" || before[len(before)-1] == '\n'
}

func endsLine(s string, i int) bool {
	i = skip(s, i, " \t\r")
	return i == len(s) || s[i] == '\n' || s[i] == '#'
}

// wordBefore returns the word that only spaces part from position i.
func wordBefore(s string, i int) string {
	s = strings.TrimRight(s[:i], " ")
	start := len(s)
	for start > 0 && len(s)-start < longestValue && wordByte[s[start-1]] {
		start--
	}
	return s[start:]
}
