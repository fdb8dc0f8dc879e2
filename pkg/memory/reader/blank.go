package reader

import (
	"slices"
	"strings"
	"unicode"

	"heed/internal/plain"
)

// A filling says how far a text has been filled in.
type filling uint8

const (
	filled   filling = iota
	doubtful         // "Commit prefix: [skip ci]" has the form of a gap, and may be a fact
	unfilled         // "Fix: [what to do]", "Nothing yet", a line of a contents list
)

// areBlank reports whether the blocks say nothing: none is filled in, and most
// are surely not. So one blank among real bullets stays an entry.
func (r *reading) areBlank(blocks []block) bool {
	balance := 0
	for _, b := range blocks {
		switch r.fillingOf(b) {
		case filled:
			return false
		case doubtful:
			balance--
		case unfilled:
			balance++
		}
	}
	return balance > 0
}

func (r *reading) fillingOf(b block) filling {
	if b.kind == ownItem || b.markedEntry {
		return filled
	}
	if opensWithBlankDate(headingText(r.lead(b))) {
		return unfilled
	}
	doubts, gaps := 0, 0
	for _, l := range r.lines[b.first:b.end] {
		if !l.shown() || l.subheading || plain.IsFence(trimStart(l.text)) {
			continue
		}
		switch line := r.lineFilling(unmarked(headingText(l.text))); {
		case l.fenced || line == filled:
			return filled
		case line == doubtful:
			doubts++
		default:
			gaps++
		}
	}
	if doubts > gaps {
		return doubtful
	}
	return unfilled
}

func (r *reading) lineFilling(s string) filling {
	if isAnchor(s) || isNothingYet(s) {
		return unfilled
	}
	label, value, labelled := cutLabel(s)
	known := labelled && isField(nameOf(label))
	rest := withoutBlanks(value)
	hasGap := rest != value
	noun, after := cutWord(strings.TrimLeftFunc(rest, notWordRune))
	if hasGap && among(entryNouns, strings.ToLower(noun)) {
		rest = strings.Trim(after, " #N") // "[date] Lesson N"
	}
	switch {
	case labelled && value == "" && (known || strings.Contains(s, "**") && wordCount(label) <= 3):
		return unfilled
	case hasWords(rest), labelled && (value == "" || opensWithRule(label) && wordCount(label) > 1):
		return filled
	case !hasGap && (labelled && strings.Trim(value, ".…_ ") != "" || strings.ContainsFunc(rest, unicode.IsSymbol)):
		return filled
	case !hasGap, !labelled, known && r.isLog(), mentions(value, askingWords), nameOf(value) == nameOf(label):
		return unfilled
	}
	return doubtful
}

// isTemplate reports whether a block shows the form of an entry with its gaps.
func (r *reading) isTemplate(b block) bool {
	return b.kind != ownItem && slices.ContainsFunc(r.lines[b.first:b.end], func(l line) bool {
		text := unmarked(headingText(l.text))
		isLabelled := b.kind == heading || labelName(text) != "" && (b.kind != code || strings.Contains(text, "**"))
		hasGap := isLabelled && withoutBlanks(text) != text
		return opensWithBlankDate(text) || hasGap && r.lineFilling(text) == unfilled
	})
}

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
		isLink := strings.HasPrefix(s[at:], "](") || strings.HasPrefix(s[at:], "]]")
		if s[at] == s[open]+2 && !isLink && isGap(s[open+1:at]) {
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
	const gaps = "YYYY-MM-DD YYYY/MM/DD DD/MM/YYYY MM/DD/YYYY DD.MM.YYYY TT.MM.JJJJ JJJJ-MM-TT AAAA-MM-JJ " +
		"AAAA-MM-DD ГГГГ-ММ-ДД date] date> date}"
	for gap := range strings.SplitSeq(gaps, " ") {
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
	onlyFiller := !strings.ContainsAny(rest, "0123456789") && onlyWords(rest, fillerWords)
	return among(nothingYet, name) || (word == "none" || word == "nothing") && onlyFiller
}
