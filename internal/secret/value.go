package secret

import (
	"strings"
	"unicode/utf8"
)

// These bound the look ahead from any one word, which keeps the scan linear. A
// longer value is judged by its beginning and masked whole.
const (
	longestValue  = 100
	longestQuoted = 1000
)

// A value is a piece of text that may be a secret.
type value struct {
	start, end int
	text       string
	// after is where the text goes on, past any closing quote.
	after int
	// quoted is set between any quotes, and code between backticks.
	quoted, code bool
	// rest is all that follows a value which was too long to read.
	rest string
}

// isString reports whether the value is in quotes. Backticks do not count,
// since they hold names as often as values.
func (v value) isString() bool { return v.quoted && !v.code }

// from returns the value without its first n bytes.
func (v value) from(n int) value {
	v.start, v.text = v.start+n, v.text[n:]
	return v
}

// inCell returns the value without the bar that ends its table cell.
func (v value) inCell() value {
	if text, _, ok := strings.Cut(v.text, "|"); ok && !v.quoted {
		return value{start: v.start, end: v.start + len(text), text: text}
	}
	return v
}

// A tie says how surely the wording makes a value that of a name.
type tie uint8

const (
	nearby  tie = iota // in the same sentence
	stated             // "the password is X", where X may also be the next word of a sentence
	certain            // PASSWORD=X
)

// as returns the value's place if it is a secret of the role.
func (v value) as(r role, t tie) span {
	if !v.isSecret(r, t) {
		return span{}
	}
	return span{r.kind(), v.start, v.end + bareLength(v.rest, len(v.rest))}
}

// isSecret weighs what the name says, how surely the value is its own, and how
// the value looks.
func (v value) isSecret(r role, t tie) bool {
	shortest := [...]int{nearby: 8, stated: 6, certain: 3}[t]
	return len(v.text) >= shortest && v.looksSecret(r, t) && !standsIn(v.text) && !isVariable(v.text)
}

func (v value) looksSecret(r role, t tie) bool {
	if r == password && t == certain {
		return true
	}
	plainWord := len(v.text) < 12 && !strings.ContainsFunc(v.text, func(r rune) bool { return r < 'a' || r > 'z' })
	if plainWord && t < certain || strings.Contains(v.text, " ") {
		return false
	}
	l := lookOf(v.text)
	switch {
	case t == nearby:
		return r >= token && (l == random && measure(v.text).unbroken >= 12 || l >= chosen && isStrong(v.text))
	case r == doubtful:
		return l == random && len(v.text) >= shortestKey
	case r == password:
		return l >= chosen
	case l == chosen:
		return t == certain && r == token || isStrong(v.text) ||
			measure(v.text).unbroken >= 8 && 5*surprises(v.text) >= len(v.text)
	case l == wordy:
		return t == certain && r == token && len(v.text) >= 8
	}
	return l >= hexadecimal
}

// isStrong reports whether text meets the usual rule for passwords: letters,
// digits and a symbol. A version such as react@18 and a reference such as
// PR#1234 do too, so a word must be more than that.
func isStrong(text string) bool {
	m := measure(text)
	return m.lowers >= 3 && m.uppers > 0 && m.digits > 0 && m.symbols > 0 && !strings.ContainsAny(text, "=/([")
}

// valueAt reads the quoted or bare value that begins at i.
func valueAt(s string, i int) value {
	ticks := "`"
	if strings.HasPrefix(s[i:], "``") && !opensFence(s, i) {
		ticks = s[i:skip(s[:min(len(s), i+longestValue)], i, "`")]
	}
	for _, quotes := range [...]struct{ open, shut string }{
		{`"`, `"`}, {`'`, `'`}, {ticks, ticks}, {`\"`, `\"`}, {"“", "”"},
	} {
		if i == len(s) || s[i] != quotes.open[0] || !strings.HasPrefix(s[i:], quotes.open) {
			continue
		}
		i += len(quotes.open)
		for end := i; end < len(s) && end < i+longestQuoted && s[end] != '\n'; end++ {
			if strings.HasPrefix(s[end:], quotes.shut) {
				after := end + len(quotes.shut)
				return value{start: i, end: end, text: s[i:end], after: after, quoted: true, code: quotes.shut == ticks}
			}
			if s[end] == '\\' {
				end++
			}
		}
		break
	}
	end := i + bareLength(s[i:], longestValue)
	if end == i+longestValue {
		return value{start: i, end: end, text: s[i:end], after: end, rest: s[end:]}
	}
	if called(s[i:end]) {
		return value{start: i, end: i, after: end}
	}
	text := strings.TrimRight(s[i:end], `.,;:)}>\&`)
	if strings.HasSuffix(s[:i], "**") {
		text = strings.TrimSuffix(text, "**")
	}
	return value{start: i, end: i + len(text), text: text, after: i + len(text)}
}

