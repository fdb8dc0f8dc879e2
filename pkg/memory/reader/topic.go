package reader

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"heed/pkg/memory/entry"
)

// maxNote is the longest note, in characters, that is one entry. At about 300
// tokens it still fits in a prompt's recall beside another.
const maxNote = 1200

// readTopicBody makes one entry of what was written by hand at the top of a
// topic file, if that is short or feedback, and returns how many blocks it took.
func (r *reading) readTopicBody(root *section, sc *scope) int {
	namedAsLog := among("|corrections.md|lessons.md|learnings.md|", strings.ToLower(r.file.Name))
	feedback := r.Topic.Type == "feedback" && !namedAsLog
	if r.Topic == (Topic{}) || r.isFlat() || r.isLog() && !feedback {
		return 0
	}
	n := 0
	for i, b := range root.blocks {
		if b.kind == ownItem || b.kind == heading && i > 0 && r.marksArchive(headingText(r.lines[b.first].text)) {
			break
		}
		if b.kind != heading && b.kind != divider && (n > 0 || r.fillingOf(b) != unfilled) {
			n = i + 1
		}
	}
	if n == 0 || slices.ContainsFunc(root.blocks[:n], isMarked) {
		return 0
	}
	first, end := root.blocks[0].first, root.blocks[n-1].end
	if !feedback && r.characters(first, end) > maxNote {
		return 0
	}
	title, from := "", first
	if b := root.blocks[0]; b.kind == heading {
		title, from = headingText(r.lines[first].text), b.end
	}
	r.markSubheadings(root.blocks[1:n])
	e := entry.Entry{Text: r.join(title, from, end, 0)}
	if rest, column := cutMarker(e.Text); n == 1 && column > 0 {
		e.Text = r.join(strings.SplitN(rest, "\n", 2)[0], r.firstShown(root.blocks[0])+1, end, column)
	}
	if addsTo(r.Topic.Description, e.Text) {
		e.Text = r.Topic.Description + "\n\n" + e.Text
	}
	if r.fileDate == 0 {
		e.Date = r.fieldDate(first, end, false)
	}
	e.Short = r.shortForm("", e.Text, true)
	r.add(e, place{first: first, end: end, scope: sc})
	return n
}

// characters counts what is shown, so that a comment or a guard changes nothing.
func (r *reading) characters(first, end int) int {
	n := 0
	for _, l := range r.lines[first:end] {
		if !l.hidden {
			n += utf8.RuneCountInString(l.text) + 1
		}
	}
	return n
}

// addsTo reports whether a description says something that the body does not:
// an exception, or mostly other words. Words are compared by their first six
// bytes, which is a stem in Latin script and two characters in Chinese.
func addsTo(description, body string) bool {
	description, body = strings.ToLower(description), strings.ToLower(body)
	if len(description) > maxNote {
		return description != body
	}
	if mentions(description, exceptionWords) && !mentions(body, exceptionWords) {
		return true
	}
	const stem = 6
	balance := 0
	for word := range words(description) {
		for more := true; more && len(word) > 3; {
			n := min(len(word), stem)
			balance++
			if strings.Contains(body, word[:n]) {
				balance -= 2
			}
			more, word = unspaced(firstRune(word)), word[n:]
		}
	}
	return balance > 0
}

// readDescription makes an entry of a header that has no note under it.
func (r *reading) readDescription(sc *scope) {
	text := r.Topic.Description
	if wordCount(r.Topic.Name) > 3 {
		text = cmp.Or(text, r.Topic.Name)
	}
	if text == "" || r.isFlat() || r.isLog() && r.Topic.Type != "feedback" {
		return
	}
	end := r.bodyStart
	for i := end; i < len(r.lines) && !r.lines[i].shown(); i++ {
		if r.lines[i].guard != nil || r.lines[i].comment != "" {
			end = i + 1
		}
	}
	r.add(entry.Entry{Text: text}, place{end: end, kind: header, scope: sc})
}
