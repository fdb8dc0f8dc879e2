package search

import (
	"strings"

	"heed/internal/plain"
	"heed/internal/terms"
)

// Excerpt returns the sentences of a long entry that bear on the query, each
// with the next, which may hold its exception.
func (q *Query) Excerpt(text string, limit int) string {
	var sentences []string
	for paragraph := range strings.SplitAfterSeq(text, "\n\n") {
		for i, item := range strings.Split(paragraph, "\n- ") {
			if i > 0 {
				item = "- " + item
			}
			sentences = append(sentences, plain.Sentences(item)...)
		}
	}
	scores, best := make([]int, len(sentences)), 0
	for i, sentence := range sentences {
		for _, word := range terms.Words(sentence) {
			if q.Matches(word) {
				scores[i]++
			}
		}
		best = max(best, scores[i])
	}
	var kept []string
	for i := 0; i < len(sentences); i++ {
		passage := plain.Line(strings.Join(sentences[i:min(i+2, len(sentences))], " "))
		if 2*scores[i] > best || best == 0 && i == 0 {
			if len(passage) <= limit {
				kept, limit = append(kept, passage), limit-len(passage)
				i++
			}
		}
	}
	return strings.Join(kept, " […] ")
}
