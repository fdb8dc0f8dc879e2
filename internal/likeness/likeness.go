// Package likeness tells a rule that is said again from one that only shares
// its words. Merging two different rules loses one, so sameness is strict:
// order, negation, numbers and signs all count.
package likeness

import (
	"slices"
	"strings"
	"unicode"

	"heed/internal/terms"
)

// A Wording is a text reduced to what it says.
type Wording struct {
	// Meaning is equal for texts that say the same thing.
	Meaning string
	// Subject is equal for texts about the same thing, whatever they say of it.
	Subject string
	terms   []string
}

const (
	negation = "¬"
	// Filler changes the tone of a rule, not what it demands.
	filler = " a an the please pls always we you i should must shall do does just really ever again also here any is are be " +
		"it its this that our your in on at for of use uses using used remember note okay ok code repo project codebase "
	negations = " no not never dont don't doesn't doesnt shouldn't mustn't can't cannot isn't aren't won't avoid nor "
	// Opposites leave the subject as it is.
	opposites = " before after with without more less most least min max minimum maximum above below over under up down off " +
		"enable disable enabled disabled allow deny include exclude first last to from only "
)

// Of reduces a text.
func Of(text string) Wording {
	fields := strings.Fields(strings.ReplaceAll(text, "’", "'"))
	if len(fields) > 1 && strings.EqualFold(fields[0], "no,") { // "No, use pnpm" does not forbid pnpm
		fields = fields[1:]
	}
	var words, subject []string
	for i := 0; i < len(fields); i++ {
		word, skip := phrase(fields[i:])
		i += skip
		switch {
		case word == "" || listed(filler, word) && (word != "a" || fields[i] != "A" || i == 0):
		case listed(negations, word):
			words = append(words, negation)
		default:
			stems := terms.Of(word)
			if !listed(opposites, word) && !strings.ContainsFunc(word, unicode.IsDigit) {
				subject = append(subject, stems...)
			}
			if len(stems) == 1 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
				word = stems[0]
			}
			words = append(words, word)
		}
	}
	slices.Sort(subject)
	subject = slices.Compact(subject)
	meaning := strings.Join(words, " ")
	if meaning == "" {
		meaning = strings.ToLower(text)
	}
	return Wording{meaning, strings.Join(subject, " "), subject}
}

func listed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func bare(field string) string {
	word := strings.TrimRight(strings.TrimLeft(field, "\"'`([“‘*"), "\"'`)]”*.,;:!?。！")
	switch {
	case word == "-" || word == "—" || word == "–":
		return ""
	case strings.HasPrefix(word, "-"): // -f is not -F
		return word
	}
	return strings.ToLower(word)
}

// phrase returns the word that begins fields, with a set phrase as one word,
// and how many more fields it used.
func phrase(fields []string) (word string, more int) {
	word = bare(fields[0])
	for _, set := range [...]string{
		"instead of:not", "rather than:not", "and not:not", "from now on:", "going forward:", "make sure to:", "make sure:", "be sure to:",
		"i told you to:", "i told you:", "need to:", "have to:", "remember to:",
	} {
		if !strings.HasPrefix(set, word+" ") {
			continue
		}
		said, means, _ := strings.Cut(set, ":")
		parts := strings.Fields(said)
		if len(fields) >= len(parts) && slices.EqualFunc(parts, fields[:len(parts)], func(p, f string) bool { return p == bare(f) }) {
			return means, len(parts) - 1
		}
	}
	return word, 0
}

// Clashes reports whether two texts are about the same thing and differ on it.
func (w Wording) Clashes(other Wording) bool {
	return w.Subject != "" && w.Subject == other.Subject && w.Meaning != other.Meaning
}

// Overlap returns the share of two texts' terms that both have.
func (w Wording) Overlap(other Wording) float64 {
	shared := 0
	for _, term := range w.terms {
		if _, ok := slices.BinarySearch(other.terms, term); ok {
			shared++
		}
	}
	return float64(2*shared) / float64(max(len(w.terms)+len(other.terms), 1))
}

// Terms returns the terms of the subject, sorted.
func (w Wording) Terms() []string { return w.terms }
