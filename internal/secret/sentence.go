package secret

import (
	"strings"
	"unicode/utf8"
)

// reach is how many words from its name a secret is looked for.
const reach = 10

// appendInSentence appends the secrets that share a sentence with a name:
// "the password for staging is X", "Password (staging): X", "use X as the password".
func appendInSentence(spans []span, s string, n name) []span {
	if p := beforeName(s, n); p.found() {
		spans = append(spans, p)
	}
	// The words between the name and its value must say whose it is. In
	// "password reset: X" they make it the name of something else.
	about, linked, previous := true, true, ""
	at := n.end
	for words := 0; words < reach && (about || n.role >= token); words++ {
		start := nextWord(s, at, linked && words > 0 || strings.HasPrefix(s[at:], ":"))
		if start < 0 {
			break
		}
		// Most words are plain ones, which matter only while they lead to a value.
		if end := run(s, start, ""); !about && end-start < 12 && endsWord(s, end) {
			previous, at, linked = s[start:end], end, false
			continue
		}
		gap := s[at:start]
		if words == 0 && gap == "." {
			break // the name of a file or a field
		}
		v := valueAt(s, start)
		labelled := isLink(gap)
		t := nearby
		switch {
		case !about, words == 0 && strings.ContainsAny(gap, ",;)"):
		case labelled && n.role == password && isWholeValue(s, v) && isLabel(s, n):
			t = certain
		case n.role == password && oneOf(previous, "is was now") && (v.isString() || isLastWord(s, n, v)):
			t = certain
		case labelled || linked && (words > 0 || lookOf(v.text) != chosen || measure(v.text).digits > 0):
			t = stated
		}
		p := v.as(n.role, t)
		if p.found() && !describes(s, v.end) && (t > nearby || !isIdentifier(previous, v.text)) {
			spans = append(spans, p)
		}
		linked = about && oneOf(v.text, "is was are to now be ist est es") || v.text == "from" && previous == "changed"
		if words == 0 && !linked && !labelled && !strings.Contains(gap, "(") {
			about = oneOf(v.text, qualifiers)
		}
		// A label has one value. In "Password: ask Kim: ext4021" that is "ask".
		about = about && !labelled
		previous, at = v.text, max(v.after, start+1)
	}
	return spans
}

// qualifiers begin the words that say whose secret it is, or what happened to it.
const qualifiers = "for of on in at has will should got changed set rotated updated used we i you value"

// nextWord returns where the next word of the sentence begins, or -1. Words in
// other scripts are passed over. Only a value that was announced may stand on
// the next line.
func nextWord(s string, i int, announced bool) int {
	const longestGap = 60
	for limit := min(len(s), i+longestGap); i < limit; i++ {
		switch c := s[i]; {
		case c == ' ':
		case alnum(c):
			return i
		case opensFence(s, i):
			i = run(s, skip(s, i, "`~"), "") - 1
		case c == '\n' && !announced, strings.HasPrefix(s[i:], ". "), strings.HasPrefix(s[i:], "。"):
			return -1
		case (c == '#' || c == '-') && endsWord(s, skip(s, i, "#->")):
			i = skip(s, i, "#->") - 1
		case strings.HasPrefix(s[i:], "“"), ' ' < c && c < utf8.RuneSelf && strings.IndexByte(":=|*(),;>./", c) < 0:
			return i
		}
	}
	return -1
}

func endsWord(s string, i int) bool { return i == len(s) || s[i] <= ' ' }

// isLink reports whether the gap between two words makes the second a value: it
// has a colon, an arrow, a dash, a table's bar, or a word in another script.
func isLink(gap string) bool {
	return gap != " " && (strings.ContainsAny(gap, ":=|->") || utf8.RuneCountInString(gap) < len(gap))
}

// isLabel reports whether a name is in the first words of its line.
func isLabel(s string, n name) bool {
	return strings.Count(strings.TrimLeft(s[lineStart(s, n.start):n.start], " \t-*|"), " ") <= 1 &&
		hasSuffixFold(s[n.start:n.end], "password")
}

// isWholeValue reports whether a single word is all that follows a colon on its
// line, and no remark such as "rotated" or "see-wiki".
func isWholeValue(s string, v value) bool {
	colon := strings.HasSuffix(strings.TrimRight(s[:v.start], " *"), ":")
	return colon && endsLine(s, v.end) && lookOf(v.text) != technical && !isRemark(v.text)
}

func isRemark(word string) bool {
	return hasSuffixFold(word, "ed") || hasSuffixFold(word, "ly") ||
		oneOf(word, "vault keychain bitwarden lastpass keepass same unknown done missing pending weak strong")
}

