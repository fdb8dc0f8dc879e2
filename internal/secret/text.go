package secret

import "strings"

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
	for i := 0; word != "" && i+len(word) <= len(list); i++ {
		if end := i + len(word); list[i] == word[0]|' ' && (i == 0 || list[i-1] == ' ') && (end == len(list) || list[end] == ' ') &&
			strings.EqualFold(word, list[i:end]) {
			return !strings.Contains(word, " ")
		}
	}
	return false
}

// A makeup counts what a value is made of.
type makeup struct {
	digits, uppers, lowers int
	// symbols leaves out what joins the parts of a name or a path.
	symbols int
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
			if m.uppers++; i > 0 && lower(value[i-1]) {
				m.humps++
			}
		default:
			if length = 0; strings.IndexByte("!@#$%^&*+=?~", c) >= 0 {
				m.symbols++
			}
		}
		m.unbroken = max(m.unbroken, length)
	}
	return m
}

// unwordly reports whether a value is unlike any word, name or number.
func unwordly(value string) bool {
	value = strings.TrimRight(value, "!?*")
	m := measure(value)
	if m.uppers+m.lowers == 0 {
		return len(value) >= 12 && m.digits == len(value)
	}
	// "sha256-hashed", "32-byte"
	if at := strings.LastIndexByte(value, '-'); at > 0 && m.symbols == 0 && m.unbroken < 10 {
		if last := value[at+1:]; strings.HasSuffix(last, "ed") || oneOf(last, "bit byte char character digit only") {
			return false
		}
	}
	return len(value) >= 6 && (m.digits > 0 || m.symbols > 0 || m.humps*4 > len(value) || m.unbroken >= 24)
}

// generated reports whether a value looks like a key, and not like a hash, a
// UUID or a long name.
func generated(value string) bool {
	m := measure(value)
	return m.unbroken >= 16 && m.digits >= 2 && skip(value, 0, "0123456789abcdefABCDEF-") < len(value)
}
