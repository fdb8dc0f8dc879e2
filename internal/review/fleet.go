package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// common finds a correction that several agents have each been given, in
// their own words.
func (r *Review) common() (found []*Finding) {
	if len(r.Memory.Agents()) < 2 {
		return nil
	}
	for _, group := range resembling(slices.DeleteFunc(r.ofKind(entry.Correction), r.Ended)) {
		if slices.ContainsFunc(group, func(e *Entry) bool { return !entry.IsAgent(e.Scope) }) {
			continue // every agent reads it already
		}
		// The one to share is the one with guards, then the first.
		slices.SortStableFunc(group, func(a, b *Entry) int {
			return cmp.Or(len(b.Guards)-len(a.Guards), int(a.Date-b.Date))
		})
		var agents, evidence []string
		for _, e := range group {
			if !slices.Contains(agents, e.Scope) {
				agents, evidence = append(agents, e.Scope), append(evidence, cite(e.Entry))
			}
		}
		if len(agents) > 1 {
			e, names := group[0].Entry, plain.Clip(strings.Join(agents, ", "), 120)
			f := about(Common, e, fmt.Sprintf("%d agents have the correction %s: %s", len(agents), quote(e), names))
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
	const compared = 12
	var reducer likeness.Reducer
	uses := countTerms(entries)
	byMeaning, byTerm := map[string]int{}, map[likeness.Term][]int{}
	for _, e := range entries {
		rare := rarestTerms(e, uses)
		at, known := byMeaning[e.Meaning]
		for _, term := range rare {
			holders := byTerm[term]
			for _, i := range holders[max(len(holders)-compared, 0):] {
				if !known && reducer.Resembles(&groups[i][0].Wording, &e.Wording) {
					at, known = i, true
				}
			}
		}
		if !known {
			at, groups = len(groups), append(groups, nil)
			for _, term := range rare {
				byTerm[term] = append(byTerm[term], at)
			}
		}
		byMeaning[e.Meaning], groups[at] = at, append(groups[at], e)
	}
	return slices.DeleteFunc(groups, func(group []*Entry) bool { return len(group) < 2 })
}

// countTerms returns how many of the entries have each term.
func countTerms(entries []*Entry) map[likeness.Term]int {
	uses := map[likeness.Term]int{}
	for _, e := range entries {
		for _, term := range e.Terms() {
			uses[term]++
		}
	}
	return uses
}

// rarestTerms returns the three rarest of an entry's terms that another entry has too.
func rarestTerms(e *Entry, uses map[likeness.Term]int) []likeness.Term {
	const most = 3
	rare, counts := make([]likeness.Term, 0, most+1), make([]int, 0, most+1)
	for _, term := range e.Terms() {
		n := uses[term]
		if at, _ := slices.BinarySearch(counts, n+1); n > 1 && at < most {
			rare, counts = slices.Insert(rare, at, term), slices.Insert(counts, at, n)
			rare, counts = rare[:min(len(rare), most)], counts[:min(len(counts), most)]
		}
	}
	return rare
}

// lessons finds one agent's correction about something that another's recent
// decisions are about: they share uncommon words, more than once.
func (r *Review) lessons() (found []*Finding) {
	type known struct{ scope, meaning string }
	corrections, knows := r.ofKind(entry.Correction), map[known]bool{}
	for _, e := range corrections {
		knows[known{e.Scope, e.Meaning}] = true
	}
	work := r.recentWork()
	for _, lesson := range corrections {
		knownTo := func(scope string) bool { return knows[known{scope, lesson.Meaning}] }
		if !entry.IsAgent(lesson.Scope) || knownTo(entry.Shared) || knownTo("") || r.Ended(lesson) {
			continue
		}
		if related := work.relatedTo(lesson, knownTo); len(related) > 0 {
			const format = "%s's correction %s is about what %s works on"
			agent := related[0].Scope
			f := about(Lesson, lesson.Entry, fmt.Sprintf(format, lesson.Scope, quote(lesson.Entry), agent))
			f.Evidence, f.weight, f.Key = []string{cite(related[0].Entry)}, len(related), key(Lesson, f.ID, agent)
			found = append(found, r.fixedBy(f, "share", f.ID, "--to="+agent))
		}
	}
	return found
}

// work holds agents' recent decisions and daily entries, by their uncommon terms.
type work map[likeness.Term][]*Entry

func (r *Review) recentWork() work {
	const recentDays = 90
	var recent []*Entry
	for _, e := range r.Entries {
		isWork := e.Kind == entry.Decision || e.Kind == entry.Daily
		if isWork && entry.IsAgent(e.Scope) && (e.Date == 0 || r.Project.Today-e.Date <= recentDays) {
			recent = append(recent, e)
		}
	}
	mostUses, byTerm := min(max(len(recent)/50, 12), 60), work{}
	for _, e := range recent {
		for _, term := range e.Terms() {
			if having := byTerm[term]; !term.Vague() && len(having) <= mostUses {
				byTerm[term] = append(having, e)
			}
		}
	}
	maps.DeleteFunc(byTerm, func(_ likeness.Term, having []*Entry) bool { return len(having) > mostUses })
	return byTerm
}

// relatedTo returns the work that a lesson is about, of the agent that has most and does not know it.
func (w work) relatedTo(lesson *Entry, knownTo func(scope string) bool) []*Entry {
	const leastShared = 2
	needed := max(leastShared, (len(lesson.Terms())+3)/4)
	var lists [][]*Entry
	for _, term := range lesson.Terms() {
		if having := w[term]; having != nil {
			lists = append(lists, having)
		}
	}
	if len(lists) < needed {
		return nil
	}
	// What is in enough of the lists must be in one of the shortest few.
	slices.SortStableFunc(lists, func(a, b []*Entry) int { return len(a) - len(b) })
	shared := func(e *Entry) (n int) {
		for _, term := range lesson.Terms() {
			if e.Has(term) && w[term] != nil {
				n++
			}
		}
		return n
	}
	byAgent, best := map[string][]*Entry{}, ""
	for _, e := range slices.Concat(lists[:len(lists)-needed+1]...) {
		if !lesson.Shares(&e.Wording, needed) || shared(e) < needed || knownTo(e.Scope) ||
			slices.Contains(byAgent[e.Scope], e) {
			continue
		}
		byAgent[e.Scope] = append(byAgent[e.Scope], e)
		if len(byAgent[e.Scope]) > len(byAgent[best]) {
			best = e.Scope
		}
	}
	if related := byAgent[best]; len(related) >= 2 || len(related) == 1 && shared(related[0]) > needed {
		return related
	}
	return nil
}
