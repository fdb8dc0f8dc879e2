// Package likeness tells a rule that is said again from one that only shares
// its words. Merging two different rules loses one, so sameness is strict:
// order, negation, numbers and signs all count.
package likeness

import (
	"math/bits"
	"slices"
)

// A Wording is a text reduced to what it says. It holds hashes of words, since
// a review compares hundreds of thousands of them.
type Wording struct {
	// Meaning is equal for texts that say the same thing. It is not for reading.
	Meaning string
	// Subject is equal for texts about the same thing, whatever they say of it.
	// It is zero for a text with no terms.
	Subject uint64
	// Opening is equal for texts that begin with the same word, filler aside.
	Opening uint64

	text   string
	terms  []Term
	sketch sketch
	// signs stands for its negations, numbers and opposites, in order.
	signs uint64
}

// A Term stands for the stem of a word.
type Term uint32

// Vague reports whether the term says little of what a text is about.
func (t Term) Vague() bool { return t&1 != 0 }

// Of reduces one text.
func Of(text string) Wording { return new(Reducer).Of(text) }

// Terms returns the terms of the subject, sorted.
func (w Wording) Terms() []Term { return w.terms }

// Has reports whether a term is one of the subject's.
func (w Wording) Has(term Term) bool {
	_, found := slices.BinarySearch(w.terms, term)
	return found
}

// Clashes reports whether two texts are about the same thing and differ on it.
func (w Wording) Clashes(other Wording) bool {
	return w.Subject != 0 && w.Subject == other.Subject && w.Meaning != other.Meaning
}

// Overlap returns the share of two texts' terms that both have.
func (w Wording) Overlap(other Wording) float64 {
	shared := 0
	for a, b := w.terms, other.terms; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared, a, b = shared+1, a[1:], b[1:]
		}
	}
	return float64(2*shared) / float64(max(len(w.terms)+len(other.terms), 1))
}

// Overlaps reports whether [Wording.Overlap] is at least that share. It tells
// most texts apart without going through their terms.
func (w *Wording) Overlaps(other *Wording, least float64) bool {
	all := len(w.terms) + len(other.terms)
	mostShared := all - w.sketch.differences(other.sketch)
	return float64(mostShared)/float64(max(all, 1)) >= least && w.Overlap(*other) >= least
}

// Shares reports whether two texts have at least so many terms in common.
func (w *Wording) Shares(other *Wording, least int) bool {
	return w.Overlaps(other, float64(2*least)/float64(max(len(w.terms)+len(other.terms), 1)))
}

// Resembles reports whether two texts may say the same, for a person to judge:
// they have most of their words in common, in one order, and the same signs.
func (r *Reducer) Resembles(w, other *Wording) bool {
	const leastOverlap = 0.7
	if w.signs != other.signs || !w.Overlaps(other, leastOverlap) {
		return false
	}
	a, b := r.wordsOfBoth(w.text, other.text)
	return slices.Equal(common(a, b), common(b, a))
}

// DiffersOnce reports whether two texts differ in one word at most, or in the
// order of their words.
func (w Wording) DiffersOnce(other Wording) bool {
	a, b := new(Reducer).wordsOfBoth(w.text, other.text)
	lacking := func(a, b []uint64) int {
		return len(slices.DeleteFunc(slices.Clone(a), func(word uint64) bool { return slices.Contains(b, word) }))
	}
	return lacking(a, b) <= 1 && lacking(b, a) <= 1
}

func (r *Reducer) wordsOfBoth(first, second string) (a, b []uint64) {
	r.read(first)
	a = slices.Clone(r.said)
	r.read(second)
	return a, r.said
}

// common returns the words of a that b has too, each once, in a's order.
func common(a, b []uint64) []uint64 {
	words := make([]uint64, 0, len(a))
	for _, word := range a {
		if slices.Contains(b, word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// A sketch has one bit set for each term. Terms may share a bit.
type sketch [2]uint64

func (s *sketch) add(term Term) { s[term>>31] |= 1 << (term >> 1 & 63) }

// differences returns a number of terms that are certainly in only one of two texts.
func (s sketch) differences(other sketch) int {
	return bits.OnesCount64(s[0]^other[0]) + bits.OnesCount64(s[1]^other[1])
}
