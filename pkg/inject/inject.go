// Package inject chooses the entries that go to the agent now, and words them.
// [Brief] serves the start of a context, [Recall] a prompt. The same index and
// request give the same bytes.
package inject

import (
	"strings"
	"time"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/pkg/memory/entry"
)

// A Request is what every injection depends on.
type Request struct {
	Index  *index.Index
	Budget int
	search.Age
	// Program is the name by which the agent runs heed.
	Program string
	// Branch is the current branch. IsDefault tells the default one.
	Branch    string
	IsDefault func(branch string) bool
	// Loaded reports whether the client has shown a promoted correction itself.
	// It may be nil.
	Loaded func(*entry.Entry) bool
	// Seen holds the entries that are in the context: true if whole, false if shortened.
	Seen  map[entry.ID]bool
	Notes []Note
	// Without is an entry to pass over, to learn what difference it makes.
	Without entry.ID
}

// A Note is a message from another agent or a person.
type Note struct {
	From string
	Sent time.Time
	Text string
}

// An Injection is text for the agent, with an account of it.
type Injection struct {
	// Text is empty if there is nothing to say.
	Text   string
	Tokens int
	Shown  []Shown
	// Sections count entries and tokens by kind, LeftOut what did not fit.
	Sections [entry.Kinds]Section
	LeftOut  [entry.Kinds]int
	// Notes lists those of the request that are in the text.
	Notes []int
}

// Shown is one entry of an injection.
type Shown struct {
	ID     entry.ID
	Number int
	Kind   entry.Kind
	Whole  bool
	// Title reminds a person which entry it is.
	Title string
}

// Title returns enough of an entry to remind a reader which it is.
func Title(e *entry.Entry) string { return plain.Clip(plain.Line(e.Title()), 160) }

// A Section is the part of an injection that holds one kind of entry.
type Section struct{ Entries, Tokens int }

// Noun returns what one entry of a kind is called.
func Noun(kind entry.Kind) string {
	return [...]string{"correction", "standing rule", "decision", "core entry", "daily log entry", "knowledge entry", "archived entry"}[kind]
}

// Counts words numbers of entries by kind, leaving out the kinds with none.
func Counts(counts [entry.Kinds]int) string {
	var parts []string
	for kind, n := range counts {
		if n > 0 {
			parts = append(parts, plain.Count(n, Noun(entry.Kind(kind))))
		}
	}
	return strings.Join(parts, ", ")
}

// wanted reports whether an entry may be injected at all.
func (r *Request) wanted(f *index.Facts) bool {
	if f.Archived || f.Expired(r.Today) || f.ID == r.Without {
		return false
	}
	return !f.Promoted || r.Loaded == nil || !r.Loaded(r.Index.Entry(f.Number))
}
