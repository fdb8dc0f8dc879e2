package search

import (
	"slices"
	"strings"
	"unicode"

	"heed/internal/terms"
	"heed/pkg/memory/entry"
)

// maxTerms bounds the work for a pasted log. People put what they want at the
// start or the end, so a longer text is read from both.
const maxTerms = 192

// mostRequestTerms tells a request from pasted text, whose clauses ask for nothing.
const mostRequestTerms = 24

// vague is the most that a term weighs which names no subject.
const vague = 0.4

// A Query is what is sought.
type Query struct {
	// RareOnly passes over common words and other forms of a word, for a query
	// that nobody wrote and that is worth little time.
	RareOnly bool
	// text is what was sought, as it was written.
	text    string
	terms   []queryTerm
	periods []period
}

type queryTerm struct {
	text   string
	weight float32
	// action marks what a request asks for, and identifier the whole of a name such as E4021 or retryTimeout.
	action, identifier bool
}

// NewQuery returns the query for a text, whose dates count from today.
func NewQuery(text string, today entry.Date) *Query {
	q := &Query{}
	q.Add(text, 1, today)
	return q
}

// Add adds a text whose terms count by weight. With no today, it names no dates.
func (q *Query) Add(text string, weight float32, today entry.Date) {
	const maxWords = 8 * maxTerms
	q.text += text + "\n"
	var words []string
	for _, word := range terms.Words(text) {
		words = append(words, word)
	}
	if len(words) > maxWords {
		words = append(words[:maxWords/2], words[len(words)-maxWords/2:]...)
	}
	if today != 0 && len(words) < maxTerms { // the dates in a log are not asked about
		words = q.takePeriods(words, today)
	}
	seen := map[string]bool{}
	for i := 0; i < len(words) && len(q.terms) < maxTerms; i++ {
		word := words[i/2]
		if i%2 == 1 {
			word = words[len(words)-1-i/2]
		}
		if !seen[word] {
			seen[word] = true
			made := terms.Append(nil, word)
			q.AddTerms(made, weight)
			if t := q.last(made); t != nil && isIdentifier(word) {
				t.identifier = true
			}
		}
	}
	if len(q.terms) <= mostRequestTerms {
		q.markActions(text)
	}
}

// last returns the query's term for the last of a word's terms, which stands for the whole word.
func (q *Query) last(made []string) *queryTerm {
	for i := range q.terms {
		if len(made) > 0 && q.terms[i].text == made[len(made)-1] {
			return &q.terms[i]
		}
	}
	return nil
}

// isIdentifier reports whether a word is a name that no dictionary has.
func isIdentifier(word string) bool {
	if len(word) < 4 || !strings.ContainsFunc(word, unicode.IsLetter) {
		return false
	}
	mixedCase := strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
	return mixedCase || strings.ContainsAny(word, "_0123456789")
}

// politeWords may come before the verb of a request.
const politeWords = " please pls ok okay yes yeah so now just also let's lets can could would will you we i to " +
	"want need go ahead "

// markActions marks the word that opens each clause: "commit" and "push" in
// "ok, commit this and push it".
func (q *Query) markActions(text string) {
	opens, end := true, 0
	for at, word := range terms.Words(text) {
		gap, lower := text[end:at], strings.ToLower(word)
		end = at + len(word)
		if len(gap) > 1 && strings.ContainsAny(gap, ".,;:!?") || strings.Contains(gap, "\n") {
			opens = true
		}
		switch {
		case lower == "and", lower == "then":
			opens = true
		case opens && !strings.Contains(politeWords, " "+lower+" "):
			opens = false
			if t := q.last(terms.Append(nil, word)); t != nil && t.weight > vague {
				t.action = true
			}
		}
	}
}

// AddTerms adds terms that were made earlier.
func (q *Query) AddTerms(made []string, weight float32) {
	for _, term := range made {
		if len(q.terms) < maxTerms && !q.has(term) {
			q.terms = append(q.terms, queryTerm{text: term, weight: weight * terms.Weight(term)})
		}
	}
}

// Terms returns the query's terms, for [Query.AddTerms].
func (q *Query) Terms() []string {
	var made []string
	for _, t := range q.terms {
		made = append(made, t.text)
	}
	return made
}

func (q *Query) takePeriods(words []string, today entry.Date) (rest []string) {
	lower := make([]string, len(words)+1)
	for i, word := range words {
		lower[i+1] = strings.TrimSuffix(strings.ToLower(word), "'s")
	}
	for i := 0; i < len(words); {
		if p, n := periodAt(lower[i], lower[i+1:], today); n > 0 {
			q.periods = append(q.periods, p)
			// Notes name months and days too: "closes every January".
			for _, word := range lower[i+1:][:n] {
				if monthOf(word) != 0 || year(word) != 0 {
					q.AddTerms(terms.Append(nil, word), vague)
				}
			}
			i += n
		} else {
			rest = append(rest, words[i])
			i++
		}
	}
	return rest
}

// Empty reports whether nothing is sought, as in "yes" or "go ahead, thanks".
func (q *Query) Empty() bool { return len(q.terms)+len(q.periods) == 0 }

// Vague reports whether the query names no subject, as in "looks good, fix it".
func (q *Query) Vague() bool {
	return !slices.ContainsFunc(q.terms, func(t queryTerm) bool { return t.weight > vague }) && len(q.periods) == 0
}

// Names reports whether the query has every term of a name that tells anything.
func (q *Query) Names(name string) bool {
	tellsNothing := func(term string) bool { return terms.Weight(term) <= vague || term == "project" }
	telling := slices.DeleteFunc(terms.Of(name), tellsNothing)
	return len(telling) > 0 && !slices.ContainsFunc(telling, func(term string) bool { return !q.has(term) })
}

func (q *Query) has(term string) bool {
	return slices.ContainsFunc(q.terms, func(t queryTerm) bool { return t.text == term })
}

// Matches reports whether a word of an entry is one that the query seeks.
func (q *Query) Matches(word string) bool {
	return len(q.matching(word)) > 0
}

// matching returns the places of the query's terms that a word of an entry has.
func (q *Query) matching(word string) (found []int) {
	for _, term := range terms.Append(nil, word) {
		for i, t := range q.terms {
			if t.text == term || related(t.text, term) {
				found = append(found, i)
			}
		}
	}
	return found
}
