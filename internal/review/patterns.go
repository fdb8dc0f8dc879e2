package review

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/pkg/capture"
	"heed/pkg/memory/entry"
)

// leastRepeats is how often something must recur to count.
const leastRepeats = 3

// patterns finds decisions that begin with the same verb and share most of
// their words: the same choice, made about different things.
func (r *Review) patterns() (found []*Finding) {
	rules := map[string][]*Entry{}
	for _, e := range r.Entries {
		if e.Kind == entry.Correction {
			rules[e.Scope] = append(rules[e.Scope], e)
		}
	}
	byVerb := groupBy(r.Entries, func(e *Entry) string {
		if e.Kind != entry.Decision || index.MetaOf(e.Entry).Routine || capture.Bookkeeping(e.Text) {
			return ""
		}
		verb, _, _ := strings.Cut(e.Meaning, " ")
		return e.Scope + "\x00" + verb
	})
	for _, group := range byVerb {
		for _, cluster := range clusters(group) {
			shared := sharedTerms(cluster)
			last := slices.MaxFunc(cluster, func(a, b *Entry) int { return int(a.Date-b.Date)*2 + min(max(a.Line-b.Line, -1), 1) })
			ruled := func(rule *Entry) bool { return len(missing(shared, rule.Terms()))*3 <= len(shared) }
			if len(shared) < 2 || slices.ContainsFunc(slices.Concat(rules[last.Scope], rules[""], rules[entry.Shared]), ruled) {
				continue
			}
			f := about(Pattern, last.Entry, fmt.Sprintf("%d decisions like %s may be worth one rule", len(cluster), quote(last.Entry)))
			f.Key, f.weight = key(Pattern, last.Scope, cluster[0].ID.String()), len(cluster)
			for _, e := range cluster[:leastRepeats] {
				f.Evidence = append(f.Evidence, cite(e.Entry))
			}
			found = append(found, r.drafted(f, "correct", last.Text, last.Scope))
		}
	}
	return found
}

// clusters compares each entry with the first of the clusters that last grew,
// which keeps the work linear.
func clusters(entries []*Entry) [][]*Entry {
	const leastOverlap, compared = 0.6, 24
	var all [][]*Entry
	var recent []int
	for _, e := range entries {
		i := slices.IndexFunc(recent, func(n int) bool { return all[n][0].Overlap(e.Wording) >= leastOverlap })
		n := len(all)
		if i < 0 {
			all, i = append(all, nil), min(len(recent), compared-1)
			recent = append(recent[:i], n)
		}
		n = recent[i]
		all[n] = append(all[n], e)
		copy(recent[1:], recent[:i])
		recent[0] = n
	}
	return slices.DeleteFunc(all, func(cluster []*Entry) bool { return len(cluster) < leastRepeats })
}

// sharedTerms returns the terms that most entries of a cluster have.
func sharedTerms(cluster []*Entry) []string {
	return slices.DeleteFunc(slices.Clone(cluster[0].Terms()), func(term string) bool {
		having := 0
		for _, e := range cluster {
			if _, ok := slices.BinarySearch(e.Terms(), term); ok {
				having++
			}
		}
		return 4*having < 3*len(cluster)
	})
}

func missing(wanted, sorted []string) (lacking []string) {
	for _, term := range wanted {
		if _, ok := slices.BinarySearch(sorted, term); !ok {
			lacking = append(lacking, term)
		}
	}
	return lacking
}
