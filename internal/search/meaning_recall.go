package search

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/model"
	"heed/pkg/memory/entry"
)

// An event has no time for the network, so it goes by estimated vectors. In a
// memory about one project every entry is fairly similar to every prompt, so what
// counts is an entry's lead: how much closer it is than the fifth closest.
// The limits were chosen on real prompts; docs/meaning.md has the figures.
const (
	// promptLead makes an entry relevant by meaning alone. A briefing, which is
	// choosing what to fill its room with, asks only for briefingLead.
	promptLead, briefingLead = 0.24, 0.1
	fifth                    = 4
	// chance is the similarity of unrelated texts, for a memory with no fifth entry.
	chance = 0.1
	// A match by words that is less similar than agreement loses strength in proportion.
	agreement = 0.35
	// restatement is the similarity from which a rule may be an older one in other words.
	restatement = 0.55
)

// estimate returns nil where an estimate would mislead: for text in another
// language, and for a long one, whose many subjects blur into none.
func (m *Meaning) estimate(q *Query) *model.Vector {
	if m == nil || q == nil || q.Vague() {
		return nil
	}
	text := cmp.Or(q.text, strings.Join(q.Terms(), " "))
	if len(text) > readBytes || !m.model.Knows(text) {
		return nil
	}
	return m.model.Estimate(text)
}

// Relevant is the [Ranking.Relevant] of a query, by words and meaning. A weak
// match by words needs the meaning to agree. Where words find nothing, an entry
// may stand out by its meaning alone.
func (m *Meaning) Relevant(r *Ranking, q *Query, age Age, keep func(*index.EntryMeta) bool) []Hit {
	byWords, sought := r.Relevant(age, keep), m.estimate(q)
	if sought == nil {
		return byWords
	}
	holds := func(h Hit) bool {
		own := r.match(int32(h.Number))
		similarity, known := m.vectors.Similarity(sought, h.Number)
		return !known || own.called || r.strength(own)*min(1, similarity/agreement) >= leastStrength ||
			r.strength(own) >= leastStrength && !m.judges(q, h.Number)
	}
	if slices.ContainsFunc(byWords, holds) || m.model.Err() != nil {
		return byWords
	}
	hits := m.leaders(sought, promptLead, keep)
	return hits[:min(len(hits), mostRelevant)]
}

// Related returns the few entries that are closest to a clue of the briefing, best first.
func (m *Meaning) Related(clue *Query, keep func(*index.EntryMeta) bool) []Hit {
	sought := m.estimate(clue)
	if sought == nil {
		return nil
	}
	return m.leaders(sought, briefingLead, keep)
}

// leaders returns the entries that have such a lead. A commit's wording is too terse to go by.
func (m *Meaning) leaders(sought *model.Vector, lead float32, keep func(*index.EntryMeta) bool) (hits []Hit) {
	const considered = 24
	nearest := m.vectors.Nearest(sought, considered)
	least := float32(chance) + lead
	if len(nearest) > fifth {
		least = max(least, nearest[fifth].Similarity+lead)
	}
	for _, near := range nearest {
		if near.Similarity < least {
			break
		}
		if meta := m.index.Meta(near.Number); !meta.Commit && keep(&meta) {
			hits = append(hits, Hit{meta, near.Similarity})
		}
	}
	return hits
}

// Restated returns the entry that a new one most likely says again in other
// words, or nil. It is only a suggestion: opposite rules are close in meaning too.
func (m *Meaning) Restated(added *entry.Entry, keep func(*index.EntryMeta) bool) *entry.Entry {
	const considered = 200
	sought := m.estimate(NewQuery(added.Text, 0))
	if sought == nil {
		return nil
	}
	for _, near := range m.vectors.Nearest(sought, considered) {
		if near.Similarity < restatement {
			break
		}
		if meta := m.index.Meta(near.Number); meta.Kind == added.Kind && meta.ID != added.ID && keep(&meta) {
			return m.index.Entry(near.Number)
		}
	}
	return nil
}
