package inject

import (
	"slices"

	"heed/internal/index"
	"heed/internal/search"
	"heed/pkg/budget"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

const (
	decisionPlaces = 20
	routinePlaces  = 5
	// fewDecisions stay when all but corrections has given way.
	fewDecisions = 5
	// mostLines is more than can fit under the client's cap.
	mostLines = 800
)

// candidates are the entries that a briefing would hold if there were room,
// each list best first.
type candidates struct {
	corrections, decisions, rules []index.Facts
	// background is the core, daily and knowledge entries. Those from relevant
	// on are wanted only if all of them fit.
	background []index.Facts
	relevant   int
	// total counts the entries of each kind that could have been shown.
	total [entry.Kinds]int
}

func (b *Briefing) gather() *candidates {
	x, c := b.Index, &candidates{}
	var corrections, decisions search.Timeline
	var favoured, core, daily, knowledge []index.Facts
	seen, knowledgeBytes := map[entry.ID]bool{}, 0
	for i := range x.Files {
		file := &x.Files[i]
		kind := file.Kind()
		recent := kind == entry.Daily && b.Today-memory.Day(file.Name()) <= 1 && b.Today >= memory.Day(file.Name())
		if file.Archived || kind == entry.Daily && !recent || b.Subagent && kind != entry.Correction {
			continue
		}
		x.Scan(file, func(f *index.Facts) {
			if b.Observe != nil {
				b.Observe(f)
			}
			if !b.wanted(f) {
				return
			}
			if kind == entry.Decision {
				decisions.Add(f)
				return
			}
			if knowledgeBytes <= 3*budget.MaxUnits || kind != entry.Knowledge {
				if seen[f.ID] {
					return
				}
				seen[f.ID] = true
			}
			c.total[kind]++
			switch kind {
			case entry.Correction:
				if corrections.Add(f); f.Pinned || b.count(f) > 1 {
					favoured = append(favoured, *f)
				}
			case entry.Rule:
				c.rules = append(c.rules, *f)
			case entry.Core:
				core = append(core, *f)
			case entry.Daily:
				daily = append(daily, *f)
			default:
				if knowledgeBytes += f.Bytes + 3; knowledgeBytes <= 3*budget.MaxUnits {
					knowledge = append(knowledge, *f)
				}
			}
		})
	}
	c.decisions = newestDecisions(x, &decisions)
	c.total[entry.Decision] = len(c.decisions)
	allFits := knowledgeBytes <= 3*budget.MaxUnits
	relevant := b.relevant(c.decisions)
	of := func(kinds ...entry.Kind) []index.Facts {
		return slices.DeleteFunc(slices.Clone(relevant), func(f index.Facts) bool { return !slices.Contains(kinds, f.Kind) })
	}

	c.corrections = b.rankCorrections(&corrections, favoured, of(entry.Correction))
	inFile := func(f index.Facts) int { return f.Number - x.FileOf(f.Number).First }
	slices.SortStableFunc(c.rules, func(f, g index.Facts) int { return inFile(f) - inFile(g) })
	c.rules = distinct(of(entry.Rule), c.rules)
	if b.Subagent {
		c.background = of(entry.Rule, entry.Decision, entry.Core, entry.Daily, entry.Knowledge)
		c.rules, c.relevant = nil, len(c.background)
		return c
	}
	slices.SortStableFunc(daily, func(a, b index.Facts) int { return search.Newer(x, &a, &b) })
	first := slices.DeleteFunc(of(entry.Core, entry.Daily, entry.Knowledge), func(f index.Facts) bool { return f.Kind == entry.Daily && !seen[f.ID] })
	c.background = distinct(first, alternate(core, daily))
	if c.relevant = len(c.background); allFits {
		c.background = distinct(c.background, knowledge)
	}
	return c
}

// count is how often a correction was given, confirmed or enforced.
func (b *Briefing) count(f *index.Facts) int { return f.Confirmations + b.Firings[f.ID] }

// newestDecisions keeps a run of bare commits from crowding out the decisions
// that have a reason.
func newestDecisions(x *index.Index, timeline *search.Timeline) []index.Facts {
	var walked []index.Facts
	routine, others := 0, 0
	for f := range timeline.Newest(x) {
		if !f.Routine {
			others++
		} else if routine++; routine > decisionPlaces {
			continue
		}
		if walked = append(walked, f); others+min(routine, routinePlaces) == decisionPlaces {
			break
		}
	}
	places := decisionPlaces - others
	return slices.DeleteFunc(walked, func(f index.Facts) bool {
		if f.Routine {
			places--
		}
		return f.Routine && places < 0
	})
}

// relevant returns what bears on the session. Each clue is ranked alone, so
// that the many words of recent decisions cannot drown the few of a task.
func (b *Briefing) relevant(decisions []index.Facts) []index.Facts {
	recent := &search.Query{}
	for _, f := range decisions[:min(len(decisions), fewDecisions)] {
		recent.Add(b.Index.Entry(f.Number).Title(), 1, 0)
	}
	var found []index.Facts
	for _, clue := range []struct {
		query     *search.Query
		limit     int
		rareWords float32
	}{{b.Task, 40, 0.45}, {search.NewQuery(b.Place, 0), 15, 0.4}, {recent, 10, 0.9}} {
		if clue.query == nil {
			continue
		}
		ranking := search.Rank(b.Index, clue.query).Among(func(file *index.File) bool {
			return !file.Archived && (b.Subagent || file.Kind() != entry.Decision)
		})
		for _, hit := range ranking.Above(ranking.Top(clue.limit, b.Age, b.wanted), clue.rareWords) {
			found = append(found, hit.Facts)
		}
	}
	return distinct(found)
}

// rankCorrections puts the pinned first, then the few newest, then the often
// confirmed and the relevant by turns, then the rest by age.
func (b *Briefing) rankCorrections(timeline *search.Timeline, favoured, relevant []index.Facts) []index.Facts {
	var newest []index.Facts
	room := 10 * min(b.Budget, budget.MaxUnits) // in bytes: twice what can fit
	for f := range timeline.Newest(b.Index) {
		newest = append(newest, f)
		if room -= min(f.Bytes+10, b.Budget/2); room < 0 || len(newest) == mostLines {
			break
		}
	}
	slices.SortStableFunc(favoured, func(f, g index.Facts) int {
		if order := b.count(&g) - b.count(&f); order != 0 {
			return order
		}
		return search.Newer(b.Index, &f, &g)
	})
	pinned := slices.DeleteFunc(slices.Clone(favoured), func(f index.Facts) bool { return !f.Pinned })
	few := min(len(newest), 1+b.Budget/400)
	return distinct(pinned, newest[:few], alternate(favoured, relevant), newest)
}

// distinct joins lists, keeping the first of each entry.
func distinct(lists ...[]index.Facts) []index.Facts {
	var all []index.Facts
	seen := map[entry.ID]bool{}
	for _, list := range lists {
		for _, f := range list {
			if !seen[f.ID] {
				all, seen[f.ID] = append(all, f), true
			}
		}
	}
	return all
}

func alternate(a, b []index.Facts) []index.Facts {
	var both []index.Facts
	for i := range max(len(a), len(b)) {
		both = append(append(both, a[min(i, len(a)):min(i+1, len(a))]...), b[min(i, len(b)):min(i+1, len(b))]...)
	}
	return both
}
