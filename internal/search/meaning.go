package search

import (
	"slices"
	"strings"
	"unicode"

	"heed/internal/index"
	"heed/internal/model"
	"heed/internal/terms"
	"heed/pkg/memory/entry"
)

// A Meaning ranks the entries of one index by what they mean as well as by
// their words. A nil Meaning, for a user who has no model, ranks by words alone.
type Meaning struct {
	index   *index.Index
	model   *model.Model
	vectors *index.Vectors
}

// NewMeaning returns nil if m is nil. It makes at most so many of the vectors
// that the cache lacks, and none before they are needed.
func NewMeaning(x *index.Index, m *model.Model, most int) *Meaning {
	if m == nil {
		return nil
	}
	return &Meaning{x, m, x.Vectors(m, most)}
}

// Close releases the cached vectors.
func (m *Meaning) Close() {
	if m != nil {
		m.vectors.Close()
	}
}

// readBytes is about how much of a text its estimated vector stands for.
const readBytes = 500

// judges reports whether the model may count against an entry that has a
// query's words. It may not if either is in a language that it does not know,
// if the entry has an identifier that the query names, or if the words are
// where it does not read: in a heading, among the --also words or far into the text.
func (m *Meaning) judges(q *Query, number int) bool {
	e := m.index.Entry(number)
	lower := strings.ToLower(e.Text)
	if slices.ContainsFunc(identifiersIn(q.text), func(name string) bool { return strings.Contains(lower, name) }) {
		return false
	}
	for _, unread := range append(e.Headings, e.Comment.Get(entry.Also), e.Text[min(len(e.Text), readBytes):]) {
		for _, word := range terms.Words(unread) {
			if q.Matches(word) {
				return false
			}
		}
	}
	return m.model.Knows(q.text) && m.model.Knows(e.Text)
}

// identifiersIn returns, in lower case, the words of a text that no dictionary
// has: those with a digit, a sign, or a capital after the first letter.
func identifiersIn(text string) (identifiers []string) {
	const shortest = 3
	for field := range strings.FieldsSeq(text) {
		word := strings.Trim(field, "\"'`“”‘’()[]{}<>,.:;!?")
		isSign := func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' && r != '’' }
		if len(word) < shortest {
			continue
		}
		if strings.ContainsFunc(word, isSign) || strings.ContainsFunc(word[1:], unicode.IsUpper) {
			identifiers = append(identifiers, strings.ToLower(word))
		}
	}
	return identifiers
}
