package reader

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// among reports whether word is in a list from words.go.
func among(list, word string) bool {
	// The word is sought without its bars, since a search for a bar would stop at every word.
	const longest = 48
	if word == "" || len(word) > longest || strings.Contains(word, "|") {
		return false
	}
	for at := 0; ; {
		i := strings.Index(list[at:], word)
		if i < 0 {
			return false
		}
		start, end := at+i, at+i+len(word)
		if start > 0 && list[start-1] == '|' && end < len(list) && list[end] == '|' {
			return true
		}
		at = start + 1
	}
}

// mentions reports whether text has a phrase of the list as whole words.
func mentions(text, list string) bool {
	text = strings.ToLower(text)
	// Most phrases are ruled out by a pair of bytes that the text lacks.
	var pairs [1 << 10]bool
	pair := func(s string, i int) int { return (int(s[i])<<5 ^ int(s[i+1])) % len(pairs) }
	for i := range len(text) - 1 {
		pairs[pair(text, i)] = true
	}
	for phrase := range strings.SplitSeq(strings.Trim(list, "|"), "|") {
		for rest := text; phrase != "" && pairs[pair(phrase, 0)] && pairs[pair(phrase, len(phrase)-2)]; {
			before, after, ok := strings.Cut(rest, phrase)
			if !ok {
				break
			}
			last, _ := utf8.DecodeLastRuneInString(before)
			if unspaced(firstRune(phrase)) || !unicode.IsLetter(last) && !unicode.IsLetter(firstRune(after)) {
				return true
			}
			rest = after
		}
	}
	return false
}

// unspaced reports whether r is of a script in which words run on.
func unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func notWordRune(r rune) bool { return !isWordRune(r) }

func hasWords(s string) bool { return strings.ContainsFunc(s, isWordRune) }

func startsLower(s string) bool { return unicode.IsLower(firstRune(s)) }

func words(s string) iter.Seq[string] { return strings.FieldsFuncSeq(s, notWordRune) }

// wordCount takes three characters of Chinese or Japanese for a word.
func wordCount(s string) int {
	n := 0
	for word := range strings.FieldsSeq(s) {
		if r := firstRune(word); unspaced(r) && !unicode.Is(unicode.Hangul, r) {
			n += (utf8.RuneCountInString(word) + 2) / 3
		} else if hasWords(word) {
			n++
		}
	}
	return n
}

// nameOf reduces a label or heading to what is looked up: lower case, without
// emphasis, emoji or a remark in brackets.
func nameOf(s string) string {
	s = strings.TrimLeftFunc(s, notWordRune)
	if i := strings.IndexAny(s, "(（"); i > 0 {
		s = s[:i]
	}
	return strings.ToLower(strings.TrimRightFunc(s, notWordRune))
}

// onlyWords reports whether every word of name is a number or in one of the lists.
func onlyWords(name string, lists ...string) bool {
	for word := range words(name) {
		listed := slices.ContainsFunc(lists, func(list string) bool { return among(list, word) })
		if !listed && !startsWithDigit(word) {
			return false
		}
	}
	return true
}

// opensWithRule reports whether s starts as an instruction does.
func opensWithRule(s string) bool {
	s = strings.TrimLeftFunc(s, notWordRune)
	if len(s) >= 6 && unspaced(firstRune(s)) {
		return among(ruleOpeners, s[:6])
	}
	end := strings.IndexAny(s, " *:,")
	if end < 0 {
		end = len(s)
	}
	return among(ruleOpeners, strings.ToLower(s[:end]))
}

// forbids reports whether a heading turns what stands under it into its
// opposite, as "Never" and "Things to avoid" do, and "Dos and don'ts" does not.
func forbids(heading string) bool {
	return wordCount(heading) <= 4 && mentions(heading, bans) &&
		!mentions(heading, "|and|vs|always|") && !strings.ContainsAny(heading, "/&")
}

func endsSentence(s string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, "*_\")"))
	return strings.ContainsRune(".!?。！？", r)
}

func endsInColon(s string) bool {
	s = strings.TrimRight(s, "*_ ")
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}

// unbold returns s without the emphasis that spans all of it.
func unbold(s string) (string, bool) {
	for _, mark := range [...]string{"**", "__"} {
		inner, opens := strings.CutPrefix(s, mark)
		inner, closes := strings.CutSuffix(strings.TrimRight(inner, ":："), mark)
		if opens && closes && !strings.Contains(inner, mark) {
			return inner, true
		}
	}
	return s, false
}

// cutID removes an id such as "ADR-001", "[LRN-20261205-001]" or "Lesson #3"
// from the start of s. "S3 buckets" and "UTF-8 names" have none.
func cutID(s string) (rest string, ok bool) {
	word, rest := cutWord(strings.TrimLeft(s, "[*`"))
	noun := among(entryNouns, strings.ToLower(word))
	if word == "" || !noun && (len(word) > 8 || word != strings.ToUpper(word) || word == strings.ToLower(word)) {
		return s, false
	}
	numbered := strings.TrimLeft(rest, "-_")
	if noun {
		numbered = strings.TrimLeft(rest, "-_ #№")
	}
	if !startsWithDigit(numbered) {
		return s, false
	}
	long := numbered != rest && digits(numbered) >= 2 || digits(numbered) >= 3
	rest = strings.TrimLeftFunc(numbered, func(r rune) bool { return r == '-' || r < utf8.RuneSelf && isWordRune(r) })
	title := strings.TrimLeft(rest, separators+"].)*`")
	if !noun && !long && (title == "" || trim(rest[:len(rest)-len(title)]) == "") {
		return s, false
	}
	return title, true
}
