package reader

import (
	"cmp"
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// readLoose reads the blocks that stand directly in a group: each item, table
// row or paragraph is an entry, with the blocks that continue it.
func (r *reading) readLoose(blocks []block, outer *scope) {
	sc := outer
	var table table
	tight := false
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		if sc.leadIn != nil && r.endsLedList(blocks[i-1], b, tight) {
			sc = outer
		}
		if outer.preamble && (b.kind == item || b.kind == ownItem || b.kind == tableHead) {
			outer = new(*outer)
			outer.preamble = false
			if sc.leadIn == nil {
				sc = outer
			}
		}
		switch n := r.asideLength(blocks, i, sc); {
		case n > 0:
			r.setAside(blocks[i:i+n], sc)
			i += n - 1
		case b.kind == divider:
		case b.kind == ownItem:
			r.readOwn(b, sc)
		case b.kind == tableHead:
			table = r.newTable(b)
		case b.kind == tableRow:
			r.readRow(b, table, sc)
		case r.leadsList(blocks[i:]):
			sc, tight = r.underLeadIn(b, outer), blocks[i+1].first == b.end
		default:
			n = r.entryLength(blocks[i:])
			r.readBlockEntry(blocks[i:i+n], sc)
			i += n - 1
		}
	}
}

// asideLength returns how many blocks from the ith on are to be set aside. A
// list is judged whole, at its first bullet.
func (r *reading) asideLength(blocks []block, i int, sc *scope) int {
	b, n := blocks[i], 1
	following := func(kind blockKind) {
		for i+n < len(blocks) && blocks[i+n].kind == kind {
			n++
		}
	}
	if b.markedAside {
		following(code)
		return n
	}
	var aside bool
	switch b.kind {
	case ownItem, divider, tableHead:
	case tableRow:
		aside = r.isBlankRow(b)
	case item:
		if i == 0 || blocks[i-1].kind != item && blocks[i-1].kind != ownItem {
			following(item)
			n += r.entryLength(blocks[i+n-1:]) - 1 // code or prose may fill in the last bullet
			aside = r.areBlank(blocks[i:i+n]) && !r.isLiteral(b)
		}
	default:
		if r.isRemark(b, sc) {
			following(code)
			return n
		}
		n = r.entryLength(blocks[i:])
		listIsGone := n == 1 && b.kind == prose && r.lastShown(b) == b.first && isBareLabel(r.lead(b))
		aside = (listIsGone || r.areBlank(blocks[i:i+n])) && !r.leadsList(blocks[i:])
	}
	if !aside {
		return 0
	}
	return n
}

// isLiteral reports whether an item's text starts on the line after a bare
// marker, which is how [Lifter] writes text that must be taken as it is.
func (r *reading) isLiteral(b block) bool {
	return b.kind == item && r.lead(b) == "" && r.lastShown(b) > b.first
}

func (r *reading) readOwn(b block, sc *scope) {
	date, head := cutOwnDate(r.lines[b.first].text)
	e := entry.Entry{Date: date, Text: r.join(entry.Unescape(head), b.first+1, b.end, len("- "))}
	switch {
	case e.Text == "":
		return
	case r.Role == entry.Decision:
		e.Short = decisionTitle(e.Text)
	case strings.Contains(e.Text, "\n"):
		e.Short = r.shortForm("", e.Text, true)
	}
	r.add(e, place{first: b.first, end: b.end, kind: ownItem, scope: sc})
}

func isListed(b block) bool {
	return b.kind == item || b.kind == ownItem || b.kind == tableHead || b.kind == tableRow
}

// isBareLabel reports whether s is a few words and a colon.
func isBareLabel(s string) bool { return endsInColon(s) && wordCount(s) <= 4 }

// leadsList reports whether the first block is a heading in all but name: a
// bold line, a date, or a few words and a colon, above a list.
func (r *reading) leadsList(blocks []block) bool {
	b := blocks[0]
	if len(blocks) < 2 || b.kind != prose || b.end-b.first > 1 || !isListed(blocks[1]) {
		return false
	}
	text := r.lead(b)
	if o, ok := cutOpening(text); ok {
		return o.rest == "" && !r.opensWithField(blocks[1])
	}
	_, bold := unbold(text)
	if !bold && !endsInColon(text) || r.lines[b.first].comment != "" {
		return false
	}
	brief := wordCount(text) <= 4 || bold && blocks[1].first == b.end && !endsSentence(text)
	return r.isFlat() || brief && !r.opensWithField(blocks[1])
}