// isLastWord reports whether a word ends a sentence such as "the password is X",
// and is none of those that say what a password is like.
func isLastWord(s string, n name, v value) bool {
	const shortest = len("admin")
	end := skip(s, v.after, ".")
	ends := endsLine(s, end) || end > v.after && s[end] == ' ' || strings.HasPrefix(s[end:], " <!--")
	return ends && len(v.text) >= shortest && run(s, v.start, "") == v.end && lookOf(v.text) == wordy &&
		hasSuffixFold(s[n.start:n.end], "password") && !isRemark(v.text) && !soundsLikeAdjective(v.text)
}

func soundsLikeAdjective(word string) bool {
	for ending := range strings.FieldsSeq("ing ble ive ory ary ent ant ous less ful al ect ic en own lid where") {
		if hasSuffixFold(word, ending) {
			return true
		}
	}
	return oneOf(word, "wrong right blank short longer shorter simple complex random unique secret private public "+
		"secure insecure unsafe stale fresh reset ready enough below above there yours theirs default plaintext "+
		"cleartext lowercase uppercase unclear stronger weaker")
}

// describes reports whether the next word makes the one that ends at i a way of
// keeping a secret, as in "Whirlpool512 hashed".
func describes(s string, i int) bool {
	i = skip(s, i, " ")
	return oneOf(s[i:run(s, i, "")], "hashed encoded encrypted signed salted based compliant characters")
}

// isIdentifier reports whether a random value is an id, by the word before it or
// by a prefix such as the one in cus_Nf3rFeUfNV2Hib.
func isIdentifier(previous, text string) bool {
	prefix := skip(text, 0, smallLetters)
	return oneOf(previous, "id commit hash sha session request trace job run build pod address contract") ||
		prefix >= 2 && strings.HasPrefix(text[prefix:], "_") || strings.HasPrefix(text, "0x") ||
		strings.ContainsAny(strings.TrimRight(text, "="), "=(")
}

// beforeName returns the secret in "X is the staging password" and "use X as
// the password".
func beforeName(s string, n name) span {
	from := lineStart(s, n.start)
	line := s[from:n.start]
	for range 6 {
		link := wordBefore(line, len(line))
		line = strings.TrimSuffix(strings.TrimRight(line, " "), link)
		if link == "" {
			break
		}
		if !oneOf(link, "as is was for") {
			continue
		}
		text := strings.TrimRight(line, " *")
		start := from + strings.LastIndexByte(text, ' ') + 1
		v := valueAt(s, skip(s, start, "*("))
		// In "X is the password reset page", the name is only part of another.
		next := s[skip(s, n.end, " "):]
		whole := run(next, 0, "") == 0 || oneOf(next[:run(next, 0, "")], "for of on in at to when and if with")
		switch {
		case !whole, v.after > from+len(line):
			return span{}
		case link == "as" && v.isString() && n.role == password:
			return v.as(n.role, certain)
		case link == "for" && !oneOf(wordBefore(s, start), "use enter type with"):
			return v.as(n.role, nearby)
		}
		return v.as(n.role, stated)
	}
	return span{}
}

// afterLogin returns the password in "Login: admin / X" and "credentials admin:X",
// whose first word ends at i.
func afterLogin(s string, i int) span {
	user := skip(s, i, " :*`")
	end := run(s[:min(len(s), user+longestValue)], user, "_-.@")
	for _, separator := range [...]string{" / ", "` / ", ":"} {
		if end > user && strings.HasPrefix(s[end:], separator) {
			return valueAt(s, end+len(separator)).as(password, stated)
		}
	}
	return span{}
}

// appendInColumn appends the secrets in a table's column that a name heads.
func appendInColumn(spans []span, s string, n name) []span {
	if !strings.HasPrefix(s[skip(s, n.end, " *`"):], "|") {
		return spans
	}
	from := lineStart(s, n.start)
	column := strings.Count(s[from:n.start], "|")
	if column == 0 || from > 0 && s[from-1] != '\n' {
		return spans
	}
	at, row := from, 0
	for line := range strings.Lines(s[from:]) {
		isRule := strings.Trim(line, "|-: \r\n") == ""
		if !strings.Contains(line, "|") || isRule != (row == 1) {
			break
		}
		cell := 0
		for range column {
			cell += strings.IndexByte(line[cell:], '|') + 1
		}
		if p := valueAt(s, skip(s, at+cell, " *")).inCell().as(n.role, stated); row > 1 && p.found() {
			spans = append(spans, p)
		}
		at, row = at+len(line), row+1
	}
	return spans
}

// appendTranslated appends the secrets that follow "password" in a language
// that spells it with other letters. The search is for the end of each word,
// which no capital changes and which is quick to rule out.
func appendTranslated(spans []span, s string) []span {
	for _, word := range [...]string{"ароль", "密码", "密碼", "パスワード", "비밀번호", "ña"} {
		for at := 0; ; {
			i := strings.Index(s[at:], word)
			if i < 0 {
				break
			}
			at += i + len(word)
			if word != "ña" || hasSuffixFold(s[:at], "contraseña") {
				spans = appendInSentence(spans, s, name{role: password, start: at, end: at})
			}
		}
	}
	return spans
}
