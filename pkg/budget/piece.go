package budget

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	end class = iota
	letter
	number
	space
	newline
	sign
)

// pieceLength returns the length of the first piece of text, as cl100k_base's
// pattern cuts it. No token spans two pieces. Running the pattern itself costs
// 2 µs a token, which is more than everything else in a briefing.
func pieceLength(text string) int {
	first, size := classify(text)
	if n := contraction(text); n > 0 {
		return n
	}
	second, _ := classify(text[size:])
	switch {
	case first == letter, second == letter && (first == space || first == sign):
		return run(text, size, letter, len(text))
	case first == number:
		return run(text, size, number, 2)
	case first == sign, text[0] == ' ' && second == sign:
		return run(text, run(text, size, sign, len(text)), newline, len(text))
	}
	blank := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	if last := strings.LastIndexAny(blank, "\r\n"); last >= 0 {
		return last + 1
	}
	// The last space belongs to the word after it.
	if _, last := utf8.DecodeLastRuneInString(blank); len(blank) < len(text) && last < len(blank) {
		return len(blank) - last
	}
	return len(blank)
}

func contraction(text string) int {
	if text[0] == '\'' {
		for _, suffix := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
			if len(text) >= len(suffix) && strings.EqualFold(text[:len(suffix)], suffix) {
				return len(suffix)
			}
		}
	}
	return 0
}

// run returns where up to limit characters of one class end.
func run(text string, at int, of class, limit int) int {
	for ; limit > 0; limit-- {
		c, size := classify(text[at:])
		if c != of {
			break
		}
		at += size
	}
	return at
}

func classify(text string) (class, int) {
	if text == "" {
		return end, 0
	}
	if text[0]|0x20-'a' < 26 {
		return letter, 1
	}
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '\n', r == '\r':
		return newline, size
	case unicode.IsSpace(r):
		return space, size
	case unicode.IsLetter(r):
		return letter, size
	case unicode.IsNumber(r):
		return number, size
	}
	return sign, size
}
