package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// A Tail is what must be known of a file to append to it, and to read what was
// appended, without parsing it again.
type Tail struct {
	// Open promises that the text ends in a newline, or is empty, and that for
	// an entry dated Date or later [Insert] would only append its Markdown.
	// The other fields are set only if it is.
	Open bool
	// Line is the number that the next line will have.
	Line     int
	Date     entry.Date
	Headings []string
	Archived bool
}

// tail is open only after an item in heed's form, or in a file with nothing
// but its title. Anywhere else, one more line could change how the rest is read.
func (r *reading) tail() Tail {
	if r.NewestFirst || r.dangling || r.unclosed < len(r.lines) || !endsLine(r.file.Text) {
		return Tail{}
	}
	t := Tail{Open: true, Line: len(r.lines) + 1, Archived: r.Role == entry.Archive}
	if len(r.Entries) == 0 {
		titled := len(r.blocks) == 1 && len(r.groups) == 2 && r.groups[1].isTitle && r.isLog() &&
			r.lines[len(r.lines)-1].blank()
		if len(r.lines) == 0 || titled && r.bodyStart == 0 && r.onlyBlankFrom(r.blocks[0].end) {
			return t
		}
		return Tail{}
	}
	last := len(r.Entries) - 1
	p := r.places[last]
	if p.kind != ownItem || p.scope.leadIn != nil || !r.onlyBlankFrom(p.end) || r.lastAcceptingNew() != last {
		return Tail{}
	}
	t.Date, t.Headings = r.Entries[last].Date, r.Entries[last].Headings
	return t
}

func (r *reading) onlyBlankFrom(i int) bool {
	return !slices.ContainsFunc(r.lines[i:], func(l line) bool { return !l.blank() })
}

// Extend reads f.Text as the bytes appended at offset to the file that gave t.
// f.Role is that file's [Document.Role]. If ok, reading the whole file would
// give its old entries unchanged and then these. Anything but whole lines in
// heed's form, with their guards and in order of date, is not ok.
func (t Tail) Extend(f File, offset int) (entries []entry.Entry, next Tail, ok bool) {
	if !t.Open || f.Text == "" {
		return nil, t, t.Open
	}
	r := read(f)
	if !r.Tail.Open || len(r.Problems) > 0 || r.bodyStart > 0 {
		return nil, Tail{}, false
	}
	lines := 0
	for i, p := range r.places {
		e := &r.Entries[i]
		if p.kind != ownItem || p.first != lines || p.end-p.first != 1+len(e.Guards) || e.Date < t.Date {
			return nil, Tail{}, false
		}
		lines, t.Date = p.end, e.Date
		e.Headings, e.Archived = t.Headings, t.Archived
		e.Line, e.Start, e.End = e.Line+t.Line-1, e.Start+offset, e.End+offset
		for j := range e.Guards {
			e.Guards[j].Line += t.Line - 1
		}
	}
	// A final CR may be half of a CRLF that is still being written.
	if lines != len(r.lines) || strings.HasSuffix(f.Text, "\r") && strings.Contains(f.Text, "\n") {
		return nil, Tail{}, false
	}
	t.Line += lines
	return r.Entries, t, true
}
