package keep

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A state is what has become of an item.
type state string

const (
	// holding items are in at least one place.
	holding state = "holding"
	// owed items hold, and wait to be written to their file.
	owed state = "owed"
	// ended items were taken out, and can be restored.
	ended state = "ended"
	// forgotten items stay out of force even where git brings them back.
	forgotten state = "forgotten"
	// lifted items are guards that a command has taken off. An agent's git command does not put them back.
	lifted state = "lifted"
)

// A key names an item.
type key struct {
	Path string `json:"path"`
	// Wording is the same for one entry wherever in the file it stands.
	Wording entry.ID `json:"wording"`
	// Twin names the entry's heading, if its file has the same words under another.
	Twin string `json:"twin,omitempty"`
	// With a Guard, or a Mark such as "confirmed:2", the item is only that part of its entry.
	Guard string `json:"guard,omitempty"`
	Mark  string `json:"mark,omitempty"`
}

func keyOf(path string, e *entry.Entry) key {
	bare := entry.Entry{Text: e.Text}
	if e.Kind == entry.Decision || e.Kind == entry.Daily {
		bare.Kind, bare.Date = entry.Decision, e.Date
	}
	return key{Path: path, Wording: bare.Identify()}
}

// twinKey is [keyOf] for an undated entry whose words recur. It has only the
// nearest heading, since that is the one that moves with an entry.
func twinKey(path string, e *entry.Entry) key {
	k := keyOf(path, e)
	if under(e) != "" {
		k.Twin = disk.Key(e.Headings[len(e.Headings)-1])
	}
	return k
}

// whole returns the key of the item's entry.
func (k key) whole() key { return key{Path: k.Path, Wording: k.Wording, Twin: k.Twin} }

func (k key) isPart() bool { return k != k.whole() }

// An Item is an entry, a guard or a confirmation that has not reached the default branch.
type Item struct {
	key
	ID       entry.ID   `json:"id"`
	Kind     entry.Kind `json:"kind"`
	Archived bool       `json:"archived,omitempty"`
	// Written is the entry's date and time of day, which tell it from the same words saved again.
	Written string `json:"written,omitempty"`
	// Under names the headings of a forgotten entry with no date. Under others, its words are another entry.
	Under string `json:"under,omitempty"`
	// Opening finds it in a large file, and has none of its words.
	Opening uint64 `json:"opening,omitempty"`
	// Text is the entry as a list item, without its guards.
	Text string `json:"text,omitempty"`
	// Header is what its file began with. Source is the entry as it stood there,
	// with any headings since the entry before, if that differs from Text.
	Header string `json:"header,omitempty"`
	Source string `json:"source,omitempty"`

	State state `json:"state"`
	// In lists the places that have it.
	In []place `json:"in,omitempty"`
	// Local is set if it was written in this clone. Only such an item is written back.
	Local     bool `json:"local,omitempty"`
	Committed bool `json:"committed,omitempty"`
	Pushed    bool `json:"pushed,omitempty"`
	// Checkout is where an owed item goes or a guard was lifted, and Branch where one was forgotten or lifted.
	Checkout place  `json:"checkout,omitempty"`
	Branch   string `json:"branch,omitempty"`
	// Reached is set on a forgotten item that the default branch had by then.
	Reached bool `json:"reached,omitempty"`
	// Deferred is set on an owed item that git did not take: it was restored, or saved while git was busy.
	Deferred bool `json:"deferred,omitempty"`
	// Returned is set on a lifted guard that an agent's git command has put back.
	Returned bool `json:"returned,omitempty"`
	// Adopted is set on an item from an earlier journal, until it has been looked for.
	Adopted bool `json:"adopted,omitempty"`
	// Since is when it became owed or forgotten, or when an ended item left its last branch.
	Since time.Time `json:"since,omitzero"`
	// Told is set once the person has heard that it ended, or need not, since it was only reworded.
	Told bool `json:"told,omitempty"`
	// Saved is a hash of the text of a bulk file, as it was when its copy was made.
	Saved uint64 `json:"saved,omitempty"`

	// bulk is the text of a bulk file, if it has just been read.
	bulk string
}

func (it *Item) holds() bool { return it.State == holding || it.State == owed }

func (it *Item) isIn(p place) bool { return slices.Contains(it.In, p) }

// inAny reports whether a place of one of the kinds has the item.
func (it *Item) inAny(kinds ...placeKind) bool {
	return slices.ContainsFunc(it.In, func(p place) bool { return slices.Contains(kinds, p.kind()) })
}

// become changes the state, and clears what belonged to the old one.
func (it *Item) become(s state, since time.Time) {
	it.State, it.Since = s, since
	it.Checkout, it.Branch, it.Reached, it.Deferred, it.Returned = "", "", false, false, false
	it.Told = it.Told && s == ended
}

// Title returns the item on one line, for a person.
func (it *Item) Title() string {
	if it.isBulk() {
		return "all of " + it.Path
	}
	title := ""
	if entries := reader.Read(reader.File{Role: it.Kind, Text: it.Text}).Entries; len(entries) > 0 {
		title = strings.Join(strings.Fields(entries[0].Title()), " ")
	}
	if it.isPart() {
		return it.Guard + it.Mark + " of: " + title
	}
	return title
}

func under(e *entry.Entry) string {
	if e.Date != 0 || len(e.Headings) == 0 {
		return ""
	}
	return disk.Key(e.Headings...)
}

// forgets reports whether an entry with the words of a forgotten item is that one.
func (it *Item) forgets(e *entry.Entry) bool { return it.Under == "" || it.Under == under(e) }

func writtenAt(e *entry.Entry) string {
	if e.Date == 0 {
		return ""
	}
	return e.Date.String() + " " + strconv.Itoa(e.Comment.Minute())
}
