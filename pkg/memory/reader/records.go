package reader

import (
	"cmp"
	"strings"

	"heed/pkg/memory/entry"
)

// readRecord makes one entry of a run of sections. What follows its end is
// read as if the record's headings were not there.
func (r *reading) readRecord(run []*section, outer *scope) {
	s, size := run[0], 0
	for _, part := range run {
		size += len(part.blocks)
	}
	blocks := s.blocks[:size] // siblings lie side by side in r.blocks
	n := r.recordEnd(s, blocks)
	first, end := s.first(), blocks[n-1].end
	r.markSubheadings(blocks[1:n])

	var e entry.Entry
	title, from, indent := s.title, blocks[0].end, 0
	if s.hasDate {
		e.Date = r.resolve(s.writtenDate, first)
		if e.Date == 0 {
			title = s.text
		}
	}
	e.Date = cmp.Or(e.Date, r.fieldDate(from, end, true))
	head := title
	opensWithText := n > 1 && blocks[1].kind != heading && blocks[1].kind != code
	switch {
	case opensWithText && (kindOf(s.name) == decisionField || len(run) > 1 && opensWithDate(r.lead(blocks[1]))):
		// The heading is the name of a field, and the title is what it holds.
		from = r.firstShown(blocks[1])
		head, indent = cutMarker(r.lines[from].text)
		var date entry.Date
		date, head = r.cutDate(head, from)
		e.Date, title, from = cmp.Or(e.Date, date), "", from+1
	case len(run) > 1 && !s.namesOneEntry():
		head, title = "**"+strings.Trim(title, ":： ")+":**", ""
	}
	e.Text = r.join(head, from, end, indent)
	e.Short = r.shortForm(title, e.Text, false)
	if r.Role == entry.Correction {
		e.Caption = caption(title, e.Short)
	}
	e.Archived = r.marksArchive(s.title) || r.hasRetiredStatus(first, end)
	if !s.namesOneEntry() && n > 1 && r.areBlank(blocks[1:n]) || !hasWords(e.Text) {
		r.setAside(blocks[:n], outer)
		r.omit(first, end)
	} else {
		r.add(e, place{first: first, end: end, kind: heading, scope: outer})
	}
	r.readRest(blocks[n:], outer, false)
}

// recordEnd returns how many of the blocks belong to the record. The heading of
// another entry ends it, as does a marked block or an item that heed wrote. A
// divider or a dated line ends it too, unless more of its fields follow.
func (r *reading) recordEnd(s *section, blocks []block) int {
	n, paused := 1, false
	ownsChildren := len(s.children) == 0 || isMarked(blocks[0]) || r.childrenAreFields(s)
	datedByProse := !s.hasDate && len(blocks) > 1 && setsDateApart(r.lead(blocks[1]))
	listsDates := len(s.children) == 0 && !r.hasFields(s) && r.listsDates(s.body)
	for i, b := range blocks[1:] {
		mayBeginEntry := i > 0 && blocks[i].kind != heading && (b.kind == prose || listsDates)
		switch {
		case isMarked(b), b.kind == ownItem && r.lines[b.first].comment != "":
			return n
		case b.kind == ownItem, b.kind == divider:
			paused = true
		case b.kind == heading:
			sub := newSection(headingText(r.lines[b.first].text))
			isAnother := sub.hasID || sub.hasDate && !s.namesOneEntry() || sub.name == s.name
			if !ownsChildren || isAnother || r.marksArchive(sub.text) {
				return n
			}
			if next := i + 2; next == len(blocks) || blocks[next].kind != ownItem {
				n, paused = next, false
			}
		case mayBeginEntry && setsDateApart(r.lead(b)) && (datedByProse || r.standsAlone(blocks[i], b)):
			paused = true
			if datedByProse {
				return n
			}
		case !paused || r.opensWithField(b):
			n, paused = i+2, false
		default:
			return n
		}
	}
	return n
}

// standsAlone reports whether a dated block says something of its own, and is
// neither a record's date nor the value of a field.
func (r *reading) standsAlone(previous, b block) bool {
	o, _ := cutOpening(r.lead(b))
	return hasWords(o.rest) && !endsInColon(r.lines[r.lastShown(previous)].text)
}

func (r *reading) markSubheadings(blocks []block) {
	for _, b := range blocks {
		if b.kind == heading {
			r.lines[b.first].subheading = true
			if !strings.HasPrefix(trimStart(r.lines[b.first].text), "#") {
				r.lines[b.first+1].hidden = true
			}
		}
	}
}
