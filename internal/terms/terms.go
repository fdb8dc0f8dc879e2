// Package terms turns text into the terms by which it is indexed and sought.
package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxTerm leaves out encoded data, which nobody searches for.
const maxTerm = 64

// Words yields each word of text with its offset. An identifier is one word, and
// so is C++, and a run of a script that is written without spaces.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := -1
		for i, r := range text {
			inside := isLetterOrDigit(r) || start >= 0 && (r == '_' || r == '\'' || r == '’')
			if inside && start < 0 {
				start = i
			} else if !inside && start >= 0 {
				if !yield(start, text[start:i+signLength(text, start, i)]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, text[start:])
		}
	}
}

func isLetterOrDigit(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|' ' && r|' ' <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// signLength measures the sign that ends the name text[start:end], as in C++ and F#.
func signLength(text string, start, end int) int {
	switch {
	case text[end] != '+' && text[end] != '#', text[end-1] <= '9', text[end-1] >= utf8.RuneSelf:
		return 0
	case strings.HasPrefix(text[end:], "++"):
		return len("++")
	case text[end] == '#' && (end-start == 1 || text[end-2] >= utf8.RuneSelf):
		return len("#")
	}
	return 0
}

// Of returns the terms of a text, in order.
func Of(text string) []string {
	var all []string
	for _, word := range Words(text) {
		all = Append(all, word)
	}
	return all
}

// Append appends the terms of one word: its stem or, for an identifier, the
// stems of its parts and of the whole. A stop word has none.
func Append(terms []string, word string) []string {
	if isASCII(word) {
		return appendIdentifier(terms, word)
	}
	word = fold(word)
	for word != "" {
		first, _ := utf8.DecodeRuneInString(word)
		kind := scriptOf(first)
		end := strings.IndexFunc(word, func(r rune) bool { return scriptOf(r) != kind })
		if end < 0 {
			end = len(word)
		}
		if kind == spaced {
			terms = appendIdentifier(terms, word[:end])
		} else {
			terms = appendPairs(terms, word[:end], kind)
		}
		word = word[end:]
	}
	return terms
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// fold removes accents and width variants, and keeps the marks that other
// scripts spell with.
func fold(word string) string {
	mayChange := func(r rune) bool { return scriptOf(r) == spaced || r >= 0xf900 }
	if !strings.ContainsFunc(word, mayChange) && norm.NFC.IsNormalString(word) {
		return word
	}
	apart := norm.NFKD.String(strings.ReplaceAll(word, "ß", "ss"))
	// й is a letter of its own, which the endings of Russian words depend on.
	apart = strings.ReplaceAll(strings.ReplaceAll(apart, "и\u0306", "й"), "И\u0306", "Й")
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if i := strings.IndexRune("’ øØłŁđĐıİ", r); i >= 0 {
			return rune("'   o o l l d d i i "[i])
		}
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		return r
	}, apart))
}

func appendIdentifier(terms []string, word string) []string {
	if name := strings.TrimRight(word, "+#"); name != word {
		if len(name) > 1 { // Notepad++ is a notepad, but C++ is not C
			terms = appendIdentifier(terms, name)
		}
		return append(terms, strings.ToLower(word))
	}
	if before, after, ok := strings.Cut(word, "'"); ok {
		switch strings.ToLower(strings.Trim(after, "'")) {
		case "t":
			return terms
		case "", "s", "re", "ve", "ll", "d", "m":
			word = before
		default:
			word = strings.ReplaceAll(word, "'", "_")
		}
	}
	start, parts := 0, 0
	var last rune
	for i, r := range word {
		if r == '_' || unicode.IsUpper(r) && beginsPart(last, word[i+utf8.RuneLen(r):]) {
			terms = appendStem(terms, word[start:i])
			start, parts = i, parts+1
			if r == '_' {
				start++
			}
		}
		last = r
	}
	terms = appendStem(terms, word[start:])
	if parts > 0 && start < len(word) {
		terms = appendStem(terms, strings.ReplaceAll(word, "_", ""))
	}
	return terms
}

// beginsPart reports whether a capital begins a part of an identifier, by the
// letter before it and the text after it: userId, utf8Name, HTTPServer, but not SKUs.
func beginsPart(before rune, after string) bool {
	lowers := len(after) - len(strings.TrimLeftFunc(after, unicode.IsLower))
	acronymEnds := unicode.IsUpper(before) && lowers > 0 && len(after) > 1 && after[:lowers] != "s"
	return unicode.IsLower(before) || unicode.IsDigit(before) && lowers > 0 || acronymEnds
}

func appendStem(terms []string, word string) []string {
	if word == "" || len(word) > maxTerm {
		return terms
	}
	word = strings.ToLower(word)
	if stopWords.has(word) {
		return terms
	}
	if regular, ok := irregular.lookup(word); ok {
		word = regular
	}
	return append(terms, stem(word))
}
