// Package adopt gathers what an agent needs in order to propose corrections and
// guards: rules that nothing enforces, and what the person typed in past
// sessions. It only ranks them; judging them is the agent's job.
//
// Begin at [Typed] and [Rules], and put their items on a page with [NewPage].
// [Replay] shows what guards would have done in the same sessions.
package adopt

import (
	"time"

	"heed/internal/disk"
	"heed/internal/plain"
)

// A Source is where an item comes from.
type Source string

// The sources of rules.
const (
	Instructions Source = "instructions"
	Memory       Source = "memory"
	// Feedback is a note that the client's model wrote for itself.
	Feedback Source = "feedback"
)

// The ways in which a person says something.
const (
	Prompt       Source = "prompt"
	Interruption Source = "interruption"
	Refusal      Source = "refusal"
	Answer       Source = "answer"
)

// An Item is one thing that may become a correction. All its text is masked.
type Item struct {
	Source Source `json:"source"`
	Text   string `json:"text"`

	// Place is where a rule stands, and Under the heading above it. Only the
	// memory's rules have an id.
	Place string `json:"place,omitempty"`
	Under string `json:"under,omitempty"`
	ID    string `json:"id,omitempty"`

	// Time is when it was last said, and After what the agent had just done.
	Time  time.Time `json:"time,omitzero"`
	After string    `json:"after,omitempty"`
	// Times counts how often it was said in much the same words.
	Times int `json:"times,omitempty"`

	// score is higher the likelier the item is a correction.
	score int
}

// likely is the score from which an item is worth reading first.
const likely = 2

// IsRule reports whether the item comes from a file, not from a session.
func (item *Item) IsRule() bool { return item.Place != "" }

// key is new when something is said again, so that a repeat is shown again.
func (item *Item) key() string {
	return disk.Key(string(item.Source), item.Text, item.Time.UTC().Format(time.RFC3339))
}

// shorten keeps both ends of a long line, since a task often follows an objection
// or comes before it.
func shorten(line string) string {
	const head, tail = 360, 140
	runes := []rune(line)
	if len(runes) <= head+tail {
		return line
	}
	return plain.Clip(line, head) + " " + string(runes[len(runes)-tail:])
}
