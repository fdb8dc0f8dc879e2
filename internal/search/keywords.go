package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"heed/internal/plain"
	"heed/internal/terms"
)

// Keywords returns the telling words that the texts use most, in lower case. Of
// those used equally often, the ones nearest the start of a text come first.
// A list of words states no fact, so it cannot go out of date as a summary can.
func Keywords(texts []string, most int) (keywords []string) {
	const longestWord = 20
	bytesRead := max(1500/max(len(texts), 1), 40) // a text names its subject early
	type use struct {
		word      string
		count, at int
	}
	uses, places := make([]use, 0, 256), make(map[string]int, 256)
	for _, text := range texts {
		for at, word := range terms.Words(text) {
			if at > bytesRead {
				break
			}
			word = strings.ToLower(word)
			if _, known := places[word]; !known {
				places[word], uses = len(uses), append(uses, use{word: word, at: at})
			}
			uses[places[word]].count++
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Or(b.count-a.count, a.at-b.at) })
	var stems []string
	isNew := func(term string) bool { return terms.Weight(term) > vague && !slices.Contains(stems, term) }
	for _, u := range uses {
		if len(keywords) == most {
			break
		}
		made := terms.Append(nil, u.word)
		if u.word != "masked" && !strings.ContainsFunc(u.word, unicode.IsDigit) && slices.ContainsFunc(made, isNew) {
			keywords, stems = append(keywords, plain.Clip(u.word, longestWord)), append(stems, made...)
		}
	}
	return keywords
}
