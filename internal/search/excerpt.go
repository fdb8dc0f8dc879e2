package search

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/internal/terms"
)

// gap stands for text that an excerpt leaves out.
const gap = " […] "

// Excerpt returns, on one line of about so many bytes, the title of a long text
// and the sentences that bear most on the query. Each comes with the next, which
// may hold its exception, if there is room.
func (q *Query) Excerpt(text string, limit int) string {
	sentences := sentencesOf(text, limit/2)
	if len(sentences) == 0 {
		return ""
	}
	scores, order := q.weigh(sentences), make([]int, len(sentences))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })

	kept := make([]bool, len(sentences))
	keep := func(i int) bool {
		if i < len(sentences) && !kept[i] && len(sentences[i]) <= limit {
			kept[i], limit = true, limit-len(sentences[i])
		}
		return i < len(sentences) && kept[i]
	}
	keep(0)
	for n, i := range order {
		if (n == 0 || 2*scores[i] > scores[order[0]]) && keep(i) {
			keep(i + 1)
		}
	}
	var b strings.Builder
	for i, sentence := range sentences {
		if kept[i] {
			b.WriteString(" " + sentence)
		} else if i > 0 && kept[i-1] {
			b.WriteString(gap)
		}
	}
	return plain.Line(b.String())
}

// weigh scores sentences by the query's terms. A term is shared out among the
// sentences that have it, so that the text's own subject decides nothing.
func (q *Query) weigh(sentences []string) []float32 {
	places := make([][]int, len(q.terms))
	for i, sentence := range sentences {
		for _, word := range terms.Words(sentence) {
			for _, n := range q.matching(word) {
				if len(places[n]) == 0 || places[n][len(places[n])-1] != i {
					places[n] = append(places[n], i)
				}
			}
		}
	}
	scores := make([]float32, len(sentences))
	for n, found := range places {
		for _, i := range found {
			scores[i] += q.terms[n].weight / float32(len(found))
		}
	}
	return scores
}

// sentencesOf splits text into lines and sentences. One that is longer than
// limit, such as a line of a log, is split between words.
func sentencesOf(text string, limit int) (all []string) {
	for _, passage := range passagesOf(text) {
		for _, sentence := range plain.Sentences(passage) {
			sentence = plain.Line(sentence)
			for len(sentence) > max(limit, 8) {
				end := strings.LastIndexByte(sentence[:max(limit, 8)], ' ')
				if end <= 0 {
					end = len(strings.ToValidUTF8(sentence[:max(limit, 8)], ""))
				}
				all, sentence = append(all, sentence[:end]), strings.TrimSpace(sentence[end:])
			}
			if sentence != "" {
				all = append(all, sentence)
			}
		}
	}
	return all
}

// passagesOf returns the lines of text, with those of wrapped prose joined again.
func passagesOf(text string) (passages []string) {
	var fence plain.Fence
	open := false
	for line := range strings.Lines(text) {
		code, trimmed := fence.Code(line), strings.TrimSpace(line)
		switch {
		case trimmed == "" || plain.IsFence(line):
		case open && !code && !strings.ContainsAny(trimmed[:1], "-*+|#>0123456789"):
			passages[len(passages)-1] += " " + trimmed
		default:
			passages = append(passages, trimmed)
		}
		open = trimmed != "" && !code
	}
	return passages
}
