package search

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"heed/internal/index"
	"heed/pkg/memory/entry"
)

// A Hit is an entry that matches.
type Hit struct {
	index.EntryMeta
	Score float32
}

// Age tells the ranker which knowledge is stale, and so ranks lower.
type Age struct {
	Today     entry.Date
	StaleDays int
}

const stalePenalty = 0.8

// Top returns the best hits that keep accepts, each entry once. Of equal
// matches the newer comes first.
func (r *Ranking) Top(limit int, age Age, keep func(*index.EntryMeta) bool) []Hit {
	var hits []Hit
	var floor float32
	seen := map[entry.ID]bool{}
	for m := range r.best {
		if m.score < floor {
			break
		}
		hit := Hit{r.index.Meta(int(m.number)), m.score}
		if !keep(&hit.EntryMeta) {
			continue
		}
		if hit.Stale(age.Today, age.StaleDays) || hit.Expired(age.Today) || hit.Archived {
			hit.Score *= stalePenalty
		}
		hits = append(hits, hit)
		seen[hit.ID] = true
		if len(seen) == limit && floor == 0 {
			floor = slices.MinFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Score, b.Score) }).Score
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return a.Number - b.Number }) // whatever the cache's layout
	slices.SortStableFunc(hits, func(a, b Hit) int {
		if order := cmp.Compare(b.Score, a.Score); order != 0 {
			return order
		}
		return Newer(r.index, &a.EntryMeta, &b.EntryMeta)
	})
	hits = slices.DeleteFunc(hits, func(h Hit) bool {
		first := seen[h.ID]
		seen[h.ID] = false
		return !first
	})
	return hits[:min(len(hits), limit)]
}

// Newer orders entries newest first: by date, then by each file's own
// direction, or by the time of day where they are in different files.
func Newer(x *index.Index, a, b *index.EntryMeta) int {
	if a.Date != b.Date {
		return int(b.Date - a.Date)
	}
	file := x.FileOf(a.Number)
	switch {
	case file != x.FileOf(b.Number) && a.Minute != b.Minute:
		return b.Minute - a.Minute
	case file == x.FileOf(b.Number) && file.NewestFirst():
		return a.Number - b.Number
	}
	return b.Number - a.Number
}

// best yields the matches, best first. Few are ever asked for, so they are
// queued a band of scores at a time.
func (r *Ranking) best(yield func(*match) bool) {
	var top float32
	for i := range r.matches {
		top = max(top, r.matches[i].score)
	}
	queue, above := &byScore{matches: r.matches}, float32(math.Inf(1))
	for _, share := range [...]float32{0.6, 0.4, 0.2, 0} {
		for i := range r.matches {
			if score := r.matches[i].score; share*top <= score && score < above {
				queue.order = append(queue.order, int32(i))
			}
		}
		above = share * top
		for heap.Init(queue); queue.Len() > 0; heap.Pop(queue) {
			if !yield(&r.matches[queue.order[0]]) {
				return
			}
		}
	}
}

type byScore struct {
	matches []match
	order   []int32
}

func (q *byScore) Len() int { return len(q.order) }
func (q *byScore) Less(i, j int) bool {
	return q.matches[q.order[i]].score > q.matches[q.order[j]].score
}
func (q *byScore) Swap(i, j int) { q.order[i], q.order[j] = q.order[j], q.order[i] }
func (q *byScore) Push(any)      {}

func (q *byScore) Pop() any {
	q.order = q.order[:len(q.order)-1]
	return nil
}

// Among drops the matches in files that keep refuses, which is quicker than
// judging them one by one. It returns r.
func (r *Ranking) Among(keep func(*index.File) bool) *Ranking {
	for i := range r.index.Files {
		if file := &r.index.Files[i]; r.slots != nil && !keep(file) {
			clear(r.slots[file.First:][:file.Count])
		}
	}
	r.matches = slices.DeleteFunc(r.matches, func(m match) bool { return r.slots[m.number] == 0 })
	return r
}
