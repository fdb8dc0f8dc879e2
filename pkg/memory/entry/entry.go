// Package entry defines the unit of memory and the line that heed writes for it:
//
//   - 2027-01-02: No debug prints <!-- 14:20 by:user confirmed:3 pinned -->
//
// The date is local. The comment is optional and never injected. A
// correction's guards are nested bullets under it. docs/formats.md has the
// whole format, which is permanent once released.
package entry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// Kind is the type of an entry. A file's role is the kind of entry it yields.
type Kind uint8

// The kinds, in the order in which a briefing shows them.
const (
	Correction Kind = iota
	Rule
	Decision
	Core
	Daily
	Knowledge
	Archive
	Kinds = iota // how many there are
)

var kindNames = [Kinds]string{"correction", "rule", "decision", "core", "daily", "knowledge", "archive"}

func (k Kind) String() string { return kindNames[k] }

// KindNames lists the names of the kinds.
func KindNames() []string { return kindNames[:] }

// ParseKind is the inverse of [Kind.String]. It also takes the plural.
func ParseKind(name string) (Kind, bool) {
	for k, known := range kindNames {
		if name == known || strings.TrimSuffix(name, "s") == known {
			return Kind(k), true
		}
	}
	return 0, false
}

// An Entry is one correction, decision or fact, however its file spells it.
type Entry struct {
	Kind Kind
	// Archived entries are found by search and never injected.
	Archived bool
	// Text is the whole entry as markdown, without its list marker, leading
	// date, comments and guards. Lines end in "\n" alone. A correction begins
	// with any heading that forbids it.
	Text string
	// Short is a decision's title or a correction's rule with its exceptions.
	// It is one line of whole sentences, or empty if it would equal Text.
	Short string
	// Caption is the title of a correction whose Short has only the rule.
	Caption string
	// Headings are those above the entry, outermost first. In a topic file
	// they begin with its name and description.
	Headings []string
	Date     Date
	// Verified is the day that the text gives as in "(verified 2026-06-15)".
	Verified Date
	// FirstText is Text as it was before a confirmation changed that day, or empty.
	FirstText string
	Comment   Comment
	Guards    []Guard

	// Line is the entry's first line, from 1.
	Line int
	// Start and End bound its whole lines in the decoded file, guards
	// included.
	Start, End int

	ID ID
	// Path leads from the project's root to the file, with forward slashes.
	Path string
	// Scope is an agent's name, [Shared], or empty for the top level.
	Scope string
}

// Shared is the scope, and the folder, that every agent reads.
const Shared = "shared"

// IsAgent reports whether a scope is one agent's own.
func IsAgent(scope string) bool { return scope != "" && scope != Shared }

// Title returns the short form, or the text if there is none.
func (e *Entry) Title() string {
	if e.Short != "" {
		return e.Short
	}
	return e.Text
}

// Standalone returns a form of the text for a place where its headings are not:
// after those of a few words, which say where it holds. Longer ones describe a file.
func (e *Entry) Standalone(text string) string {
	for _, heading := range slices.Backward(e.Headings) {
		if len(strings.Fields(heading)) <= 4 && !strings.Contains(text, heading) {
			text = heading + ": " + text
		}
	}
	return text
}

// Place returns "path:line". A correction carried from another branch has no line.
func (e *Entry) Place() string {
	if e.Line == 0 {
		return e.Path + " on another branch"
	}
	return e.Path + ":" + strconv.Itoa(e.Line)
}

// An ID survives moves and confirmations; an edited entry has a new one. It
// has 48 bits, so that a million entries are unlikely to share one.
type ID uint64

func (id ID) String() string { return strconv.FormatUint(uint64(id)|1<<48, 16)[1:] }

// ParseID is the inverse of [ID.String].
func ParseID(s string) (ID, bool) {
	n, err := strconv.ParseUint(s, 16, 48)
	return ID(n), err == nil && len(s) == 12
}

// Identify hashes the scope, the kind and the text, whatever its letter case
// and spacing. The date counts for decisions and daily entries, which may
// rightly recur.
func (e *Entry) Identify() ID {
	key := make([]byte, 0, 512)
	key = append(append(key, e.Scope...), 0, byte(e.Kind))
	if e.Kind == Decision || e.Kind == Daily {
		key = strconv.AppendInt(key, int64(e.Date), 10)
	}
	// Each word gets one space before it. The loop has no branch at the end of a word, which would be mispredicted.
	key, last := append(key, ' '), ' '
	for _, r := range cmp.Or(e.FirstText, e.Text) {
		r = max(r, ' ')
		switch {
		case r < utf8.RuneSelf && uint32(r-'A') > 'Z'-'A':
		case unicode.IsSpace(r):
			r = ' '
		default:
			r = unicode.ToLower(r)
		}
		if max(r, last) > ' ' {
			key = utf8.AppendRune(key, r)
		}
		last = r
	}
	if last == ' ' {
		key = key[:len(key)-1]
	}
	return ID(xxhash.Sum64(key) >> 16)
}
