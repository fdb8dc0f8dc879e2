package secret

import "strings"

// These bound the look ahead from any one word, which keeps the scan linear. A
// longer value is judged by its beginning and masked whole.
const (
	longestValue  = 100
	longestQuoted = 1000
)

// A value is the text that follows a name.
type value struct {
	start, end int
	text       string
	quoted     bool
	// rest is all that follows a value which was too long to read.
	rest string
}

func (v value) as(kind string) span {
	return span{kind, v.start, v.end + bareLength(v.rest, len(v.rest))}
}

// valueAt reads the quoted or bare value that begins at i.
func valueAt(s string, i int) value {
	for _, quotes := range [...][2]string{{`"`, `"`}, {`'`, `'`}, {"`", "`"}, {`\"`, `\"`}, {"“", "”"}} {
		if !strings.HasPrefix(s[i:], quotes[0]) {
			continue
		}
		i += len(quotes[0])
		for end := i; end < len(s) && end < i+longestQuoted && s[end] != '\n'; end++ {
			if strings.HasPrefix(s[end:], quotes[1]) {
				return value{start: i, end: end, text: s[i:end], quoted: true}
			}
			if s[end] == '\\' {
				end++
			}
		}
		break
	}
	end := i + bareLength(s[i:], longestValue)
	if end == i+longestValue {
		return value{start: i, end: end, text: s[i:end], rest: s[end:]}
	}
	text := strings.TrimRight(s[i:end], `.,;:)}>\&`)
	if called(s[i:end]) {
		text = ""
	}
	return value{start: i, end: i + len(text), text: text}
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
	// Chinese and Japanese punctuation, which no space follows.
	return strings.HasPrefix(s[i:], "\xe3\x80") || strings.HasPrefix(s[i:], "，")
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
	switch text[0] {
	case '$':
		name := text[1:run(text, 1, "_:")]
		return name == "" || len(name) == 1 && len(text) == 2 ||
			!digit(name[0]) && (shouted(name) || len(name)+1 == len(text) && measure(name).digits == 0)
	case '<', '{', '[', '(', '|':
		return !unwordly(text) || strings.HasPrefix(text, "{{")
	case '%':
		return len(text) == 2 || strings.HasSuffix(text, "%")
	case '/':
		return strings.Count(text, "/") > 1 && !generated(text)
	}
	for _, prefix := range [...]string{
		"./", "../", "~/", "process.env", "import.meta.", "os.environ", "env.", "secrets.", "config.", "settings.",
		"self.", "this.", "var.", "your_", "your-", "op://", "http://", "https://", "arn:",
	} {
		if hasPrefixFold(text, prefix) {
			return true
		}
	}
	return strings.HasSuffix(text, "...") && len(text) < shortestKey ||
		oneOf(text, "true false yes no on off null nil none undefined empty unset string str required optional "+
			"redacted hidden value todo tbd include omit same-origin inherit base64 base64url sha256 sha512 "+
			"argon2 argon2id pbkdf2 ed25519 oauth2 utf-8")
}

// names reports whether text is the name of a variable that holds a secret.
func names(text string) bool {
	return run(text, 0, "_.") == len(text) && measure(text).digits == 0 && roleOf(text) != harmless &&
		(strings.Contains(text, ".") || strings.Contains(text, "_") && shouted(text))
}

// holds reports whether the value is a secret of the role. It is certain when
// the syntax leaves no doubt that this is a value, and not the next word of a
// sentence.
func (v value) holds(r role, certain bool) bool {
	if r == harmless || len(v.text) < 3 || standsIn(v.text) || names(v.text) {
		return false
	}
	switch r {
	case password:
		return certain || unwordly(v.text) || len(v.text) >= 6 && measure(v.text).digits == len(v.text)
	case token:
		if strings.Contains(v.text, " ") {
			return false
		}
		return unwordly(v.text) && (certain || len(v.text) >= 8) || certain && len(v.text) >= 8 && measure(v.text).digits == 0
	default:
		return generated(v.text)
	}
}
