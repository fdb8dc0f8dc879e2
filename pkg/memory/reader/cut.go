package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// Cut returns the text that was read, less the entries that pick accepts. A
// line that led only those goes too, or it would lead whatever comes next.
//
// A passage is often read by what stands around it: an introduction is known by
// the records below. Where the cut would change that, a comment is added that
// says how the passage was read.
func (d *Document) Cut(text string, pick func(*entry.Entry) bool) string {
	r := d.source
	var gone []block
	var kept []place
	stillLeads := map[*block]bool{}
	for i, p := range r.places {
		if pick(&d.Entries[i]) {
			gone = append(gone, block{first: p.first, end: p.end})
		} else {
			kept, stillLeads[p.scope.leadIn] = append(kept, p), true
		}
	}
	if len(gone) == 0 {
		return text
	}
	// Items in heed's form at the end of a file bear on nothing above, as long as one stays.
	ownEnd := r.ownEnd()
	isSafe := gone[0].first >= ownEnd && len(kept) > 0 && kept[len(kept)-1].first >= ownEnd
	for _, p := range r.places {
		if leadIn := p.scope.leadIn; leadIn != nil && !stillLeads[leadIn] {
			gone, stillLeads[leadIn] = append(gone, *leadIn), true
		}
	}
	slices.SortFunc(gone, func(a, b block) int { return a.first - b.first })
	var rest strings.Builder
	from := 0
	for _, b := range gone {
		rest.WriteString(text[from:r.offset(b.first)])
		from = r.offset(b.end)
	}
	rest.WriteString(text[from:])
	if isSafe {
		return rest.String()
	}
	next := r.spliced(0, len(r.file.Text), rest.String())
	return next.markedToHave(movedUp(kept, gone)).withOrder(r.order)
}

// ownEnd returns the line from which the file has only items in heed's form.
func (r *reading) ownEnd() int {
	for _, b := range slices.Backward(r.blocks) {
		if !isOwn(b) {
			return b.end
		}
	}
	return 0
}

// movedUp returns places as they are once the lines of some blocks have gone.
func movedUp(places []place, gone []block) []place {
	lines := 0
	for i := range places {
		for ; len(gone) > 0 && gone[0].first < places[i].first; gone = gone[1:] {
			lines += gone[0].end - gone[0].first
		}
		places[i].first -= lines
		places[i].end -= lines
	}
	return places
}

// markedToHave adds marks, one at a time, until the entries stand at the wanted
// places. It stops at a mark that does not help.
func (r *reading) markedToHave(want []place) *reading {
	const mostMarks = 30 // each costs a reading of the file
	line, mark := r.firstDifference(want)
	for n := 0; n < mostMarks && mark != ""; n++ {
		i := r.blockAt(line)
		if i == len(r.blocks) {
			break
		}
		b := r.blocks[i]
		p := place{first: b.first, end: b.end, kind: b.kind}
		marked := r.spliced(r.placeComment(p, r.commentOf(b).With(entry.Read, mark)))
		nextLine, nextMark := marked.firstDifference(want)
		if nextLine == line && nextMark == mark || len(marked.lines) != len(r.lines) {
			break
		}
		r, line, mark = marked, nextLine, nextMark
	}
	return r
}

// firstDifference finds the first line that is not read as wanted, and returns
// it with the mark that it needs. The mark is empty if there is none.
func (r *reading) firstDifference(want []place) (line int, mark string) {
	got := slices.DeleteFunc(slices.Clone(r.places), func(p place) bool { return p.kind == header })
	for _, w := range want {
		switch {
		case len(got) > 0 && got[0].end <= w.first:
			return got[0].first, entry.AsAside
		case len(got) > 0 && got[0].first == w.first:
			got = got[1:]
			if len(got) > 0 && got[0].first < w.end { // it has fallen apart
				return w.first, entry.AsEntry
			}
		case !r.isPlaceholder(w): // that was an entry only for standing among real ones
			return w.first, entry.AsEntry
		}
	}
	if len(got) > 0 {
		return got[0].first, entry.AsAside
	}
	return 0, ""
}

func (r *reading) isPlaceholder(p place) bool {
	return p.kind == item && p.end <= len(r.lines) && r.fillingOf(block{first: p.first, end: p.end}) == unfilled
}

// withOrder returns the file's text, with a comment on the order of day and
// month if its dates no longer show that.
func (r *reading) withOrder(known order) string {
	comment := orderComment(known)
	if comment == "" || !r.saidNoOrder {
		return r.file.Text
	}
	at := r.offset(r.bodyStart)
	return r.file.Text[:at] + r.linesBefore(r.bodyStart, comment+"\n") + r.file.Text[at:]
}
