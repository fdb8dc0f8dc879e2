package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"heed/internal/likeness"
	"heed/pkg/capture"
	"heed/pkg/memory/entry"
)

// leastRepeats is how often something must recur to count.
const leastRepeats = 3

// routine reports whether a decision only records what was done: heed worded it
// from a tool call, or it is a commit or a figure with no reason given.
func routine(e *entry.Entry) bool {
	if e.Comment.Has(entry.Call) || capture.Bookkeeping(e.Text) {
		return true
	}
	for _, sign := range []string{entry.Because, "because", " since ", " so that ", "Reason", "Why"} {
		if strings.Contains(e.Text, sign) {
			return false
		}
	}
	return e.Comment.Has(entry.Commit) || strings.ContainsFunc(e.Text, unicode.IsDigit)
}

// patterns finds decisions that begin with the same verb and share most of
// their words: the same choice, made about different things.
func (r *Review) patterns() (found []*Finding) {
	rules := map[string][]*Entry{}
	for _, e := range r.ofKind(entry.Correction) {
		rules[e.Scope] = append(rules[e.Scope], e)
	}
	type opening struct {
		scope string
		verb  uint64
	}
	choices := slices.DeleteFunc(r.ofKind(entry.Decision), func(e *Entry) bool { return routine(e.Entry) })
	for _, group := range groupBy(choices, func(e *Entry) opening { return opening{e.Scope, e.Opening} }) {
		scope := group[0].Scope
		for _, cluster := range clusters(group) {
			shared := sharedTerms(cluster)
			if len(shared) < 2 || ruledBy(shared, rules[scope], rules[""], rules[entry.Shared]) {
				continue
			}
			last := slices.MaxFunc(cluster, func(a, b *Entry) int { return cmp.Or(int(a.Date-b.Date), a.Line-b.Line) })
			summary := fmt.Sprintf("%d decisions like %s may be worth one rule", len(cluster), quote(last.Entry))
			f := about(Pattern, last.Entry, summary)
			f.Key, f.weight = key(Pattern, scope, cluster[0].ID.String()), len(cluster)
			for _, e := range cluster[:leastRepeats] {
				f.Evidence = append(f.Evidence, e.Place()+" "+quoteText(e.Text)) // with its reason
			}
			found = append(found, r.fixedByRule(f, ""))
		}
	}
	return found
}

// clusters compares each entry with the first of the clusters that last grew,
// which keeps the work linear.
func clusters(entries []*Entry) [][]*Entry {
	const leastOverlap, compared = 0.6, 24
	var all [][]*Entry
	var recent []int // the latest first
	for _, e := range entries {
		i := slices.IndexFunc(recent, func(n int) bool { return all[n][0].Overlaps(&e.Wording, leastOverlap) })
		if i < 0 {
			i = min(len(recent), compared-1)
			recent, all = append(recent[:i], len(all)), append(all, nil)
		}
		n := recent[i]
		all[n] = append(all[n], e)
		copy(recent[1:], recent[:i])
		recent[0] = n
	}
	return slices.DeleteFunc(all, func(cluster []*Entry) bool { return len(cluster) < leastRepeats })
}

// sharedTerms returns the terms that most entries of a cluster have.
func sharedTerms(cluster []*Entry) []likeness.Term {
	uses := countTerms(cluster)
	isRare := func(term likeness.Term) bool { return 4*uses[term] < 3*len(cluster) }
	return slices.DeleteFunc(slices.Clone(cluster[0].Terms()), isRare)
}

// ruledBy reports whether one of the rules has two thirds of the terms.
func ruledBy(terms []likeness.Term, rules ...[]*Entry) bool {
	return slices.ContainsFunc(slices.Concat(rules...), func(rule *Entry) bool {
		missing := 0
		for _, term := range terms {
			if !rule.Has(term) {
				missing++
			}
		}
		return 3*missing <= len(terms)
	})
}
