package likeness

import (
	"cmp"
	"slices"

	"heed/internal/model"
)

// A Pair is two texts, by their places in a list, that are close in meaning.
type Pair struct {
	Earlier, Later int
	Similarity     float32
}

const (
	// Only the last texts are compared with all, which keeps the work linear.
	lastTexts = 500
	// farthestSigns is the distance of estimates whose similarity is about 0.45.
	farthestSigns = 135
	// The network checks so many partners of a text, and so many pairs in all. A pair takes it some 15 ms.
	partners, checkedPairs = 2, 32
	checkedTokens          = 48
)

// Paraphrases returns the pairs of texts that the model finds at least so
// similar, closest first. The texts come oldest first. Closeness is not
// sameness: a rule and its opposite are close, so a person must judge.
func Paraphrases(m *model.Model, texts []string, least float32, comparable func(earlier, later int) bool) []Pair {
	pairs := likelyPairs(m, texts, comparable)
	var tokens [][]model.Token
	for _, p := range pairs {
		tokens = append(tokens, m.Tokens(texts[p.Earlier], checkedTokens), m.Tokens(texts[p.Later], checkedTokens))
	}
	vectors := m.Encode(tokens...)
	for i := range pairs {
		pairs[i].Similarity = vectors[2*i].Similarity(&vectors[2*i+1])
	}
	pairs = slices.DeleteFunc(pairs, func(p Pair) bool { return p.Similarity < least })
	return closest(pairs, len(pairs))
}

// likelyPairs goes by the signs of estimated vectors.
func likelyPairs(m *model.Model, texts []string, comparable func(earlier, later int) bool) (pairs []Pair) {
	signs, known := make([]model.Signs, len(texts)), make([]bool, len(texts))
	for i, text := range texts {
		signs[i], known[i] = m.Estimate(text).Signs(), m.Knows(text)
	}
	for later := max(len(texts)-lastTexts, 0); later < len(texts); later++ {
		var own []Pair
		farthest := farthestSigns
		for earlier := later - 1; earlier >= 0 && known[later]; earlier-- {
			distance := signs[later].Distance(&signs[earlier])
			if distance >= farthest || !known[earlier] || !comparable(earlier, later) {
				continue
			}
			own = closest(append(own, Pair{earlier, later, -float32(distance)}), partners)
			if len(own) == partners {
				farthest = int(-own[partners-1].Similarity)
			}
		}
		pairs = append(pairs, own...)
	}
	return closest(pairs, checkedPairs)
}

func closest(pairs []Pair, most int) []Pair {
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return pairs[:min(len(pairs), most)]
}
