package search

import (
	"math"
	"slices"

	"heed/internal/index"
	"heed/pkg/memory/entry"
)

// These were chosen on real prompts to two projects, and hold on each alone.
// docs/figures.md has what they give.
const (
	// mostRelevant is how many entries an agent is given unasked. Few hits
	// after the third were relevant.
	mostRelevant = 3
	// leastStrength trades recall for silence.
	leastStrength = 0.4
	// leastShare is how close to the best hit another must be.
	leastShare = 0.4
	// commitWeight ranks the changelog well below what was written to be remembered.
	commitWeight = 0.5
	// judgedTerms is about how many terms of a long prompt one entry can have.
	judgedTerms = 6
	// fewEntries is how many entries may have a word that is still rare.
	fewEntries = 5
)

// Relevant returns the entries that are worth an agent's attention when nobody
// asked for them, best first. It is often none.
func (r *Ranking) Relevant(age Age, keep func(*index.EntryMeta) bool) []Hit {
	strong := &Ranking{index: r.index}
	var best float32
	for _, m := range r.matches {
		m.score = r.strength(&m)
		if m.score >= leastShare*leastStrength {
			strong.matches, best = append(strong.matches, m), max(best, m.score)
		}
	}
	if best < leastStrength {
		return nil
	}
	// Stale knowledge ranks lower, but is as relevant as it ever was.
	hits := strong.Top(mostRelevant, age, keep)
	isStrong := func(h Hit) bool { return r.strength(r.match(int32(h.Number))) >= leastStrength }
	if !slices.ContainsFunc(hits, isStrong) {
		return nil
	}
	return closeToBest(hits)
}

// strength is a match's score, in rare words, weighed by the share of the query
// that it covers. That share counts for more than the score, since one rare
// word in common is usually chance.
func (r *Ranking) strength(m *match) float32 {
	share := m.covered / r.askedWeight
	strength := m.score / r.rarest * share * float32(math.Sqrt(float64(share)))
	switch {
	case m.commit:
		return strength * commitWeight
	case m.called:
		return strength + 1
	}
	return strength
}

// call marks the entries that a term calls for, whatever else the prompt says.
// A rare identifier calls for all that have it. An action calls for the
// instructions that are tied to it and, if it is rare, for what is about it.
func (r *Ranking) call(t queryTerm, postings []index.Posting) {
	var called []index.Posting
	rare := len(postings) <= fewEntries
	if t.action && len(postings) > 0 {
		called = r.index.Postings(called, index.OccasionPrefix+t.text)
		if rare {
			called = r.index.Postings(called, index.LabelPrefix+t.text)
		}
	}
	for i := 0; rare && i < len(postings); i++ {
		p := postings[i]
		isAbout := p.Length == 0 || r.index.FileOf(int(p.Number)).Kind() == entry.Correction // a heading, or a lesson
		if t.identifier || t.action && isAbout {
			called = append(called, p)
		}
	}
	for _, p := range called {
		r.match(p.Number).called = true
	}
}

// closeToBest cuts hits, best first, down to those that are close to the best.
func closeToBest(hits []Hit) []Hit {
	for i, h := range hits {
		if h.Score < leastShare*hits[0].Score {
			return hits[:i]
		}
	}
	return hits
}

// Above cuts hits, best first, down to those that score as much as so many
// rare words.
func (r *Ranking) Above(hits []Hit, rareWords float32) []Hit {
	return slices.DeleteFunc(closeToBest(hits), func(h Hit) bool { return h.Score < rareWords*r.rarest })
}
