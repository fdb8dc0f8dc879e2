// Package reader turns a markdown file into entries, and says which bytes to
// change to add or alter one.
package reader

import (
	"strings"

	"heed/pkg/memory/entry"
)

// A File is a memory file, decoded.
type File struct {
	Name string
	Role entry.Kind
	Text string
}

// A Document is a file as read.
type Document struct {
	Role        entry.Kind
	Topic       Topic
	Entries     []entry.Entry
	Body        string
	NewestFirst bool
	Problems    []Problem
	Tail        Tail
}

// A Topic is what a file's frontmatter says of it.
type Topic struct{ Name, Description, Type string }

// A Problem is something that a person should put right.
type Problem struct {
	Line       int
	Text, Hint string
}

// A Tail is what must be known of a file to read lines appended to it.
type Tail struct {
	Open     bool
	Line     int
	Date     entry.Date
	Headings []string
	Archived bool
}

// Read returns the file's one-line bullets.
func Read(f File) *Document {
	d := &Document{Role: f.Role}
	if f.Role == entry.Core || f.Role == entry.Rule {
		d.Body = f.Text
	}
	at, n := 0, 0
	for line := range strings.Lines(f.Text) {
		n++
		text := strings.TrimRight(line, "\r\n")
		if rest, ok := strings.CutPrefix(text, "- "); ok {
			e := entry.Entry{Kind: f.Role, Archived: f.Role == entry.Archive, Line: n, Start: at, End: at + len(line)}
			if day, after, ok := strings.Cut(rest, ": "); ok && entry.ParseDate(day) != 0 {
				e.Date, rest = entry.ParseDate(day), after
			}
			rest, comment, _ := strings.Cut(rest, " <!-- ")
			e.Text, e.Comment = entry.Unescape(rest), entry.Comment(strings.TrimSuffix(comment, " -->"))
			d.Entries = append(d.Entries, e)
		} else if parts := strings.Split(text, "`"); len(parts) > 2 && len(d.Entries) > 0 && strings.HasPrefix(text, "  - b") {
			e := &d.Entries[len(d.Entries)-1]
			g := entry.Guard{Before: strings.Contains(parts[0], "before"), Rule: parts[1], Line: n}
			if len(parts) > 4 {
				g.Containing = parts[3]
			}
			e.Guards, e.End = append(e.Guards, g), at+len(line)
		}
		at += len(line)
	}
	return d
}

// Extend reads lines appended at offset, if the tail is open.
func (t Tail) Extend(f File, offset int) (entries []entry.Entry, next Tail, ok bool) {
	return nil, t, false
}

// Insert says where a new entry goes, and as which text.
func Insert(f File, e *entry.Entry) (at int, text string, err error) {
	if f.Text != "" && !strings.HasSuffix(f.Text, "\n") {
		text = "\n"
	}
	return len(f.Text), text + e.Markdown(), nil
}

// SetComment returns the splice that gives an entry the comment c.
func SetComment(f File, e *entry.Entry, c entry.Comment) (start, end int, text string) {
	changed := *e
	changed.Comment = c
	return e.Start, e.End, changed.Markdown()
}

// AddGuard says where a correction's new guard goes, and as which text.
func AddGuard(f File, e *entry.Entry, g entry.Guard) (at int, text string, err error) {
	return e.End, "  - " + g.String() + "\n", nil
}

// Lift returns an entry as markdown that can stand in another file.
func Lift(f File, e *entry.Entry) string { return f.Text[e.Start:e.End] }
