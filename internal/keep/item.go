package keep

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/pkg/memory"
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
)

// A key names an item.
type key struct {
	Path string `json:"path"`
	// Wording is the same for one entry wherever in the file it stands.
	Wording entry.ID `json:"wording"`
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

// whole returns the key of the item's entry.
func (k key) whole() key { return key{Path: k.Path, Wording: k.Wording} }

func (k key) isPart() bool { return k != k.whole() }

// An Item is an entry, a guard or a confirmation that has not reached the default branch.
type Item struct {
	key
	ID       entry.ID   `json:"id"`
	Kind     entry.Kind `json:"kind"`
	Archived bool       `json:"archived,omitempty"`
	// Written is the entry's date and time of day, which tell it from the same words saved again.
	Written string `json:"written,omitempty"`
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
	// Checkout is where an owed item goes, and Branch where one was forgotten.
	Checkout place  `json:"checkout,omitempty"`
	Branch   string `json:"branch,omitempty"`
	// Reached is set on a forgotten item that the default branch had by then.
	Reached bool `json:"reached,omitempty"`
	// Deferred is set on an owed item that git did not take: it was restored, or saved while git was busy.
	Deferred bool `json:"deferred,omitempty"`
	// Adopted is set on an item from an earlier journal, until it has been looked for.
	Adopted bool `json:"adopted,omitempty"`
	// Since is when it became owed or forgotten, or when an ended item left its last branch.
	Since time.Time `json:"since,omitzero"`
	// Told is set once the person has heard that it ended.
	Told bool `json:"told,omitempty"`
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
	it.Checkout, it.Branch, it.Reached, it.Deferred, it.Told = "", "", false, false, false
}

// Title returns the item on one line, for a person.
func (it *Item) Title() string {
	title := ""
	if entries := reader.Read(reader.File{Role: it.Kind, Text: it.Text}).Entries; len(entries) > 0 {
		title = strings.Join(strings.Fields(entries[0].Title()), " ")
	}
	if it.isPart() {
		return it.Guard + it.Mark + " of: " + title
	}
	return title
}

func writtenAt(e *entry.Entry) string {
	if e.Date == 0 {
		return ""
	}
	return e.Date.String() + " " + strconv.Itoa(e.Comment.Minute())
}

// largeFile is the size from which only the lines that matter are parsed, so
// that a write to a huge file stays quick. Such a file is followed by its dated list items.
const largeFile = 512 << 10

// A version is one text of a file, read into entries.
type version struct {
	*memory.Document
	index map[key]int
	lift  func(*entry.Entry) string
}

func parse(f *memory.File, text string) *version {
	v := &version{Document: f.Parse(text), index: map[key]int{}}
	for i := range slices.Backward(v.Entries) {
		if e := &v.Entries[i]; e.Archived == f.Archived {
			v.index[keyOf(f.Path, e)] = i
		}
	}
	return v
}

// entry returns the entry that a key is, or is part of. It is nil if the version lacks it.
func (v *version) entry(k key) *entry.Entry {
	if i, ok := v.index[k.whole()]; ok {
		return &v.Entries[i]
	}
	return nil
}

func (v *version) has(k key) bool {
	e := v.entry(k)
	switch {
	case e == nil:
		return false
	case k.Guard != "":
		return slices.ContainsFunc(e.Guards, func(g entry.Guard) bool { return g.String() == k.Guard })
	case k.Mark != "":
		return hasMark(e.Comment, k.Mark)
	}
	return true
}

// hasMark takes a higher count or a later check to include the earlier ones.
func hasMark(c entry.Comment, mark string) bool {
	name, value, _ := strings.Cut(mark, ":")
	found, ok := c.Lookup(name)
	switch name {
	case entry.Confirmed:
		return c.Confirmations() >= entry.Comment(mark).Confirmations()
	case entry.Checked:
		return found >= value
	}
	return ok && found == value
}

// beyond returns the keys of what v has and base lacks, in the file's order.
func (v *version) beyond(base *version) (keys []key) {
	for i := range v.Entries {
		e := &v.Entries[i]
		whole := keyOf(v.File.Path, e)
		if v.entry(whole) != e {
			continue
		}
		parts := []key{whole}
		for _, g := range e.Guards {
			parts = append(parts, key{Path: whole.Path, Wording: whole.Wording, Guard: g.String()})
		}
		if base.has(whole) { // a new entry's comment is in its text
			for _, mark := range marks(e.Comment) {
				parts = append(parts, key{Path: whole.Path, Wording: whole.Wording, Mark: mark})
			}
		}
		keys = append(keys, slices.DeleteFunc(parts, base.has)...)
	}
	return keys
}

// marks returns the words of a comment that confirming and curating change.
func marks(c entry.Comment) []string {
	names := []string{entry.Confirmed, entry.Checked, entry.Until, entry.Also, entry.Pinned, entry.Promoted, entry.Reviewed}
	return slices.DeleteFunc(strings.Fields(string(c)), func(word string) bool {
		name, _, _ := strings.Cut(word, ":")
		return !slices.Contains(names, name)
	})
}

// describe copies into an item what the version says of its entry.
func (v *version) describe(it *Item) {
	i := v.index[it.whole()]
	e := &v.Entries[i]
	if v.lift == nil {
		v.lift = reader.Lifter(v.File.Source(v.Text))
	}
	bare := func(text string) string {
		text = memory.Safe(strings.ReplaceAll(text, "\r\n", "\n"))
		for _, g := range e.Guards {
			text = strings.Replace(text, "\n  - "+g.String()+"\n", "\n", 1)
		}
		return text
	}
	it.ID, it.Kind, it.Archived, it.Written = e.ID, e.Kind, e.Archived, writtenAt(e)
	it.Text, it.Header, it.Source = bare(v.lift(e)), bare(v.header()), ""
	from := len(v.header())
	if i > 0 {
		from = v.Entries[i-1].End
	}
	if source := bare(v.Text[min(from, e.End):e.End]); source != it.Text {
		it.Source = source
	}
}

// header returns the text before the first entry.
func (v *version) header() string {
	const longest = 4 << 10
	if start := v.Entries[0].Start; start <= longest {
		return v.Text[:start]
	}
	return ""
}

// datedItems returns those dated list items of a text, with their nested lines, that pick accepts.
func datedItems(text string, pick func(item string) bool) string {
	var picked strings.Builder
	start, end := 0, 0
	flush := func() {
		if item := text[start:end]; strings.HasPrefix(item, "- ") && memory.Day(item[2:]) != 0 && pick(item) {
			picked.WriteString(item)
		}
	}
	for line := range strings.Lines(text) {
		if line[0] != ' ' && line[0] != '\t' {
			flush()
			start = end
		}
		end += len(line)
	}
	flush()
	return picked.String()
}

// compare reads two texts of a file. Of large ones it leaves out what they share.
func compare(f *memory.File, before, after string) (old, now *version) {
	if max(len(before), len(after)) > largeFile {
		before, after = without(before, after), without(after, before)
		if strings.Count(after, "\n") > mostItems || strings.Count(before, "\n") > mostItems {
			before, after = "", ""
		}
	}
	return parse(f, before), parse(f, after)
}

// without returns the dated list items of text that other lacks.
func without(text, other string) string {
	shared := map[string]bool{}
	datedItems(other, func(item string) bool {
		shared[item] = true
		return false
	})
	return datedItems(text, func(item string) bool { return !shared[item] })
}
