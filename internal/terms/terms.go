// Package terms turns text into the terms by which it is indexed and sought.
package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// maxTerm leaves out encoded data, which nobody searches for.
const maxTerm = 64

// Words yields each word of text with its offset. An identifier is one word,
// and so is a run of a script that is written without spaces.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := -1
		for i, r := range text {
			inside := r|0x20-'a' < 26 && r|0x20 >= 'a' || '0' <= r && r <= '9' ||
				start >= 0 && (r == '_' || r == '\'' || r == '’') ||
				r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r))
			if inside && start < 0 {
				start = i
			} else if !inside && start >= 0 {
				if !yield(start, text[start:i]) {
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
	if ascii(word) {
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

func ascii(s string) bool {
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
	if !strings.ContainsFunc(word, func(r rune) bool { return scriptOf(r) == spaced || r >= 0xf900 }) && norm.NFC.IsNormalString(word) {
		return word
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if i := strings.IndexRune("’ øØłŁđĐıİ", r); i >= 0 {
			return rune("'   o o l l d d i i "[i])
		}
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFKD.String(strings.ReplaceAll(word, "ß", "ss"))))
}

func appendIdentifier(terms []string, word string) []string {
	if before, after, ok := strings.Cut(word, "'"); ok {
		switch after = strings.ToLower(strings.Trim(after, "'")); after {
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
		next, _ := utf8.DecodeRuneInString(word[i+utf8.RuneLen(r):])
		acronymEnds := unicode.IsUpper(last) && unicode.IsLower(next) && i+2 < len(word)
		if r == '_' || unicode.IsUpper(r) && (unicode.IsLower(last) || unicode.IsDigit(last) && unicode.IsLower(next) || acronymEnds) {
			terms, parts = appendStem(terms, word[start:i]), parts+1
			if start = i; r == '_' {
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
	if len(word) > 2 && word[len(word)-1] > '9' && ascii(word) {
		env := snowballstem.NewEnv(word)
		english.Stem(env)
		word = env.Current()
	}
	return append(terms, word)
}
