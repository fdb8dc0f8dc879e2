package reader

import (
	"strings"

	"heed/pkg/memory/entry"
)

type blockKind uint8

const (
	prose blockKind = iota
	item
	ownItem // an item in heed's own form
	heading
	quote
	code
	divider
	tableHead
	tableRow
	header // the frontmatter, when it is all that a note has
)

// A block is a run of whole lines at the top level of a file.
type block struct {
	kind blockKind
	// These are set by [entry.Read] in the block's comment, which overrules the text around it.
	markedEntry, markedAside bool

	level      int // of a heading
	first, end int
}

func isMarked(b block) bool { return b.markedEntry || b.markedAside }

func isOwn(b block) bool { return b.kind == ownItem }

func (r *reading) readBlocks() {
	r.unclosed = len(r.lines)
	markers := r.hideMergeMarkers()
	parsed := r.parseBlocks()
	r.reportMergeMarkers(markers)
	r.hideComments()
	r.hideFolds()
	if r.Role != entry.Archive {
		r.hideGuards()
	}
	r.blocks = make([]block, 0, len(parsed))
	for i, b := range parsed {
		b.end = len(r.lines)
		if i+1 < len(parsed) {
			b.end = parsed[i+1].first
		}
		for b.end > b.first && r.lines[b.end-1].blank() {
			b.end--
		}
		switch shown := r.firstShown(b); {
		case shown == b.end:
			r.attachHidden(b)
		case b.kind == prose:
			r.splitProse(block{first: shown, end: b.end})
		case b.kind == divider && r.underlinesLast(b):
			last := &r.blocks[len(r.blocks)-1]
			last.kind, last.level, last.end = heading, 2, b.end
		default:
			if date, _ := cutOwnDate(r.lines[b.first].text); date != 0 && b.kind == item {
				b.kind = ownItem
			}
			r.blocks = append(r.blocks, b)
		}
	}
	for i, b := range r.blocks {
		if b.kind != ownItem { // those are always entries
			mark := r.commentOf(b).Get(entry.Read)
			r.blocks[i].markedEntry, r.blocks[i].markedAside = mark == entry.AsEntry, mark == entry.AsAside
		}
	}
}

// commentOf returns heed's comment in a block, or nothing.
func (r *reading) commentOf(b block) entry.Comment {
	for _, l := range r.lines[b.first:b.end] {
		if l.comment != "" {
			return l.comment
		}
	}
	return ""
}

// cutOwnDate reads the start of a line in heed's own form.
func cutOwnDate(s string) (entry.Date, string) {
	const form = "- 2006-01-02:"
	marked := len(s) >= len(form) && s[:2] == "- " && s[6] == '-' && s[9] == '-' && s[12] == ':'
	if !marked || len(s) > len(form) && s[13] != ' ' ||
		digits(s[2:]) != 4 || digits(s[7:]) != 2 || digits(s[10:]) != 2 {
		return 0, s
	}
	return newDate(number(s[2:6]), number(s[7:9]), number(s[10:12])), trimStart(s[len(form):])
}

func (r *reading) firstShown(b block) int {
	i := b.first
	for i < b.end && !r.lines[i].shown() {
		i++
	}
	return i
}

// lead returns a block's first line without its list marker.
func (r *reading) lead(b block) string { return unmarked(r.lines[r.firstShown(b)].text) }

// attachHidden gives the block before what belongs to it: a guard that is not
// indented, the rest of a comment, or heed's comment on a line of its own.
func (r *reading) attachHidden(b block) {
	if len(r.blocks) == 0 {
		return
	}
	last, l := &r.blocks[len(r.blocks)-1], &r.lines[b.first]
	if last.kind == divider || last.kind == tableHead || last.kind == tableRow {
		return
	}
	if l.guard != nil || last.end == b.first && (l.inComment || l.comment != "") {
		last.end = b.end
	}
}

// underlinesLast tells a heading's underline from a divider typed straight
// after the last line of an entry, which CommonMark also takes for one.
func (r *reading) underlinesLast(b block) bool {
	if len(r.blocks) == 0 || strings.Trim(r.lines[b.first].text, "- ") != "" {
		return false
	}
	last := r.blocks[len(r.blocks)-1]
	if last.kind != prose || last.end != b.first || last.end-last.first != 1 || !r.followsGap(last.first) {
		return false
	}
	text := r.lines[last.first].text
	if _, _, labelled := cutLabel(text); labelled || endsSentence(text) {
		return false
	}
	return wordCount(text) <= 5 && !opensWithRule(text) || len(r.lines[b.first].text) > len("---")
}

// splitProse finds in a paragraph what people set apart without a blank line:
// an underlined title, a table, and lines that each start with a date.
func (r *reading) splitProse(b block) {
	first, inTable := b.first, false
	flush := func(end int) {
		if p := (block{first: first, end: end}); r.firstShown(p) < end {
			r.blocks = append(r.blocks, p)
		} else if first < end {
			r.attachHidden(p)
		}
		first = end
	}
	take := func(i int, kind blockKind, n int) {
		flush(i)
		r.blocks, first = append(r.blocks, block{kind: kind, level: 1, first: i, end: i + n}), i+n
	}
	for i := b.first; i < b.end; i++ {
		text, next := trimStart(r.lines[i].text), ""
		if i+1 < b.end {
			next = trimStart(r.lines[i+1].text)
		}
		switch {
		case i < first || !r.lines[i].shown():
		case i == b.first && len(next) >= 2 && strings.Trim(next, "=") == "":
			take(i, heading, 2)
		case strings.Contains(text, "|") && isTableRule(next):
			take(i, tableHead, 2)
			inTable = true
		case inTable && strings.Contains(text, "|"), text[0] == '|' && strings.Count(text, "|") > 2:
			take(i, tableRow, 1)
		case i > first && startsAnew(trimStart(r.lines[first].text), trimStart(r.lines[i-1].text), text):
			flush(i)
		}
	}
	flush(b.end)
}

// startsAnew reports whether a line of a paragraph is an entry of its own, by
// its date. A wrapped sentence may happen to have one there too.
func startsAnew(first, previous, text string) bool {
	if o, ok := cutOpening(text); ok {
		return text[0] != '(' && (!startsWithDigit(text) || o.apart || !startsLower(o.rest) && opensWithDate(first))
	}
	return !startsLower(text) && endsInDate(previous) && endsInDate(text)
}

func endsInDate(s string) bool {
	s = strings.TrimRight(s, ".)]")
	if s == "" || !startsWithDigit(s[len(s)-1:]) {
		return false
	}
	_, inBrackets := bracketedDate(s + ")")
	_, afterDash := bracketedDate(s)
	return inBrackets || afterDash
}

// hideFolds takes out the tags of a section that folds, whose summary is its title.
func (r *reading) hideFolds() {
	for i := r.bodyStart; i < len(r.lines) && !r.isFlat(); i++ {
		l := &r.lines[i]
		if l.fenced || !strings.HasPrefix(l.text, "<") {
			continue
		}
		text := strings.TrimPrefix(strings.TrimPrefix(l.text, "<details>"), "<details open>")
		if title, ok := strings.CutPrefix(text, "<summary>"); ok && strings.HasSuffix(title, "</summary>") {
			l.text = "**" + strings.TrimSuffix(title, "</summary>") + "**"
		} else if text == "" || text == "</details>" {
			l.text, l.hidden = "", true
		}
	}
}
