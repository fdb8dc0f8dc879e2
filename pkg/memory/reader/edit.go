package reader

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"heed/pkg/memory/entry"
)

// find returns the index of an entry that was read from the same text, or -1.
func (r *reading) find(e *entry.Entry) int {
	i := sort.Search(len(r.Entries), func(i int) bool { return r.Entries[i].Start >= e.Start })
	if i == len(r.Entries) || r.Entries[i].Start != e.Start || r.Entries[i].End != e.End {
		return -1
	}
	return i
}

// SetComment returns the text of f with the comment c on an entry. An empty c
// removes the comment. Remarks typed by hand stay.
func SetComment(f File, e *entry.Entry, c entry.Comment) (string, error) {
	r := read(f)
	i := r.find(e)
	if i < 0 {
		return "", errMoved
	}
	start, end, text := r.placeComment(r.places[i], c)
	r.Entries[i].Comment = c
	if !sameEntries(r.Entries, r.spliced(start, end, text).Entries) {
		return "", errors.New("a comment on this entry would change how the file reads")
	}
	return f.Text[:start] + text + f.Text[end:], nil
}

var errMoved = errors.New("the entry is no longer where it was in the file")

// placeComment returns the text that replaces the bytes from start to end.
func (r *reading) placeComment(p place, c entry.Comment) (start, end int, text string) {
	if c != "" {
		text = " " + commentOpen + " " + string(c) + " " + commentClose
	}
	for n := p.first; n < p.end; n++ {
		if r.lines[n].comment != "" {
			return r.replaceComment(n, text)
		}
	}
	if c == "" {
		return 0, 0, ""
	}
	for n := p.first; n < p.end; n++ {
		l, raw := &r.lines[n], r.raw(n)
		if !l.shown() || l.fenced || l.inComment {
			continue
		}
		// Inside a comment that runs on, heed's would close it.
		if open := eachComment(raw, func(int, int) {}); open >= 0 {
			if trimStart(raw[:open]) == "" || raw[open-1] != ' ' {
				continue
			}
			raw = trimEnd(raw[:open])
		}
		// After a row's last bar, a comment would be a cell too many.
		inner, endsInBar := strings.CutSuffix(raw, "|")
		if endsInBar && p.kind == tableRow && !strings.HasSuffix(inner, `\`) && strings.Count(raw, "`")%2 == 0 {
			raw = trimEnd(inner)
		}
		return l.start + len(raw), l.start + len(raw), text
	}
	p.kind = code // not indented, since a fence in the item may still be open
	return r.offset(p.end), r.offset(p.end), r.lineUnder(p, text[1:])
}

func (r *reading) replaceComment(n int, text string) (start, end int, with string) {
	raw, at := r.raw(n), r.lines[n].start
	eachComment(raw, func(from, to int) {
		if isOwnComment(asSeen(inside(raw[from:to]))) {
			start, end = from, to
		}
	})
	if before := trimEnd(raw[:start]); before != "" {
		return at + len(before), at + end, text
	}
	if text == "" && end == len(raw) {
		return at, r.offset(n + 1), ""
	}
	return at + start, at + end, trimStart(text)
}

// lineUnder returns text as a line to add at the end of an entry, and inside it.
func (r *reading) lineUnder(p place, text string) string {
	if i := r.blockAt(p.first); (p.kind == item || p.kind == ownItem) && r.blocks[i].end == p.end {
		_, column := cutMarker(r.lines[p.first].text)
		text = strings.Repeat(" ", column) + text
	}
	if r.needsGapBefore(p.end) && r.headingAt(p.end) == 0 {
		text += "\n"
	}
	return r.linesBefore(p.end, text+"\n")
}

// AddGuard says where a correction's new guard goes: text is to be spliced in
// at byte at.
func AddGuard(f File, e *entry.Entry, g entry.Guard) (at int, text string, err error) {
	r := read(f)
	i := r.find(e)
	switch {
	case i < 0:
		return 0, "", errMoved
	case r.Role == entry.Decision || r.Role == entry.Daily || r.Role == entry.Archive:
		return 0, "", errors.New("an entry of a log cannot have a guard")
	case r.places[i].kind == tableRow:
		return 0, "", errors.New("the correction is a table row, which has no room for a guard under it")
	}
	want := slices.Clone(r.Entries)
	want[i].Guards = append(slices.Clip(want[i].Guards), g)
	text = r.lineUnder(r.places[i], "- "+g.String())
	if !sameEntries(want, r.spliced(e.End, e.End, text).Entries) {
		return 0, "", errors.New("the guard would not read back under this correction")
	}
	return e.End, text, nil
}
