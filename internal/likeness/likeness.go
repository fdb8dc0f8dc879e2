// Package likeness tells a rule that is said again from one that only shares
// its words. Merging two different rules loses one, so sameness is strict:
// order, negation, numbers and signs all count.
package likeness

import (
	"cmp"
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
	// signs are its negations, numbers and opposites, in order.
	signs string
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

// A Reducer remembers the words that it has seen, for many texts. The zero
// value is ready. It is not safe for concurrent use.
type Reducer struct {
	words          map[string]*reduced
	meaning, signs []byte
}

type reduced struct {
	// says is empty for filler.
	says    string
	subject []string
	// opens is set if the word can begin a set phrase.
	opens bool
	sign  bool
}

// Of reduces one text.
func Of(text string) Wording { return new(Reducer).Of(text) }

// Of reduces a text.
func (r *Reducer) Of(text string) Wording {
	fields := strings.Fields(strings.ReplaceAll(text, "’", "'"))
	if len(fields) > 1 && strings.EqualFold(fields[0], "no,") { // "No, use pnpm" does not forbid pnpm
		fields = fields[1:]
	}
	subject := make([]string, 0, len(fields))
	r.meaning, r.signs = r.meaning[:0], r.signs[:0]
	for i := 0; i < len(fields); i++ {
		word := r.reduce(fields[i])
		if word.opens {
			if means, length := phrase(fields[i:]); length > 0 {
				word, i = r.reduce(means), i+length-1
			}
		}
		if fields[i] == "A" && i > 0 { // plan A
			word = &reduced{says: "a"}
		}
		if word.says != "" {
			r.meaning, subject = append(append(r.meaning, word.says...), ' '), append(subject, word.subject...)
		}
		if word.sign {
			r.signs = append(append(r.signs, word.says...), ' ')
		}
	}
	slices.Sort(subject)
	subject = slices.Compact(subject)
	return Wording{cmp.Or(string(r.meaning), strings.ToLower(text)), strings.Join(subject, " "), subject, string(r.signs)}
}

func (r *Reducer) reduce(field string) *reduced {
	if known := r.words[field]; known != nil {
		return known
	}
	word := bare(field)
	result := &reduced{opens: word != "" && strings.Contains(phrases, "|"+word+" ")}
	switch {
	case word == "" || listed(filler, word):
	case listed(negations, word):
		result.says, result.sign = negation, true
	default:
		stems := terms.Of(word)
		if result.sign = listed(opposites, word) || strings.ContainsFunc(word, unicode.IsDigit); !result.sign {
			result.subject = stems
		}
		if result.says = word; len(stems) == 1 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
			result.says = stems[0]
		}
	}
	if r.words == nil {
		r.words = map[string]*reduced{}
	}
	r.words[field] = result
	return result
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

// phrases maps set phrases to one word, or to none.
const phrases = "|instead of:not|rather than:not|and not:not|from now on:|going forward:|make sure to:|make sure:|be sure to:" +
	"|i told you to:|i told you:|need to:|have to:|remember to:"

// phrase returns what the set phrase that begins fields means, and its length.
func phrase(fields []string) (means string, length int) {
	for set := range strings.SplitSeq(phrases[1:], "|") {
		said, means, _ := strings.Cut(set, ":")
		if first, _, _ := strings.Cut(said, " "); !strings.EqualFold(first, fields[0]) {
			continue
		}
		parts := strings.Fields(said)
		if len(fields) >= len(parts) && slices.EqualFunc(parts, fields[:len(parts)], func(p, f string) bool { return p == bare(f) }) {
			return means, len(parts)
		}
	}
	return "", 0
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

// Resembles reports whether two texts may say the same, for a person to judge:
// they have most of their words in common, in one order, and the same signs.
func (w Wording) Resembles(other Wording) bool {
	const leastOverlap = 0.7
	if w.signs != other.signs || w.Overlap(other) < leastOverlap {
		return false
	}
	a, b := strings.Fields(w.Meaning), strings.Fields(other.Meaning)
	shared := func(a, b []string) []string {
		var words []string
		for _, word := range a {
			if slices.Contains(b, word) && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
		return words
	}
	return slices.Equal(shared(a, b), shared(b, a))
}

// Terms returns the terms of the subject, sorted.
func (w Wording) Terms() []string { return w.terms }

// DiffersOnce reports whether two texts differ in one word at most, or in the
// order of their words.
func (w Wording) DiffersOnce(other Wording) bool {
	a, b := strings.Fields(w.Meaning), strings.Fields(other.Meaning)
	lacking := func(a, b []string) int {
		return len(slices.DeleteFunc(slices.Clone(a), func(word string) bool { return slices.Contains(b, word) }))
	}
	return lacking(a, b) <= 1 && lacking(b, a) <= 1
}
