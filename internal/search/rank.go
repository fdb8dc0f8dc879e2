// Package search is the one ranker, for briefings, recall and `heed search`:
// BM25 over an entry and its headings. A [Meaning] adds a model to it.
package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/terms"
)

// The weights were chosen on LoCoMo and testdata/relevance together.
// Recall there changes by under a point for a third more or less of any one.
const (
	// Notes are short, so a repeated word says little more than a single one.
	saturation = 0.8
	lengthBias = 0.6
	// An entry counts as at most so many times the usual length, or a long one could never be recalled.
	longest = 4
	// A term counts so much for the following lines of a daily log, and the preceding.
	nextWeight, secondWeight     = 0.4, 0.3
	prevWeight, prevSecondWeight = 0.25, 0.2
	// A term counts so much for a longer or shorter form of itself.
	prefixWeight = 0.25
	labelBoost   = 1.6
	dateWeight   = 1.6
	// A word that a large memory lacks speaks against a match as much as a rare
	// word speaks for one. A small memory lacks most words, so there it says less.
	leastUnknown, largeMemory = 0.3, 4000 // terms
	// Rarity is judged as if among at least so many more entries, so that a
	// memory of three notes still tells a match from none.
	priorEntries = 50
)

// A Ranking holds each entry's score for one query.
type Ranking struct {
	index *index.Index
	// slots leads from an entry's number to its match, counting from 1. Most
	// entries match nothing, and this keeps the memory touched small.
	slots   []int32
	matches []match
	touched []int32
	// follows has the lines of daily logs that continue the line before.
	follows bitSet

	// rarest is the weight of a term that one entry has.
	rarest float32
	// asked holds the weight of each of the query's terms. askedWeight is how
	// much of that one entry can be expected to cover.
	asked       []float32
	askedWeight float32
	// Known lists the query's terms that the memory has.
	Known []string
}

type match struct {
	number int32
	score  float32
	// covered is the weight of the terms that the entry has.
	covered float32
	// count is the weighted frequency of the term at hand.
	count float32
	// label is set if the entry is about a term, and called if it is about what the query asks for.
	label, called, commit bool
}

type bitSet []uint64

func (s bitSet) has(n int32) bool { return int(n/64) < len(s) && s[n/64]&(1<<(n%64)) != 0 }

// Rank scores the entries of an index.
func Rank(x *index.Index, q *Query) *Ranking {
	r := &Ranking{index: x}
	if q.Empty() || x.Entries == 0 {
		return r
	}
	// Room that is never used costs nothing, where growing would copy.
	r.slots, r.matches, r.touched = make([]int32, x.Entries), make([]match, 0, x.Entries), make([]int32, 0, x.Entries)
	r.rarest = r.rarity(1)
	unknown := leastUnknown + (1-leastUnknown)*min(1, float32(x.Terms)/largeMemory)
	postings := x.Postings(nil, index.Follows)
	if len(postings) > 0 {
		r.follows = make(bitSet, x.Entries/64+1)
	}
	for _, p := range postings {
		r.follows[p.Number/64] |= 1 << (p.Number % 64)
	}
	for _, t := range q.terms {
		postings = x.Postings(postings[:0], t.text)
		found := places(postings)
		if q.RareOnly && found > max(100, x.Entries/100) {
			continue
		}
		r.count(postings, 1)
		r.call(t, postings)
		for _, form := range r.forms(q, t.text) {
			postings = x.Postings(postings[:0], form)
			found = max(found, places(postings))
			r.count(postings, prefixWeight)
		}
		weight := t.weight * r.rarity(found)
		switch {
		case found > 0:
			r.Known = append(r.Known, t.text)
		case terms.Paired(t.text): // most pairs straddle two words
			weight *= unknown / 4
		default:
			weight *= unknown
		}
		r.credit(weight)
	}
	r.rankDates(q.periods)
	for _, term := range r.Known {
		for _, p := range x.Postings(postings[:0], index.LabelPrefix+term) {
			if m := r.match(p.Number); !m.label && !m.commit { // a commit opens with a verb or a type
				m.label, m.score = true, m.score*labelBoost
			}
		}
	}
	slices.SortFunc(r.asked, func(a, b float32) int { return cmp.Compare(b, a) })
	for i, weight := range r.asked {
		r.askedWeight += weight * min(1, judgedTerms/float32(i+1))
	}
	return r
}

