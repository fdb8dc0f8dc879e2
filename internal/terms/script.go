package terms

import "unicode/utf8"

// A script is spaced, or one of those whose words cannot be told apart
// without a dictionary. Korean has spaces, but joins its particles on.
type script uint8

const (
	spaced script = iota
	han
	hiragana
	katakana
	hangul
	thai
)

func scriptOf(r rune) script {
	switch {
	case r < 0xe00:
		return spaced
	case r <= 0xeff, 0x1000 <= r && r <= 0x109f, 0x1780 <= r && r <= 0x17ff: // also Lao, Burmese and Khmer
		return thai
	case 0x3041 <= r && r <= 0x309f:
		return hiragana
	case 0x30a0 <= r && r <= 0x30ff:
		return katakana
	case r == '々', 0x3400 <= r && r <= 0x9fff, 0xf900 <= r && r <= 0xfaff, 0x20000 <= r && r <= 0x3ffff:
		return han
	case 0xac00 <= r && r <= 0xd7af:
		return hangul
	}
	return spaced
}

// appendPairs appends each pair of neighbouring characters, and each Han
// character, since many are words by themselves.
func appendPairs(terms []string, run string, kind script) []string {
	// A Korean noun of one syllable is in no pair of its own.
	if _, size := utf8.DecodeRuneInString(run); kind == hangul && (size == len(run) || particles.has(run[size:])) {
		terms = append(terms, run[:size])
	}
	previous := -1
	for i, r := range run {
		end := i + utf8.RuneLen(r)
		if kind == han && !stopPairs.has(run[i:end]) {
			terms = append(terms, run[i:end])
		}
		if previous >= 0 && !stopPairs.has(run[previous:end]) {
			terms = append(terms, run[previous:end])
		}
		previous = i
	}
	return terms
}

// Paired reports whether a term is a piece of unspaced text, which need not be
// a word at all.
func Paired(term string) bool {
	first, _ := utf8.DecodeRuneInString(term)
	return scriptOf(first) != spaced
}

// Weight says how much a term tells of what a text is about, before any
// memory is consulted: 1 for most.
func Weight(term string) float32 {
	first, size := utf8.DecodeRuneInString(term)
	switch kind := scriptOf(first); {
	case kind == hiragana:
		return 0.1
	case kind != spaced && size == len(term):
		return 0.3
	case kind == katakana, kind == thai: // a word is many pairs
		return 0.5
	case kind == spaced && (size == len(term) || vagueStems.has(term)):
		return 0.4
	case len(term) == 2 && term[0] <= '9' && term[1] <= '9': // a small number
		return 0.4
	}
	return 1
}
