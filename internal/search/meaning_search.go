package search

import (
	"cmp"
	"slices"

	"heed/internal/index"
	"heed/internal/model"
	"heed/pkg/memory/entry"
)

// These were chosen on LoCoMo and on notes that share no word with their
// queries; docs/meaning.md has the figures.
const (
	// wordsWeight is what a rare word is worth in similarity, where the best
	// match by words scores one rare word and covers the whole query.
	wordsWeight = 0.4
	// After blendedPlaces, the other hits by words come first. Meaning is too unsure of the lower places.
	blendedPlaces = 5
	// An entry that has none of the words is left out under leastSimilarity.
	leastSimilarity = 0.15
	// So many hits by words, and so many entries by the signs of their vectors, are considered.
	consideredHits, consideredNeighbours = 50, 1000
	// The network reads the best entries, so many tokens of each and in all. That is most of a search's time.
	tokensOfEach, tokensInAll = 48, 200
)

// Search is the [Ranking.Top] of a query, by words and meaning.
//
// Meaning counts for more the weaker the best match by words is. The query is
// encoded by the network and compared with each entry's estimated vector; the
// best few entries are then encoded too, and put in order by that.
func (m *Meaning) Search(r *Ranking, q *Query, limit int, age Age, keep func(*index.EntryMeta) bool) []Hit {
	if m == nil || m.index.Entries == 0 || *m.model.Estimate(q.text) == (model.Vector{}) {
		return r.Top(limit, age, keep)
	}
	byWords := r.Top(max(limit, consideredHits), age, keep)
	query := &m.model.Encode(m.model.Tokens(q.text, 2*tokensOfEach))[0]
	b := blend{Meaning: m, query: query, age: age}
	if len(byWords) > 0 {
		best := r.match(int32(byWords[0].Number))
		strength := best.score / r.rarest * best.covered / r.askedWeight
		b.wordsWeight = wordsWeight * strength * strength / r.rarest
	}
	candidates := b.gather(byWords, max(limit, consideredHits), keep)
	b.sort(candidates)
	b.refine(candidates)

	hits := b.hits(candidates)
	sortLike(hits[min(len(hits), blendedPlaces):], byWords)
	byWords = byWords[:min(len(byWords), limit)]
	hits = m.keepPlaces(hits, byWords, q)
	if m.model.Err() != nil {
		return byWords
	}
	return hits[:min(len(hits), limit)]
}

// A blend puts entries in order by words and meaning together.
type blend struct {
	*Meaning
	query *model.Vector
	age   Age
	// wordsWeight turns a score by words into similarity.
	wordsWeight float32
}

type candidate struct {
	Hit        // by words: its score is zero if it has none of them
	similarity float32
}

func (b *blend) score(c *candidate) float32 {
	similarity := max(c.similarity, 0)
	if c.Stale(b.age.Today, b.age.StaleDays) || c.Expired(b.age.Today) || c.Archived {
		similarity *= stalePenalty
	}
	return b.wordsWeight*c.Score + similarity
}

// gather returns the hits by words, and at most so many of the nearest other entries.
func (b *blend) gather(byWords []Hit, most int, keep func(*index.EntryMeta) bool) (candidates []candidate) {
	seen := map[entry.ID]bool{}
	for _, hit := range byWords {
		seen[hit.ID] = true
		similarity, _ := b.vectors.Similarity(b.query, hit.Number)
		candidates = append(candidates, candidate{hit, similarity})
	}
	for _, near := range b.vectors.Nearest(b.query, consideredNeighbours) {
		if near.Similarity <= 0 || len(candidates) == len(byWords)+most {
			break
		}
		if meta := b.index.Meta(near.Number); !seen[meta.ID] && keep(&meta) {
			seen[meta.ID] = true
			candidates = append(candidates, candidate{Hit{EntryMeta: meta}, near.Similarity})
		}
	}
	return candidates
}

func (b *blend) sort(candidates []candidate) {
	slices.SortStableFunc(candidates, func(c, d candidate) int { return cmp.Compare(b.score(&d), b.score(&c)) })
}

// refine puts the first candidates in order by the network's own vectors.
func (b *blend) refine(candidates []candidate) {
	var texts [][]model.Token
	room := tokensInAll
	for _, c := range candidates {
		tokens := b.model.Tokens(b.index.Entry(c.Number).Text, tokensOfEach)
		room -= len(tokens) + 2 // the network adds two markers
		if room < 0 {
			break
		}
		texts = append(texts, tokens)
	}
	for i, vector := range b.model.Encode(texts...) {
		candidates[i].similarity = b.query.Similarity(&vector)
	}
	b.sort(candidates[:len(texts)])
}

func (b *blend) hits(candidates []candidate) (hits []Hit) {
	for _, c := range candidates {
		if c.Score > 0 || c.similarity >= leastSimilarity {
			c.Score = b.score(&c)
			hits = append(hits, c.Hit)
		}
	}
	return hits
}

// sortLike puts hits in the order that they have in another list. Those that it lacks go last.
func sortLike(hits, other []Hit) {
	fromEnd := make(map[entry.ID]int, len(other))
	for i, hit := range other {
		fromEnd[hit.ID] = len(other) - i
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return fromEnd[b.ID] - fromEnd[a.ID] })
}

// keepPlaces moves a hit back up to the place that it has by words, if the
// model cannot judge it. Scores then never rise down the list.
func (m *Meaning) keepPlaces(hits, byWords []Hit, q *Query) []Hit {
	for place, hit := range byWords[:min(len(byWords), consideredHits)] {
		now := slices.IndexFunc(hits, func(h Hit) bool { return h.ID == hit.ID })
		if now > place && !m.judges(q, hit.Number) {
			hit.Score = hits[place].Score
			hits = slices.Insert(slices.Delete(hits, now, now+1), place, hit)
		}
	}
	for i := 1; i < len(hits); i++ {
		hits[i].Score = min(hits[i].Score, hits[i-1].Score)
	}
	return hits
}