func (r *reading) underLeadIn(b block, outer *scope) *scope {
	sc := *outer
	sc.leadIn, sc.preamble = &b, false
	text, _ := unbold(r.lead(b))
	text = strings.TrimRight(text, ":： ")
	if o, ok := cutOpening(text); ok {
		sc.date = r.resolve(o.writtenDate, b.first)
		if sc.top < 0 {
			sc.top = b.first
		}
		return &sc
	}
	r.head(&sc, text)
	sc.archived = sc.archived || r.onlyArchive(nameOf(text))
	return &sc
}

// endsLedList reports whether b is past the list that a line such as "Never:"
// heads. A blank line ends the list if none stood under that line (tight), or if
// heed wrote the next item.
func (r *reading) endsLedList(previous, b block, tight bool) bool {
	if !isListed(b) {
		return true
	}
	byHeed := b.kind == ownItem && r.lines[b.first].comment != ""
	return previous.kind != prose && r.lines[b.first-1].blank() && (tight || byHeed)
}

// entryLength returns how many blocks make the entry that starts with the first.
func (r *reading) entryLength(blocks []block) int {
	if len(blocks) == 1 {
		return 1
	}
	first, lead := blocks[0], r.lead(blocks[0])
	seen := r.labels(first)
	_, bold := unbold(lead)
	titled := first.kind == prose && (bold || opensWithDate(lead))
	hasFields := titled || len(seen) > 0 && isField(seen[0])
	boldLine := bold && first.kind == prose && first.end-first.first == 1
	inList := false
	for n := 1; n < len(blocks); n++ {
		last, b := blocks[n-1], blocks[n]
		text, touches := r.lead(b), last.end == b.first
		introduced := last.kind == prose && endsInColon(r.lines[r.lastShown(last)].text)
		secondParagraph := b.kind == prose && n == 1
		fillsLabel := secondParagraph && introduced && isBareLabel(lead) && !endsInColon(text)
		switch {
		case isMarked(b):
			return n
		case b.kind == code && !r.isTemplate(b), b.kind == quote && introduced, fillsLabel:
			continue
		case r.isFlat() || b.kind != item && b.kind != prose || opensWithDate(text):
			return n
		}
		name := labelName(text)
		kind := kindOf(name)
		newField := kind != unknownField && !slices.Contains(seen, name)
		adjoins := b.kind == prose || touches || last.kind == prose
		continuesList := inList && (touches || blocks[n-2].end != last.first)
		qualifies := kind == reasonField || kind == exceptionField
		switch {
		case newField && adjoins && (qualifies || hasFields && !opensWithRule(name)):
			seen, inList = append(seen, r.labels(b)...), false
		case b.kind == item && (continuesList || introduced || titled && touches && last.kind == prose):
			inList = true
		case secondParagraph && boldLine && !strings.HasPrefix(text, "**"):
		case b.kind == prose && r.Role == entry.Correction && opensWithException(text):
		default:
			return n
		}
	}
	return len(blocks)
}

func (r *reading) lastShown(b block) int {
	i := b.end - 1
	for i > b.first && !r.lines[i].shown() {
		i--
	}
	return i
}

func opensWithException(s string) bool {
	word, _ := cutWord(strings.TrimLeft(s, "*_("))
	return among(exceptionWords, strings.ToLower(word))
}

func (r *reading) readBlockEntry(blocks []block, sc *scope) {
	b, end := blocks[0], blocks[len(blocks)-1].end
	at := r.firstShown(b)
	head, indent := trimStart(r.lines[at].text), indentOf(r.lines[at].text)
	if b.kind == item {
		head, indent = cutMarker(r.lines[at].text)
	}
	var e entry.Entry
	if !r.isLiteral(b) && b.kind != code && (r.Role != entry.Daily || r.fileDate == 0) {
		e.Date, head = r.cutDate(head, at)
		e.Date = cmp.Or(e.Date, r.fieldDate(at, end, false))
	}
	e.Text = r.join(head, at+1, b.end, indent)
	if len(blocks) > 1 {
		e.Text = r.join(e.Text, b.end, end, 0)
	}
	if e.Text == "" {
		return
	}
	e.Short = r.shortForm("", e.Text, true)
	e.Archived = r.isLog() && isStruck(e.Text) || r.hasRetiredStatus(at+1, end)
	r.add(e, place{first: b.first, end: end, kind: b.kind, scope: sc})
}
