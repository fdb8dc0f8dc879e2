package reader

import (
	"strings"
	"unicode"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// A noteLevel says how far a section is about the file instead of part of it.
type noteLevel uint8

const (
	noNotes     noteLevel = iota
	pastNotes             // after the divider that ends such a section
	maybeNotes            // "Format", which may also head rules on formatting
	surelyNotes           // "Entry format"
	template              // "YYYY-MM-DD: [title]"
	contents
)

func (r *reading) noteLevel(s *section, outer *scope) noteLevel {
	switch {
	case s.isTitle || s.hasDate:
		return noNotes
	case opensWithBlankDate(s.text), hasBlank(s.text) && r.isBlank(s.first(), s.first()+1):
		r.omit(s.first(), s.blocks[0].end)
		return template
	case outer.notes == template && !s.hasID && (kindOf(s.name) != unknownField || r.isBlank(s.blocks[0].end, r.handWrittenEnd(s))):
		r.omit(s.first(), s.blocks[0].end)
		return template
	case among(contentsHeadings, s.name) && (r.isLog() || s.name == "table of contents"):
		return contents
	case r.isFlat():
		return noNotes
	case among(noteHeadings, s.name):
		return surelyNotes
	case among(formatHeadings, s.name) && r.isLog() && r.showsFormat(s):
		return maybeNotes
	}
	return noNotes
}

// showsFormat tells a section on the form of entries from one with rules on formats.
func (r *reading) showsFormat(s *section) bool {
	for _, b := range s.blocks[1:] {
		if b.kind != ownItem && (b.kind == code || hasBlank(r.lead(b)) || r.isAboutFile(b)) {
			return true
		}
	}
	return false
}

// isNote reports whether a block is about the file. Text that opens with a date
// or as a rule does is kept wherever it stands.
func (r *reading) isNote(b block, sc *scope, showsTemplate bool) bool {
	lead := r.lead(b)
	switch {
	case sc.notes == contents:
		return b.kind == item && !opensWithRule(lead)
	case r.isFlat() && sc.notes == noNotes:
		return false
	case b.kind == item && sc.notes <= pastNotes:
		return false
	case opensWithDate(lead):
		return sc.preamble && mentions(lead, "|log of updates|")
	case opensWithRule(lead):
		return false
	}
	note := false
	switch {
	case sc.notes == template:
		r.omit(b.first, b.end)
		note = true
	case sc.notes == surelyNotes:
		note = true
	case sc.notes == maybeNotes:
		note = b.kind == code || hasBlank(lead) || r.isAboutFile(b) || showsTemplate && b.kind != item
	case b.kind == code:
		return r.isLog() && sc.preamble && r.isTemplate(b)
	case !r.isLog():
		return sc.preamble && r.Topic == Topic{} && len(lead) < maxNote/4 && b.end-b.first == 1 && strings.HasPrefix(strings.TrimLeft(lead, ">*_ "), "This file ")
	case sc.preamble:
		note = r.isAboutFile(b) && kindOf(labelName(lead)) != ruleField || among("|format|last updated|updated|purpose|", labelName(strings.TrimLeft(lead, "> ")))
	default:
		note = (b.kind == quote || isItalic(lead)) && r.isAboutFile(b)
	}
	if note && mentions(r.join("", b.first, b.end, 0), newestFirst) {
		r.saysNewest = true
	}
	return note
}

func (r *reading) isAboutFile(b block) bool {
	text := oneLine(r.join("", b.first, b.end, 0))
	// A sentence that gives an order is a rule, unless the order is about the entries.
	for _, sentence := range plain.Sentences(text) {
		if r.Role == entry.Correction && opensWithRule(sentence) && !mentions(sentence, listNouns) && !mentions(sentence, notePhrases) {
			return false
		}
	}
	switch {
	case mentions(text, notePhrases), mentions(text, newestFirst):
		return true
	case r.Role == entry.Decision:
		return mentions(text, listNouns) || mentions(text, "|choices|")
	}
	// "Pricing decisions need a second look" is a rule that happens to use the word.
	return mentions(text, listNouns) && (b.kind == quote || isItalic(text) || mentions(text, "|here|below|"))
}

func isItalic(s string) bool {
	return len(s) > 2 && (s[0] == '*' || s[0] == '_') && s[1] != s[0] && s[len(s)-1] == s[0]
}

// isFiller reports whether an entry that would run from b to end says nothing:
// a blank template, a line of a contents list, or a placeholder.
func (r *reading) isFiller(b block, end int) bool {
	lead := r.lead(b)
	if opensWithBlankDate(lead) || r.isBlank(b.first, end) || b.kind == code && r.isLog() && r.isTemplate(b) {
		r.omit(b.first, end)
		return true
	}
	if b.kind == prose && r.lastShown(block{first: b.first, end: end}) == b.first && isBareLabel(lead) {
		return true // its list is gone
	}
	for _, l := range r.lines[b.first:end] {
		if text := unmarked(l.text); !l.hidden && text != "" && !isAnchor(text) && !isNothingYet(text) {
			return false
		}
	}
	return true
}

// isTemplate reports whether a block shows the form of an entry with its gaps.
func (r *reading) isTemplate(b block) bool {
	if b.kind == ownItem {
		return false
	}
	for _, l := range r.lines[b.first:b.end] {
		text := unmarked(headingText(l.text))
		if opensWithBlankDate(text) || hasBlank(text) && labelName(text) != "" && isBlankLine(text) && (b.kind != code || strings.Contains(text, "**")) {
			return true
		}
	}
	return false
}

// isBlank reports whether the lines hold only labels and gaps to fill in.
func (r *reading) isBlank(first, end int) bool {
	for i := first; i < end; i++ {
		l := &r.lines[i]
		if l.hidden || l.subheading {
			continue
		}
		if l.fenced && !plain.IsFence(trimStart(l.text)) && l.text != "" || !l.fenced && !isBlankLine(unmarked(headingText(l.text))) {
			return false
		}
	}
	return true
}

func isBlankLine(s string) bool {
	label, value, labelled := cutLabel(s)
	if labelled && value == "" {
		return strings.Contains(s, "**") && wordCount(label) <= 3 || kindOf(nameOf(label)) != unknownField
	}
	if labelled && opensWithRule(label) && wordCount(label) > 1 {
		return false
	}
	rest := withoutBlanks(value)
	if rest != value {
		if noun, after := cutWord(strings.TrimLeftFunc(rest, notWordRune)); among(entryNouns, strings.ToLower(noun)) {
			rest = strings.Trim(after, " #N")
		}
	} else if labelled && strings.Trim(value, ".…_ ") != "" {
		return false
	}
	return !strings.ContainsFunc(rest, func(r rune) bool { return isWordRune(r) || unicode.Is(unicode.So, r) && rest == value })
}

func hasBlank(s string) bool { return withoutBlanks(s) != s }

// withoutBlanks removes the gaps of a template: [what went wrong], <title>,
// {date} and YYYY-MM-DD. Links, lists of values and rules in brackets stay.
func withoutBlanks(s string) string {
	s = strings.ReplaceAll(s, "YYYY-MM-DD", "")
	var kept strings.Builder
	from := 0
	for at := 0; ; {
		open := strings.IndexAny(s[at:], "[<{")
		if open < 0 {
			break
		}
		open += at
		n := strings.IndexAny(s[open+1:], "[]<>{}")
		if n < 0 {
			break
		}
		at = open + 1 + n
		// In ASCII each of these closing brackets comes two after its opening one.
		if s[at] == s[open]+2 && isGap(s[open+1:at]) && !strings.HasPrefix(s[at:], "](") && !strings.HasPrefix(s[at:], "]]") {
			kept.WriteString(s[from:open])
			from = at + 1
		}
	}
	if from == 0 {
		return s
	}
	return kept.String() + s[from:]
}

func isGap(s string) bool {
	if s == " " || s == "x" || strings.ContainsAny(s, "0123456789\"@=:") || opensWithRule(s) && wordCount(s) > 1 {
		return false
	}
	return !strings.Contains(s, ",") || wordCount(s) > strings.Count(s, ",")+1
}

// opensWithBlankDate reports whether s has a gap where an entry has its date.
func opensWithBlankDate(s string) bool {
	from := strings.TrimLeft(s, "[(<{*_`\"")
	for _, gap := range [...]string{"YYYY-MM-DD", "YYYY/MM/DD", "DD/MM/YYYY", "MM/DD/YYYY", "DD.MM.YYYY", "TT.MM.JJJJ", "JJJJ-MM-TT", "AAAA-MM-JJ", "AAAA-MM-DD", "ГГГГ-ММ-ДД", "date]", "date>", "date}"} {
		if len(from) < len(gap) || !strings.EqualFold(from[:len(gap)], gap) {
			continue
		}
		rest := from[len(gap):]
		if gap[0] == 'd' {
			return len(from) < len(s) && !strings.HasPrefix(rest, "(")
		}
		rest = strings.TrimLeft(rest, "*_`\" ")
		return !startsLower(rest)
	}
	return false
}

// isAnchor reports whether s is a link to a place in the same file and no more.
func isAnchor(s string) bool {
	s = strings.Trim(s, "*")
	_, target, ok := strings.Cut(s, "](#")
	return ok && s[0] == '[' && strings.IndexByte(target, ')') == len(target)-1
}

func isNothingYet(s string) bool {
	const longest = 80
	if len(s) > longest {
		return false
	}
	name := strings.ToLower(strings.TrimFunc(s, notWordRune))
	word, rest := cutWord(name)
	if word == "no" {
		// "No notes" may be a rule.
		return mentions(rest, "|yet|so far|recorded|logged|") && onlyWords(rest, fillerWords, listNouns)
	}
	return among(nothingYet, name) || (word == "none" || word == "nothing") && !strings.ContainsAny(rest, "0123456789") && onlyWords(rest, fillerWords)
}
