package reader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// A spot is a line before which a new entry might go.
type spot struct {
	line  int
	level int  // of a heading to put above the entry, or zero
	tight bool // the entry continues the list above
}

// Insert says where a new entry goes: text is to be spliced in at byte at. It
// tries the places that the file's author would choose, and takes the first
// where the file reads back with this entry added and no other changed.
func Insert(f File, e *entry.Entry) (at int, text string, err error) {
	r := read(f)
	want := entry.Entry{Text: oneLine(e.Text), Date: e.Date, Comment: e.Comment, Guards: e.Guards}
	if r.readsBackAs(e.Markdown(), &want) == nil {
		return 0, "", errors.New("the entry would not read back: it needs a date and text, " +
			"and only a correction has guards, each on one line")
	}
	if r.Tail.Open && e.Date >= r.Tail.Date {
		return len(f.Text), r.linesBefore(len(r.lines), e.Markdown()), nil
	}
	for _, s := range r.spots() {
		if s.line > r.unclosed {
			continue
		}
		at, text = r.offset(s.line), r.textAt(s, e.Markdown())
		if r.addsOnly(r.spliced(at, at, text), at+len(text), &want) {
			return at, text, nil
		}
	}
	const noPlace = "no safe place for a new entry"
	if r.unclosed < len(r.lines) {
		return 0, "", fmt.Errorf(noPlace+": the fence or comment on line %d is never closed", r.unclosed+1)
	}
	return 0, "", errors.New(noPlace + ": wherever it went, it would change how the lines around it are read")
}

// InsertLifted returns the text of f with markdown from a [Document.Lifter] added where a
// new entry would go today. The caller checks that it reads back.
func InsertLifted(f File, markdown string, today entry.Date) (string, error) {
	standIn := &entry.Entry{Date: today, Text: "\ue000", Comment: "00:00 by:user"}
	at, text, err := Insert(f, standIn)
	if err != nil {
		return "", err
	}
	ended := strings.NewReplacer("\n", lineEnd(f.Text)).Replace
	return f.Text[:at] + strings.Replace(text, ended(standIn.Markdown()), ended(markdown), 1) + f.Text[at:], nil
}

// spots lists the places for a new entry, best first.
func (r *reading) spots() []spot {
	var spots []spot
	if r.NewestFirst {
		log := r.logSection()
		if i := slices.IndexFunc(r.places, func(p place) bool { return p.date != 0 && r.acceptsNew(p, log) }); i >= 0 {
			first := r.places[i]
			for i > 0 && first.kind != heading && r.places[i-1].kind == item && r.places[i-1].scope == first.scope {
				i-- // to the top of the list
			}
			top := r.places[i].top
			if top > 0 && r.isMergeMarker(top-1, '<') {
				top--
			}
			spots = append(spots, spot{line: top})
			if level := r.headingAt(top); level > 0 {
				spots = append(spots, spot{line: top, level: level})
			}
		}
	}
	if i := r.lastAcceptingNew(); i >= 0 {
		p := r.places[i]
		s := r.after(p.end)
		s.tight = (p.kind == item || p.kind == ownItem) && p.scope.leadIn == nil && s.line == p.end
		spots = append(spots, s)
	}
	// Then the end of one of the last sections that say nothing of their entries.
	for _, s := range slices.Backward(r.groups[max(len(r.groups)-3, 0):]) {
		if len(s.blocks) > 0 && len(s.children) == 0 {
			spots = append(spots, r.after(s.end()))
		}
	}
	end := r.after(len(r.lines))
	live := r.liveEnd()
	if live < len(r.lines) {
		spots = append(spots, spot{line: live, level: r.headingAt(live)})
	}
	spots = append(spots, end, spot{line: end.line, level: 2}, spot{line: end.line, level: 1})
	spots = append(spots, spot{line: r.unclosed}, spot{line: r.unclosed, level: 2}, spot{line: r.bodyStart})
	// A fence that is never closed may belong to the entry above it.
	if i := slices.IndexFunc(r.places, func(p place) bool { return p.end > r.unclosed }); i >= 0 {
		spots = append(spots, spot{line: r.places[i].first})
	}
	return spots
}

// after returns the spot that follows a line: past a merge marker or the
// file's last divider, and at the very end if only blank lines are left.
func (r *reading) after(end int) spot {
	if end < len(r.lines) && r.isMergeMarker(end, '>') {
		end++
	}
	i := r.blockAt(end)
	if i > 0 && i+1 == len(r.blocks) && r.blocks[i].kind == divider && r.blocks[i-1].kind != ownItem {
		end = r.blocks[i].end
	}
	if r.onlyBlankFrom(end) {
		end = len(r.lines)
	}
	return spot{line: end}
}

func (r *reading) isMergeMarker(i int, mark byte) bool {
	l := &r.lines[i]
	return l.hidden && l.text != "" && l.text[0] == mark
}

// blockAt returns the index of the first block that starts at or after a line.
func (r *reading) blockAt(line int) int {
	i, _ := slices.BinarySearchFunc(r.blocks, line, func(b block, line int) int { return b.first - line })
	return i
}

