package reader

import (
	"cmp"
	"strings"
	"sync"

	"heed/pkg/memory/entry"
)

// Lifter returns a function that gives an entry of the file as markdown, with "\n" line
// ends, that reads the same in another file of the same role, alone or after
// other lifted entries. An item in heed's form is returned as it stands. Any
// other entry becomes one item, under a bold line if a heading gave it its meaning.
// Broken markdown, or a date that its file left unsettled, may read differently,
// so a caller checks the result.
func (d *Document) Lifter() func(*entry.Entry) string {
	// The document's entries may have been changed since, and only heed's own items are lifted without theirs.
	afresh, last := sync.OnceValue(func() *reading { return read(d.source.file) }), ""
	return func(e *entry.Entry) string {
		r := d.source
		if i := r.find(e); i >= 0 && r.places[i].kind != ownItem {
			r = afresh()
		}
		// A daily log keeps its headings, since its lines make sense only within their session.
		section := strings.Join(e.Headings, " › ")
		if r.Role == entry.Daily && r.fileDate != 0 && section != last && !e.Archived {
			last = section
			return "\n## " + cmp.Or(section, r.newHeading()) + "\n\n" + r.lift(e)
		}
		return r.lift(e)
	}
}

func (r *reading) lift(e *entry.Entry) string {
	i := r.find(e)
	if i < 0 {
		return asItem(e, nil, true)
	}
	p, e := r.places[i], &r.Entries[i]
	if p.kind == ownItem {
		text := strings.ReplaceAll(strings.ReplaceAll(r.file.Text[e.Start:e.End], "\r\n", "\n"), "\r", "\n")
		return strings.TrimSuffix(text, "\n") + "\n"
	}
	remarks := r.remarks(max(p.first, r.bodyStart), p.end)
	text := asItem(e, remarks, false)
	if r.readsBackAs(text, e) == nil || e.Date == 0 && opensWithDate(e.Text) {
		text = asItem(e, remarks, true)
	}
	hasSubject := p.scope.leadIn != nil || p.scope.subject != nil
	if hasSubject && len(e.Headings) > 0 && !p.scope.archived && r.Role != entry.Daily {
		led := "\n**" + strings.ReplaceAll(e.Headings[len(e.Headings)-1], "**", "") + "**\n" + text + "\n"
		if back := r.readsBackAs(led, e); back != nil && len(back.Headings) > 0 {
			return led
		}
	}
	if e.Date == 0 {
		// The blank line keeps the next item from being read as one of its fields.
		text += "\n"
	}
	return text
}

// readsBackAs returns the one entry that text holds, if it says what e does.
func (r *reading) readsBackAs(text string, e *entry.Entry) *entry.Entry {
	back := Read(File{Role: r.Role, Text: text}).Entries
	if len(back) != 1 || !sameContent(&back[0], e) {
		return nil
	}
	return &back[0]
}

// asItem writes an entry as a list item. With below, the text starts on the
// line after the marker, where nothing in it is read as a date or a placeholder.
func asItem(e *entry.Entry, remarks []string, below bool) string {
	parts := []string{"-"}
	head, rest, _ := strings.Cut(e.Text, "\n")
	if e.Date != 0 {
		parts, head = append(parts, e.Date.String()+":"), entry.Escape(head)
	}
	if below {
		rest = e.Text
	} else {
		parts = append(parts, head)
	}
	parts = append(parts, remarks...)
	if e.Comment != "" {
		parts = append(parts, commentOpen, string(e.Comment), commentClose)
	}
	first := strings.Join(parts, " ") + "\n"
	var text, guards strings.Builder
	for line := range strings.Lines(rest) {
		if line != "\n" {
			text.WriteString("  ")
		}
		text.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	for _, g := range e.Guards {
		guards.WriteString("  - " + g.String() + "\n")
	}
	if below { // where no open fence in the text can take them in
		return first + guards.String() + text.String()
	}
	return first + text.String() + guards.String()
}

// remarks returns the comments typed by hand between two lines, each on one line.
func (r *reading) remarks(first, end int) []string {
	var found []string
	for i := first; i < end; i++ {
		if r.lines[i].fenced || r.lines[i].inComment {
			continue
		}
		raw := r.raw(i)
		open := eachComment(raw, func(start, end int) {
			if !isOwnComment(asSeen(inside(raw[start:end]))) {
				found = append(found, remark(raw[start:end]))
			}
		})
		last := i
		for open >= 0 && last+1 < len(r.lines) && r.lines[last+1].inComment {
			last++
		}
		if last > i {
			found = append(found, remark(r.file.Text[r.offset(i)+open:r.offset(last)+max(strayClose(r.raw(last)), 0)]))
		}
	}
	return found
}

// remark returns a comment on one line. If it holds a commented-out entry, that
// entry's keys are reworded, or they would pass for those of the live one.
func remark(comment string) string {
	text := oneLine(strings.NewReplacer(commentOpen, " ", commentClose, " ").Replace(asSeen(oneLine(comment))))
	if isOwnComment(text) {
		text = "(" + strings.ReplaceAll(text, ":", ": ") + ")"
	}
	return commentOpen + " " + text + " " + commentClose
}
