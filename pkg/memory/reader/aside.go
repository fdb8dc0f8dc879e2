package reader

import (
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// setAside keeps blocks that are about the file, or still to be filled in, out
// of the entries. They become one passage of [Document.Aside].
func (r *reading) setAside(blocks []block, sc *scope) {
	first, end := blocks[0].first, blocks[len(blocks)-1].end
	text := r.join("", first, end, 0)
	r.saysNewest = r.saysNewest || !r.isFlat() && mentions(text, newestFirst)
	if hasWords(text) {
		r.Aside = append(r.Aside, entry.Entry{
			Kind: r.Role, Archived: true, Text: text, Headings: slices.Clip(sc.headings),
			Line: first + 1, Start: r.offset(first), End: r.offset(end),
		})
	}
	if r.isFlat() || r.isTemplate(blocks[0]) {
		r.omit(first, end)
	}
}

// guideLength returns how many blocks at the start of a section explain the
// file: a template, a how-to, a legend or a sample. It is zero for any other section.
func (r *reading) guideLength(s *section) int {
	isSample, isTemplate := r.isSample(s), r.isTemplate(s.blocks[0])
	if s.isTitle || isMarked(s.blocks[0]) || !isSample && !isTemplate && !r.isGuide(s) {
		return 0
	}
	// People and agents add to the end of a file, whatever heading stands there.
	isLast, shown := s.end() > r.lastByHand, isTemplate
	sampleLevel := 0
	for i := 1; i < len(s.blocks); i++ {
		b, lead := s.blocks[i], r.lead(s.blocks[i])
		blank := r.isTemplate(b)
		switch {
		case b.kind == ownItem, b.kind == divider && i > 1, !blank && r.isAnnotated(b):
			return i
		case b.kind == heading && isSample && !shown:
			sampleLevel, shown = b.level, true
		case b.kind == heading:
			part := sampleLevel > 0 && b.level > sampleLevel || isField(nameOf(headingText(lead)))
			if !part && !blank {
				return i
			}
		case sampleLevel > 0:
		case setsDateApart(lead):
			return i
		case isLast && shown && !blank && r.standsAsEntry(b):
			return i
		}
		shown = shown || blank || b.kind == code || isSample && len(r.labels(b)) > 0
	}
	return len(s.blocks)
}

func (r *reading) standsAsEntry(b block) bool {
	lead := r.lead(b)
	return (opensWithRule(lead) || b.kind == item && labelName(lead) == "") && !r.isAboutFile(b)
}

// isAnnotated reports whether a block has a guard or heed's comment, which only an entry gets.
func (r *reading) isAnnotated(b block) bool {
	return slices.ContainsFunc(r.lines[b.first:b.end], func(l line) bool { return l.guard != nil || l.comment != "" })
}

// isSample reports whether a section, ahead of a log's entries, calls itself an example.
func (r *reading) isSample(s *section) bool {
	if !r.isLog() || r.begun || !mentions(s.text, sampleWords) {
		return false
	}
	title := s.withoutID()
	_, remark, _ := strings.Cut(title, "(")
	named := among(sampleWords, labelName(title)) || among(sampleWords, nameOf(remark)) ||
		mentions(nameOf(title), sampleWords) && onlyWords(nameOf(title), sampleWords, entryNouns, listNouns)
	return named && (len(s.children) > 0 || remark != "" || s.namesOneEntry() || r.hasFields(s))
}

// isGuide judges a section by its heading, its content and its place in the file.
func (r *reading) isGuide(s *section) bool {
	switch {
	case s.namesOneEntry() || s.hasDate:
		return false
	case among(contentsHeadings, s.name):
		return r.isLog() || s.name == "table of contents"
	case r.isFlat():
		return false
	case !r.isLog():
		return namesGuide(s.name, "|entry|entries|this|")
	case among(guideHeadings, s.name), namesGuide(s.name, entryNouns+listNouns+"|this|"):
		return true
	case among(formatHeadings, s.name):
		return r.showsFormat(s.body)
	}
	outsideLog := !r.begun || s.end() > r.lastByHand
	return outsideLog && !opensWithRule(s.title) && !r.statesRule(s) && r.isLegend(s)
}

// namesGuide reports whether a heading has only words such as those of "How to
// add an entry", one of them among the subjects.
func namesGuide(name, subjects string) bool {
	return onlyWords(name, guideWords, guideGlue, subjects) && mentions(name, guideWords) && mentions(name, subjects)
}

// showsFormat tells a section on the form of entries from one with rules on formats.
func (r *reading) showsFormat(body []block) bool {
	if len(body) == 0 || body[0].kind == ownItem {
		return false
	}
	if first := body[0]; first.kind == code || r.isTemplate(first) || r.isAboutFile(first) {
		return true
	}
	if len(body) == 1 || body[0].kind != prose || opensWithRule(r.lead(body[0])) {
		return false
	}
	kind := kindOf(labelName(r.lead(body[1])))
	return r.isTemplate(body[1]) || r.showsFields(body[1]) || kind != unknownField && kind != detailField
}

// isLegend reports whether a section only explains the fields of entries: with a
// table of their values, or with samples of them in code.
func (r *reading) isLegend(s *section) bool {
	const graded = statusLabels + "priority|severity|category|"
	explains := mentions(s.name, legendWords) && mentions(s.name, graded) && onlyWords(s.name, legendWords, graded)
	for _, b := range s.body {
		switch b.kind {
		case item:
			return explains
		case tableHead:
			columns := r.newTable(b).columns
			defines := len(columns) == 2 && mentions(columns[0], graded) && mentions(columns[1], legendWords)
			explains = explains || defines
		default:
			explains = explains || r.showsFields(b)
		}
	}
	return explains
}

// showsFields reports whether a block is code with a line such as "**Status**: open".
func (r *reading) showsFields(b block) bool {
	return b.kind == code && slices.ContainsFunc(r.lines[b.first:b.end], func(l line) bool {
		text := unmarked(l.text)
		return strings.HasPrefix(text, "**") && isField(labelName(text))
	})
}

// isIntroduction reports whether a paragraph under a log's title introduces the
// log. People write facts there too, so it takes a second sign: a divider or a
// guide follows it, or it speaks of the records below.
func (r *reading) isIntroduction(b block, title *section) bool {
	const longest = 4
	if title == nil || len(title.body) > longest || len(title.children) == 0 {
		return false
	}
	text, next := r.join("", b.first, b.end, 0), title.children[0]
	handListed := slices.ContainsFunc(title.body, func(b block) bool { return !isOwn(b) && isListed(b) })
	if handListed || mentions(text, orderWords) {
		return false
	}
	divided := title.body[len(title.body)-1].kind == divider && r.lastByHand > next.first()
	describesLog := mentions(text, listNouns+"mistakes|") || len(r.labels(b)) > 1
	return divided || hasRecord(title.children) && (describesLog || r.guideLength(next) > 0)
}

func hasRecord(sections []*section) bool {
	return slices.ContainsFunc(sections, func(s *section) bool { return s.namesOneEntry() || hasRecord(s.children) })
}

// isRemark reports whether a paragraph, quote or code block is about the file.
// Text that opens with a date, or as a rule does, never is.
func (r *reading) isRemark(b block, sc *scope) bool {
	lead := r.lead(b)
	switch {
	case r.isFlat() || opensWithRule(lead) || r.isAnnotated(b):
		return false
	case opensWithDate(lead):
		return sc.preamble && mentions(lead, "|log of updates|")
	case !r.isLog():
		brief := len(lead) < maxNote/4 && b.end-b.first == 1
		namesFile := strings.HasPrefix(strings.TrimLeft(lead, ">*_ "), "This file ")
		return sc.preamble && brief && namesFile && r.Topic == Topic{}
	case b.kind == code:
		return r.isTemplate(b)
	case !sc.preamble:
		return (b.kind == quote || isItalic(lead)) && r.isAboutFile(b)
	}
	label := labelName(strings.TrimLeft(lead, "> "))
	if statesEntry(label) {
		return false
	}
	return r.isAboutFile(b) || among("|format|last updated|updated|purpose|", label) || r.isIntroduction(b, sc.title)
}

func (r *reading) isAboutFile(b block) bool {
	text := oneLine(r.join("", b.first, b.end, 0))
	// A sentence that gives an order is a rule, unless the order is about the entries.
	for _, sentence := range plain.Sentences(text) {
		if r.Role == entry.Correction && opensWithRule(sentence) && !mentions(sentence, listNouns+filePhrases) {
			return false
		}
	}
	switch {
	case mentions(text, filePhrases+newestFirst):
		return true
	case r.Role == entry.Decision:
		return mentions(text, listNouns+"choices|")
	}
	// "Pricing decisions need a second look" is a rule that happens to use the word.
	return mentions(text, listNouns) && (b.kind == quote || isItalic(text) || mentions(text, "|here|below|"))
}

func isItalic(s string) bool {
	return len(s) > 2 && (s[0] == '*' || s[0] == '_') && s[1] != s[0] && s[len(s)-1] == s[0]
}