// places counts where a term stands. A heading stands once however many
// entries are under it, and the postings do not say how many headings there are.
func places(postings []index.Posting) int {
	headed := 0
	for _, p := range postings {
		if p.Length == 0 {
			headed++
		}
	}
	return len(postings) - headed + int(math.Sqrt(float64(headed)))
}

func (r *Ranking) rarity(found int) float32 {
	n := float64(r.index.Entries) + float64(priorEntries)
	return float32(math.Log(1 + (n-float64(max(found, 1))+0.5)/(float64(max(found, 1))+0.5)))
}

func (r *Ranking) match(number int32) *match {
	if r.slots[number] == 0 {
		r.matches = append(r.matches, match{number: number})
		r.slots[number] = int32(len(r.matches))
	}
	return &r.matches[r.slots[number]-1]
}

func (r *Ranking) add(number int32, count float32) *match {
	m := r.match(number)
	if m.count == 0 {
		r.touched = append(r.touched, r.slots[number]-1)
	}
	m.count += count
	return m
}

// count adds one form of the term at hand, before saturation.
func (r *Ranking) count(postings []index.Posting, weight float32) {
	average := max(float32(r.index.Terms)/float32(r.index.Entries), 1)
	for _, p := range postings {
		count := weight * float32(p.Count)
		if p.Length > 0 {
			count /= 1 - lengthBias + lengthBias*min(float32(p.Length)/average, longest)
		}
		r.add(p.Number, count).commit = p.Commit
		if p.Length == 0 { // a heading holds for the neighbours already
			continue
		}
		for i := int32(0); i < 2 && r.follows.has(p.Number+i+1); i++ {
			r.add(p.Number+i+1, count*[...]float32{nextWeight, secondWeight}[i])
		}
		for i := int32(0); i < 2 && r.follows.has(p.Number-i); i++ {
			r.add(p.Number-i-1, count*[...]float32{prevWeight, prevSecondWeight}[i])
		}
	}
}

// credit turns the counts of the term at hand into scores.
func (r *Ranking) credit(weight float32) {
	for _, slot := range r.touched {
		m := &r.matches[slot]
		share := m.count * (saturation + 1) / (m.count + saturation)
		m.score += weight * share
		m.covered += weight * min(share, 1)
		m.count = 0
	}
	r.touched, r.asked = r.touched[:0], append(r.asked, weight)
}

// rankDates treats the periods of a query as one more term.
func (r *Ranking) rankDates(periods []period) {
	if len(periods) == 0 {
		return
	}
	found := 0
	var postings []index.Posting
	for _, term := range r.index.Completions(index.DatePrefix) {
		var fit float32
		for _, p := range periods {
			fit = max(fit, p.holds(index.TermDate(term)))
		}
		if fit > 0 {
			postings = r.index.Postings(postings[:0], term)
			found += len(postings)
			r.count(postings, fit)
		}
	}
	if found > 0 {
		r.credit(dateWeight * r.rarity(found))
	}
}

// leastPrefix is the shortest stem that is taken for part of a longer word.
const leastPrefix = 4

// related reports whether one stem begins with the other, as "config" and
// "configur" do. It also serves languages that have no stemmer here.
func related(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) >= leastPrefix && a[0] > '9' && a != b && strings.HasPrefix(b, a) && !terms.Paired(a)
}

func (r *Ranking) forms(q *Query, term string) (forms []string) {
	if q.RareOnly || len(term) < leastPrefix || !related(term, term+" ") {
		return nil
	}
	for _, other := range r.index.Completions(term[:leastPrefix]) {
		if related(term, other) {
			forms = append(forms, other)
		}
	}
	return forms
}
