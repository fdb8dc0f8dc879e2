package reader

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// maxLabel is in bytes: room for "What should have happened instead" in Cyrillic.
const maxLabel = 72

// cutLabel reads "Label: value", "**Label:** value", "**Label**: value" and the
// table row "| Label | value |".
func cutLabel(s string) (label, value string, ok bool) {
	if strings.HasPrefix(s, "|") {
		if cells := splitCells(s); len(cells) == 2 && hasWords(cells[0]) {
			return strings.Trim(cells[0], "*_: "), cells[1], true
		}
		return "", s, false
	}
	head := s[:min(len(s), maxLabel)]
	at, size := strings.IndexByte(head, ':'), 1
	if wide := strings.Index(head, "："); wide >= 0 && (at < 0 || wide < at) {
		at, size = wide, len("：")
	}
	if at <= 0 {
		return "", s, false
	}
	label, value = s[:at], s[at+size:]
	for _, mark := range [...]string{"**", "__", "*", "_"} {
		if strings.Count(label, mark) == 1 && strings.HasPrefix(value, mark) {
			value = value[len(mark):]
			break
		}
	}
	label = strings.Trim(label, "*_ \u00a0")
	if size == 1 && value != "" && value[0] != ' ' && value[0] != '\t' && value[0] != '`' ||
		strings.ContainsAny(label, "`.,[") || !strings.ContainsFunc(label, unicode.IsLetter) || wordCount(label) > 5 {
		return "", s, false
	}
	return label, trimStart(value), true
}

// A fieldKind says what a labelled part of an entry holds.
type fieldKind uint8

const (
	unknownField fieldKind = iota
	ruleField
	decisionField
	exceptionField
	reasonField
	storyField
	detailField
)

// fieldKinds is built on first use, which a file of heed's own lines never makes.
var fieldKinds struct {
	once   sync.Once
	byName map[string]fieldKind
}

func kindOf(name string) fieldKind {
	if name == "" {
		return unknownField
	}
	if strings.HasPrefix(name, "example ") {
		return storyField
	}
	fieldKinds.once.Do(func() {
		fieldKinds.byName = make(map[string]fieldKind, 400)
		for kind, list := range [...]string{
			ruleField: ruleLabels, decisionField: decisionLabels, exceptionField: exceptionLabels,
			reasonField: reasonLabels, storyField: storyLabels, detailField: detailLabels + statusLabels + dateLabels,
		} {
			for label := range strings.SplitSeq(list, "|") {
				fieldKinds.byName[label] = cmp.Or(fieldKinds.byName[label], fieldKind(kind))
			}
		}
	})
	return fieldKinds.byName[name]
}

// labelName returns the name of the label that a line opens with, if any.
func labelName(s string) string {
	label, _, _ := cutLabel(s)
	return nameOf(label)
}

// isField reports whether a name is that of a known part of an entry.
func isField(name string) bool { return kindOf(name) != unknownField }

// opensWithField reports whether a block starts with the label of a known field.
func (r *reading) opensWithField(b block) bool { return !isMarked(b) && isField(labelName(r.lead(b))) }

// fieldAt returns the label and value of the field on line i of an entry that
// stops before line end. A subheading has its value on the next line. A line
// with no label is all value, and code is neither.
func (r *reading) fieldAt(i, end int) (label, value string) {
	l := &r.lines[i]
	if !l.shown() || l.fenced {
		return "", ""
	}
	if next := r.firstShown(block{first: i + 1, end: end}); l.subheading && next < end {
		return headingText(l.text), unmarked(r.lines[next].text)
	}
	label, value, _ = cutLabel(unmarked(l.text))
	return label, value
}
