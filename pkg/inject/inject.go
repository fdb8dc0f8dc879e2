// Package inject turns ranked entries into the text that an agent is given,
// within a budget of tokens. A [Briefing] opens a context, and an [Update] adds
// to one. It reads no file and no clock: the same values give the same bytes.
package inject

import (
	"strings"
	"time"

	"heed/internal/plain"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// An Entry is an entry that may be shown.
type Entry struct {
	*entry.Entry
	// Part, if set, is what an [Update] shows of a text that is too long.
	Part string
	// Remark follows the text, as in "(on branch fix-login)".
	Remark string
	// Number is the entry's place in the memory. It is handed back in [Shown].
	Number int
	// Order sorts the entries of one kind in a briefing, lowest first.
	Order int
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
	// Held is room in the budget that is not used. See [Injection.WithLeftOff].
	Held budget.Size
	// Notes lists the notes that are in the text, by their place in the request.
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
	return [...]string{
		"correction", "standing rule", "decision", "core entry", "daily log entry", "knowledge entry", "archived entry",
	}[kind]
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
