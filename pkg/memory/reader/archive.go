package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// marksArchive reports whether a heading retires what stands under it, as
// "Archive", "Retired rules (2025)" and "Use FTP [superseded]" do, and
// "Archive invoices monthly" does not.
func (r *reading) marksArchive(text string) bool {
	if r.Role == entry.Archive {
		return false
	}
	if isStruck(text) {
		return true
	}
	text = strings.ToLower(text)
	for _, cut := range [...]string{"(", "（", "[", " — ", " – ", " - "} {
		if before, after, ok := strings.Cut(text, cut); ok {
			remark, _, _ := strings.Cut(strings.ReplaceAll(after, "]", ")"), ")")
			isNoun := among("|archive|archives|archiv|archivo|arquivo|", nameOf(remark))
			if r.onlyArchive(nameOf(before)) || r.saysRetired(remark) && !isNoun {
				return true
			}
		}
	}
	return r.onlyArchive(nameOf(text))
}

func (r *reading) onlyArchive(name string) bool {
	retires := slices.ContainsFunc(strings.FieldsFunc(name, notWordRune), r.retires)
	const glue = "|deprecated|old|or|resolved|items|no|longer|apply|applies|"
	return retires && onlyWords(name, archiveWords, listNouns, genericWords, glue) &&
		!mentions(name, "|active|current|") ||
		among("|no longer applies|no longer apply|no longer valid|no longer relevant|", name)
}

// retires takes "deprecated" only in a log: among facts, it heads live ones.
func (r *reading) retires(word string) bool {
	return among(archiveWords, word) || word == "deprecated" && r.Role == entry.Decision
}

// saysRetired reads a status such as "Superseded by ADR-7" or "retired 2026-03-01".
func (r *reading) saysRetired(status string) bool {
	word, rest := cutWord(nameOf(status))
	next, _ := cutWord(trimStart(rest))
	return r.retires(word) && (next == "" || among("|by|on|in|since|as|", next))
}

func isStruck(s string) bool {
	inner, ok := strings.CutPrefix(s, "~~")
	return ok && len(inner) > 2 && strings.Index(inner, "~~") == len(inner)-2
}

// hasRetiredStatus reports whether the first status field of a log's entry retires it.
func (r *reading) hasRetiredStatus(first, end int) bool {
	for i := first; i < end && r.isLog(); i++ {
		if label, value := r.fieldAt(i, end); among(statusLabels, nameOf(label)) {
			return r.saysRetired(value)
		}
	}
	return false
}
