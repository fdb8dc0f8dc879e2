package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/internal/terms"
	"heed/pkg/memory/entry"
)

// common finds a correction that several agents have each been given, in
// their own words.
func (r *Review) common() (found []*Finding) {
	if len(r.Memory.Agents()) < 2 {
		return nil
	}
	var corrections []*Entry
	for _, e := range r.Entries {
		if e.Kind == entry.Correction {
			corrections = append(corrections, e)
		}
	}
	for _, group := range resembling(corrections) {
		if slices.ContainsFunc(group, func(e *Entry) bool { return !entry.IsAgent(e.Scope) }) {
			continue // every agent reads it already
		}
		// The one to share is the one with guards, then the first.
		slices.SortStableFunc(group, func(a, b *Entry) int { return cmp.Or(len(b.Guards)-len(a.Guards), int(a.Date-b.Date)) })
		var agents, evidence []string
		for _, e := range group {
			if !slices.Contains(agents, e.Scope) {
				agents, evidence = append(agents, e.Scope), append(evidence, cite(e.Entry))
			}
		}
		if len(agents) > 1 {
			f := about(Common, group[0].Entry, fmt.Sprintf("%d agents have the correction %s: %s", len(agents), quote(group[0].Entry), plain.Clip(strings.Join(agents, ", "), 120)))
			f.Evidence, f.weight = evidence[:min(len(evidence), 5)], len(agents)
			found = append(found, r.fixedBy(f, "share", f.ID))
		}
	}
	return found
}

// resembling returns the groups of more than one entry that resemble their
// first. An entry is compared only with the last few that have its rarest
// terms, which keeps the work linear.
func resembling(entries []*Entry) (groups [][]*Entry) {
	const rarest, compared = 3, 12
	uses := map[string]int{}
	for _, e := range entries {
		for _, term := range e.Terms() {
			uses[term]++
		}
	}
	byMeaning, byTerm := map[string]int{}, map[string][]int{}
	for _, e := range entries {
		keys := slices.DeleteFunc(slices.Clone(e.Terms()), func(term string) bool { return uses[term] == 1 })
		slices.SortStableFunc(keys, func(a, b string) int { return uses[a] - uses[b] })
		keys = keys[:min(len(keys), rarest)]
		at, known := byMeaning[e.Meaning]
		for _, term := range keys {
			for _, i := range byTerm[term][max(len(byTerm[term])-compared, 0):] {
				if !known && groups[i][0].Resembles(e.Wording) {
					at, known = i, true
				}
			}
		}
		if !known {
			at, groups = len(groups), append(groups, nil)
			for _, term := range keys {
				byTerm[term] = append(byTerm[term], at)
			}
		}
		byMeaning[e.Meaning], groups[at] = at, append(groups[at], e)
	}
	return slices.DeleteFunc(groups, func(group []*Entry) bool { return len(group) < 2 })
}

// lessons finds one agent's correction about something that another's recent
// decisions are about: they share uncommon words, more than once.
func (r *Review) lessons() (found []*Finding) {
	const recentDays, leastShared = 90, 2
	uses, knows, total := map[string][]*Entry{}, map[[2]string]bool{}, 0
	for _, e := range r.Entries {
		if e.Kind == entry.Correction {
			knows[[2]string{e.Scope, e.Meaning}] = true
		}
		if entry.IsAgent(e.Scope) && (e.Kind == entry.Decision || e.Kind == entry.Daily) && (e.Date == 0 || r.Project.Today-e.Date <= recentDays) {
			total++
			for _, term := range e.Terms() {
				uses[term] = append(uses[term], e)
			}
		}
	}
	common := min(max(total/50, 12), 60)
	shared := map[*Entry]int{}
	for _, lesson := range r.Entries {
		if lesson.Kind != entry.Correction || !entry.IsAgent(lesson.Scope) || knows[[2]string{entry.Shared, lesson.Meaning}] || knows[[2]string{"", lesson.Meaning}] {
			continue
		}
		clear(shared)
		needed := max(leastShared, (len(lesson.Terms())+3)/4)
		byAgent, best := map[string][]*Entry{}, ""
		for _, term := range lesson.Terms() {
			if len(uses[term]) > common || terms.Weight(term) < 1 {
				continue
			}
			for _, e := range uses[term] {
				if shared[e]++; shared[e] == needed && e.Scope != lesson.Scope && !knows[[2]string{e.Scope, lesson.Meaning}] {
					if byAgent[e.Scope] = append(byAgent[e.Scope], e); len(byAgent[e.Scope]) > len(byAgent[best]) {
						best = e.Scope
					}
				}
			}
		}
		if work := byAgent[best]; len(work) >= 2 || len(work) == 1 && shared[work[0]] > needed {
			f := about(Lesson, lesson.Entry, fmt.Sprintf("%s's correction %s is about what %s works on", lesson.Scope, quote(lesson.Entry), best))
			f.Evidence, f.weight, f.Key = []string{cite(work[0].Entry)}, len(work), key(Lesson, f.ID, best)
			found = append(found, r.fixedBy(f, "share", f.ID, "--to="+best))
		}
	}
	return found
}
