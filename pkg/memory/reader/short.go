package reader

import (
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// A field is a labelled part of an entry, or a part with no label.
type field struct {
	label     string
	kind      fieldKind
	depth     int
	sentences []string
	needsCode bool // a sentence leads into a code block, and is not whole without it
}

// firstFilled returns the index of the first wanted field that has a sentence, or -1.
func firstFilled(fields []field, wanted func(field) bool) int {
	return slices.IndexFunc(fields, func(f field) bool { return len(f.sentences) > 0 && wanted(f) })
}

// shortForm returns an entry's Short. A title is the first line of text and came
// from a heading or a cell. leadIsRule says that the text before the first
// label is the rule rather than the story.
func (r *reading) shortForm(title, text string, leadIsRule bool) string {
	switch r.Role {
	case entry.Decision:
		return decisionShort(title, text)
	case entry.Correction:
		return correctionShort(title, text, leadIsRule)
	default:
		return ""
	}
}

// caption returns the title of a correction whose short form lacks it. One word
// after an id, as in "[LRN-7] tip", is a category and no title.
func caption(title, short string) string {
	title, hasID := cutID(unmarked(title))
	if short == "" || strings.Contains(short, title) || hasID && wordCount(title) < 2 {
		return ""
	}
	return strings.TrimRight(title, ".: ")
}

// decisionTitle returns what precedes the reason, or else the first sentence.
func decisionTitle(text string) string {
	if strings.Contains(text, "\n") {
		text = firstParagraph(text)
	}
	if title, _, ok := strings.Cut(text, entry.Because); ok && title != "" {
		return title
	}
	return firstSentence(text)
}

func firstSentence(text string) string {
	// Most lines have one sentence, and this test is far cheaper than splitting.
	if !strings.Contains(text, ". ") && !strings.ContainsAny(text, "!?*") && !strings.Contains(text, "。") {
		return text
	}
	if sentences := plain.Sentences(text); len(sentences) > 1 {
		return trimEnd(sentences[0])
	}
	return text
}

// firstParagraph joins the wrapped lines that come before any field or list.
func firstParagraph(text string) string {
	end := 0
	for line := range strings.Lines(text) {
		rest, column := cutMarker(trimEnd(line))
		if end > 0 && (rest == "" || column > 0 || plain.IsFence(rest) || labelName(rest) != "") {
			break
		}
		end += len(line)
	}
	return oneLine(text[:end])
}

func decisionShort(title, text string) string {
	if rest, _ := cutID(title); wordCount(rest) > 1 || rest == title && hasWords(title) {
		return title
	}
	if strings.Contains(text, "\n") {
		fields := splitFields(text[len(title):])
		stated := firstFilled(fields, func(f field) bool { return among(decisionLabels, nameOf(f.label)) })
		if stated < 0 && title == "" && strings.HasPrefix(text, "**") && endsInColon(firstParagraph(text)) {
			stated = firstFilled(fields, func(f field) bool { return f.kind != detailField })
		}
		if stated >= 0 && (title != "" || fields[0].label != "") {
			return strings.TrimPrefix(title+": "+fields[stated].sentences[0], ": ")
		}
	}
	if title != "" {
		return title
	}
	// By hand, a dash also follows a mere subject: "Database — use SQLite".
	if short := decisionTitle(text); wordCount(short) > 1 {
		return short
	}
	return firstSentence(firstParagraph(text))
}

// correctionShort leaves out only the fields known to tell the story, and
// keeps even from those every sentence that gives a rule or an exception.
func correctionShort(title, text string, leadIsRule bool) string {
	if !strings.Contains(text, ":") && !strings.Contains(text, "：") && !strings.Contains(text, "|") {
		return ""
	}
	fields := splitFields(text[len(title):])
	title, _ = cutID(unmarked(title))
	rule := firstFilled(fields, func(f field) bool { return f.kind == ruleField })
	stated := firstFilled(fields, func(f field) bool { return f.kind == unknownField }) >= 0
	if rule < 0 && !stated && !opensWithRule(title) {
		return ""
	}
	var kept []string
	if title != "" && (rule < 0 || opensWithRule(title) || mentions(title, exceptionWords)) {
		kept = append(kept, title)
	}
	dropped := false
	for i, f := range fields {
		sentences := f.sentences
		switch {
		case f.kind == ruleField, f.kind == decisionField, f.kind == exceptionField,
			f.kind == unknownField && (i > rule || f.label == "" && leadIsRule):
			if f.needsCode {
				return ""
			}
			// "Never" and "Instead" are part of what they label; "Rule" is not.
			keepsLabel := f.kind != ruleField || opensWithRule(f.label) && wordCount(f.label) == 1
			if len(sentences) > 0 && f.label != "" && keepsLabel {
				sentences[0] = f.label + ": " + sentences[0]
			}
		default:
			dropped = true
			isStory := f.kind == storyField // "Use npm", under "Wrong", is no rule
			sentences = slices.DeleteFunc(sentences, func(s string) bool {
				return (isStory || !opensWithRule(s)) && !mentions(s, exceptionWords)
			})
		}
		kept = append(kept, sentences...)
	}
	if !dropped && rule < 0 {
		return ""
	}
	for i := 0; i < len(kept)-1; i++ {
		if !endsSentence(kept[i]) && !endsInColon(kept[i]) && strings.TrimRight(kept[i], ",;") == kept[i] {
			kept[i] += ";"
		}
	}
	return oneLine(strings.Join(kept, " "))
}

// splitFields divides text at its labels, leaving out code. A label nested in
// a rule is part of the rule.
func splitFields(text string) []field {
	fields := []field{{}}
	var wrapped []string
	flush := func() {
		for i, s := range plain.Sentences(strings.Join(wrapped, " ")) {
			f := &fields[len(fields)-1]
			if label, value, _ := cutLabel(s); i > 0 && isField(nameOf(label)) {
				fields = append(fields, field{label: label, kind: kindOf(nameOf(label)), depth: f.depth})
				f, s = &fields[len(fields)-1], value
			}
			if trim(s) != "" {
				f.sentences = append(f.sentences, trim(s))
			}
		}
		wrapped = wrapped[:0]
	}
	var fence plain.Fence
	for line := range strings.Lines(text) {
		rest, column := cutMarker(trimEnd(line))
		if !fence.Open() && plain.IsFence(rest) {
			flush()
			f := &fields[len(fields)-1]
			f.needsCode = f.needsCode || len(f.sentences) == 0 || !endsSentence(f.sentences[len(f.sentences)-1])
		}
		if fence.Code(rest) || isTableRule(rest) {
			continue
		}
		label, value, labelled := cutLabel(rest)
		if labelled || rest == "" || column > 0 {
			flush()
		}
		f, kind := fields[len(fields)-1], kindOf(nameOf(label))
		depth := max(column, indentOf(line))
		switch {
		case labelled && (depth <= f.depth || f.kind != ruleField && (kind != unknownField || f.label == "")):
			fields, rest = append(fields, field{label: label, kind: kind, depth: depth}), value
		case !labelled && column > 0 && depth <= f.depth && f.label != "":
			fields = append(fields, field{depth: depth})
		}
		if rest != "" {
			wrapped = append(wrapped, rest)
		}
	}
	flush()
	if len(fields) > 1 && len(fields[0].sentences) == 0 && !fields[0].needsCode {
		return fields[1:]
	}
	return fields
}
