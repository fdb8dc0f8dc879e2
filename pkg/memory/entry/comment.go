package entry

import (
	"strconv"
	"strings"
	"unicode"
)

// A Comment is what stands between "<!--" and "-->" at the end of an entry's
// first line: a time, then key:value words and bare marks. It is kept as text
// so that unknown keys survive every change.
type Comment string

// The keys and marks that heed knows.
const (
	By        = "by"        // User or Agent
	Session   = "session"   // the first eight characters of the session's id
	Commit    = "commit"    // the short hash of a captured commit
	Branch    = "branch"    // where a decision was made
	Call      = "call"      // tells apart tool calls that give the same line
	Confirmed = "confirmed" // how often the entry was given, the first time included
	Checked   = "checked"   // the day of the last confirmation
	First     = "first"     // the "verified" dates that the text had before it was confirmed
	Until     = "until"     // the last day on which knowledge holds
	Also      = "also"      // other words for the same thing, joined by commas
	Read      = "read"      // AsEntry or AsAside, where the text around a passage no longer shows it
	Pinned    = "pinned"    // a mark: stays in a full briefing
	Promoted  = "promoted"  // a mark: also stands in the client's instruction file
	Reviewed  = "reviewed"  // a mark: a person has looked at what an agent wrote
)

// The values of [By].
const (
	User  = "user"
	Agent = "agent"
)

// The values of [Read].
const (
	AsEntry = "entry" // an entry begins here
	AsAside = "aside" // this is no entry
)

// Lookup returns the value of a key, and whether the key or mark is there.
func (c Comment) Lookup(key string) (string, bool) {
	if strings.Contains(string(c), key) {
		for word := range strings.FieldsSeq(string(c)) {
			if k, value, _ := strings.Cut(word, ":"); k == key {
				return value, true
			}
		}
	}
	return "", false
}

// Get returns the value of a key, or nothing.
func (c Comment) Get(key string) string {
	value, _ := c.Lookup(key)
	return value
}

// Has reports whether the key or mark is there.
func (c Comment) Has(key string) bool {
	_, ok := c.Lookup(key)
	return ok
}

// Confirmations returns how often the entry was given: at least once.
func (c Comment) Confirmations() int {
	value, ok := c.Lookup(Confirmed)
	if !ok {
		return 1
	}
	n, _ := strconv.Atoi(value)
	return max(n, 1)
}

// Minute returns the time of day in minutes, or -1 if there is none.
func (c Comment) Minute() int {
	if len(c) < 5 || c[2] != ':' {
		return -1
	}
	hour, err1 := strconv.ParseUint(string(c[:2]), 10, 8)
	minute, err2 := strconv.ParseUint(string(c[3:5]), 10, 8)
	if err1 != nil || err2 != nil {
		return -1
	}
	return int(hour*60 + minute)
}

// With sets a key in place, or adds it at the end. An empty value changes
// nothing. No value can add a word or end the comment.
func (c Comment) With(key, value string) Comment {
	if value == "" {
		return c
	}
	return c.replace(key, key+":"+Word(value))
}

// Marked adds a mark.
func (c Comment) Marked(mark string) Comment { return c.replace(mark, mark) }

// Without removes a key or mark.
func (c Comment) Without(key string) Comment { return c.replace(key, "") }

// Word returns value as a comment stores it.
func Word(value string) string {
	return strings.Map(func(r rune) rune {
		if r == '<' || r == '>' || unicode.IsSpace(r) || !unicode.IsGraphic(r) {
			return '_'
		}
		return r
	}, value)
}

func (c Comment) replace(key, with string) Comment {
	var words []string
	for word := range strings.FieldsSeq(string(c)) {
		if k, _, _ := strings.Cut(word, ":"); k == key {
			word, with = with, ""
		}
		if word != "" {
			words = append(words, word)
		}
	}
	if with != "" {
		words = append(words, with)
	}
	return Comment(strings.Join(words, " "))
}
