package search

import (
	"cmp"
	"slices"
)

const (
	// leastStrength trades recall for silence; docs/figures.md has both.
	leastStrength = 0.55
	// Dropping hits under this share of the best saves a fifth of the tokens.
	leastShare  = 0.4
	judgedTerms = 6
)

// Relevant cuts hits, best first, down to those worth an agent's attention
// when nobody asked for them. It is often none.
func (r *Ranking) Relevant(hits []Hit) []Hit {
	if !slices.ContainsFunc(hits[:min(len(hits), 3)], func(h Hit) bool { return r.strength(h) >= leastStrength }) {
		return nil
	}
	return Close(hits)
}

// Close cuts hits, best first, down to those that are close to the best.
func Close(hits []Hit) []Hit {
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
	return slices.DeleteFunc(Close(hits), func(h Hit) bool { return h.Score < rareWords*r.rarest })
}

// strength is a hit's score, in rare words, times the share of the query that
// it covers. No entry covers a long prompt, so only its weightiest terms count.
func (r *Ranking) strength(h Hit) float32 {
	slices.SortFunc(r.asked, func(a, b float32) int { return cmp.Compare(b, a) })
	var asked float32
	for i, weight := range r.asked {
		asked += weight * min(1, judgedTerms/float32(i+1))
	}
	return h.Score / r.rarest * h.covered / asked
}