func (r *reading) headingAt(line int) int {
	if i := r.blockAt(line); i < len(r.blocks) && r.blocks[i].first == line && r.blocks[i].kind == heading {
		return r.blocks[i].level
	}
	return 0
}

// liveEnd returns the heading of the archive that ends the file, or the end.
func (r *reading) liveEnd() int {
	end := len(r.lines)
	for _, b := range slices.Backward(r.blocks) {
		if !r.lines[b.first].omitted {
			break
		}
		if b.kind == heading {
			end = b.first
		}
	}
	return end
}

// logSection returns the one subject heading that has all the file's dated
// entries under it, or nil. New entries belong there, whatever it is called.
func (r *reading) logSection() (log *section) {
	for _, p := range r.places {
		if s := p.scope.subject; p.date != 0 && !p.scope.archived && s != log {
			if log != nil || s == nil {
				return nil
			}
			log = s
		}
	}
	if log != nil && (opensWithRule(log.name) || forbids(log.name)) {
		return nil
	}
	return log
}

// acceptsNew reports whether a new entry may stand beside a place. Under a
// heading such as "Never" or "Shipping" it would mean something else.
func (r *reading) acceptsNew(p place, log *section) bool {
	sc := p.scope
	return !sc.archived && !sc.underGuide && (sc.subject == nil || sc.subject == log || r.Role == entry.Daily)
}

// lastAcceptingNew returns the index of the entry that a new one should follow, or -1.
// The paragraphs above a file's sections are no list to add to.
func (r *reading) lastAcceptingNew() int {
	log := r.logSection()
	for i, p := range slices.Backward(r.places) {
		if r.acceptsNew(p, log) && (!p.scope.preamble || p.date != 0 && r.isLog() || i == len(r.places)-1) {
			return i
		}
	}
	return -1
}

// textAt returns markdown with the blank lines and the heading that it needs at s.
func (r *reading) textAt(s spot, markdown string) string {
	if s.level > 0 {
		markdown = strings.Repeat("#", s.level) + " " + r.newHeading() + "\n\n" + markdown
	}
	if len(r.places) == 1 && r.places[0].kind == header {
		// A description is an entry only while nothing else is, so it moves
		// into the body to stay one.
		markdown = r.Entries[0].Text + "\n\n" + markdown
	}
	if s.line > 0 && !s.tight && !r.lines[s.line-1].blank() {
		markdown = "\n" + markdown
	}
	if r.needsGapBefore(s.line) {
		markdown += "\n"
	}
	return r.linesBefore(s.line, markdown)
}

// linesBefore returns text as it is spliced in before line i: on a line of its
// own, and with the file's line ends.
func (r *reading) linesBefore(i int, text string) string {
	if !endsLine(r.file.Text[:r.offset(i)]) {
		text = "\n" + text
	}
	return strings.ReplaceAll(text, "\n", lineEnd(r.file.Text))
}

// needsGapBefore reports whether line i would run on from a bullet put above it.
func (r *reading) needsGapBefore(i int) bool {
	return i < len(r.lines) && !r.lines[i].blank() && !hasMarker(r.lines[i].text)
}

func (r *reading) newHeading() string {
	headings := map[entry.Kind]string{entry.Correction: "Corrections", entry.Decision: "Decisions", entry.Rule: "Rules"}
	return cmp.Or(headings[r.Role], "Notes")
}

func (r *reading) spliced(start, end int, text string) *reading {
	f := r.file
	f.Text = f.Text[:start] + text + f.Text[end:]
	return read(f)
}

// addsOnly reports whether next is r with want added, live, as the last entry that
// starts before byte end.
func (r *reading) addsOnly(next *reading, end int, want *entry.Entry) bool {
	if len(next.Entries) != len(r.Entries)+1 {
		return false
	}
	i, _ := slices.BinarySearchFunc(next.Entries, end, func(e entry.Entry, end int) int { return e.Start - end })
	var log *section
	if r.logSection() != nil { // the new entry alone does not make its section the log
		log = next.logSection()
	}
	i--
	if i < 0 || !sameContent(&next.Entries[i], want) || !next.acceptsNew(next.places[i], log) {
		return false
	}
	return sameEntries(r.Entries[:i], next.Entries[:i]) && sameEntries(r.Entries[i:], next.Entries[i+1:])
}

func sameContent(a, b *entry.Entry) bool {
	sameGuard := func(g, h entry.Guard) bool { return g.String() == h.String() }
	return a.Text == b.Text && a.Date == b.Date && a.Comment == b.Comment &&
		slices.EqualFunc(a.Guards, b.Guards, sameGuard)
}

func sameEntries(a, b []entry.Entry) bool {
	return slices.EqualFunc(a, b, func(e, f entry.Entry) bool {
		samePlace := e.Archived == f.Archived && slices.Equal(e.Headings, f.Headings)
		return samePlace && e.Short == f.Short && sameContent(&e, &f)
	})
}