func bareLength(s string, limit int) int {
	n := 0
	for n < min(len(s), limit) && (wordByte[s[n]] || s[n] > ' ' && !endsValue(s, n)) {
		n++
	}
	return n
}

func endsValue(s string, i int) bool {
	switch s[i] {
	case '"', '\'', '`':
		return true
	case '<':
		return strings.HasPrefix(s[i:], "</")
	case '&', ';', ',': // before the next pair of a query or connection string
		next := run(s, i+1, "_-")
		return next > i+1 && next+1 < len(s) && s[next] == '=' && s[next+1] > ' ' && s[next+1] != '='
	}
	// Chinese, Japanese and Korean text goes on with no space after a value.
	return s[i] >= 0xe3 && i > 0 && s[i-1] < utf8.RuneSelf && s[i] < 0xf0
}

// called reports whether text is code that fetches a value: a call or an index.
func called(text string) bool {
	at := run(text, 0, "_.:")
	return at > 0 && at < len(text) &&
		(text[at] == '(' || text[at] == '[') && strings.ContainsAny(text[len(text)-1:], "()[],;.")
}

// standsIn reports whether text is a reference to a secret, a placeholder or
// a remark on one.
func standsIn(text string) bool {
	if strings.Trim(text, "*xX.•…-_? ") == "" || strings.Contains(text, masked[:len(masked)-1]) {
		return true
	}
	if isPattern(text) {
		return true
	}
	switch text[0] {
	case '$':
		name := text[1:run(text, 1, "_:")]
		return name == "" || len(name) == 1 && len(text) == 2 ||
			!digit(name[0]) && (shouted(name) || len(name)+1 == len(text) && measure(name).digits == 0)
	case '<', '{', '[', '(', '|':
		return lookOf(text[1:]) < chosen || run(text, 1, "") >= len(text)-1 && !isRandom(text) ||
			strings.Contains(text, "](") || strings.HasPrefix(text, "{{")
	case '%':
		return len(text) == 2 || strings.HasSuffix(text, "%")
	case '/':
		return strings.Count(text, "/") > 1 && !isRandom(text)
	}
	for _, prefix := range [...]string{
		"./", "../", "~/", "process.env", "import.meta.", "os.environ", "env.", "secrets.", "config.", "settings.",
		"self.", "this.", "var.", "your_", "your-", "op://", "http://", "https://", "arn:",
	} {
		if hasPrefixFold(text, prefix) {
			return true
		}
	}
	return strings.Contains(text, "...") && len(text) < shortestKey ||
		oneOf(text, "true false yes no on off null nil none undefined empty unset string str required optional "+
			"redacted placeholder hidden value todo tbd include omit same-origin inherit base64 base64url "+
			"sha256 sha512 argon2 argon2id pbkdf2 ed25519 oauth2 utf-8")
}

// isPattern reports whether text is a regular expression that matches secrets, as
// a guard may have: it has a repeated class, and next to no text of its own.
func isPattern(text string) bool {
	repeats, literal := false, 0
	for i := 0; i < len(text) && literal < 4; i++ {
		switch c := text[i]; {
		case alnum(c):
			literal++
			continue
		case c == '\\':
			i++
		case c == '[':
			length := strings.IndexByte(text[i:], ']')
			if length < 0 { // cut off at a quote, as [^"]+ is
				return strings.HasPrefix(text[i:], "[^")
			}
			i += length
		case c != '.':
			continue
		}
		repeats = repeats || i+1 < len(text) && strings.IndexByte("+*{", text[i+1]) >= 0
		literal = 0
	}
	return repeats && literal < 4
}

// isVariable reports whether text is the name of a variable that holds a secret.
func isVariable(text string) bool {
	return run(text, 0, "_.") == len(text) && measure(text).digits == 0 && roleOf(text) != harmless &&
		(strings.Contains(text, ".") || strings.Contains(text, "_") && shouted(text))
}
