package review

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/likeness"
	"heed/internal/terms"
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
		if e.Kind != entry.Decision || index.FactsOf(e.Entry).Routine || capture.Bookkeeping(e.Text) {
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

// lessons finds one agent's correction about something that another's recent
// decisions are about: they share uncommon words, more than once.
func (r *Review) lessons() (found []*Finding) {
	const recentDays, leastShared = 90, 2
	uses, knows, total := map[string][]*Entry{}, map[[2]string]bool{}, 0
	for _, e := range r.Entries {
		if e.Kind == entry.Correction {
			knows[[2]string{e.Scope, e.Meaning}] = true
		}
		if entry.IsAgent(e.Scope) && (e.Kind == entry.Decision || e.Kind == entry.Daily) && (e.Date == 0 || r.Today-e.Date <= recentDays) {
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

// worthKeeping finds daily-log lines that belong in the core file.
func (r *Review) worthKeeping() (found []*Finding) {
	const leastTerms = 3
	kept, days := map[string]bool{}, map[string]map[entry.Date]bool{}
	var daily []*Entry
	for _, e := range r.Entries {
		if e.Kind == entry.Core || e.Kind == entry.Knowledge || e.Kind == entry.Correction {
			kept[e.Subject] = true
		} else if e.Kind == entry.Daily && len(e.Terms()) >= leastTerms {
			if daily = append(daily, e); days[e.Scope+e.Meaning] == nil {
				days[e.Scope+e.Meaning] = map[entry.Date]bool{}
			}
			days[e.Scope+e.Meaning][e.Date] = true
		}
	}
	for _, e := range slices.Backward(daily) {
		text, marked := withoutLessonMark(e.Entry)
		var why string
		switch recurs := len(days[e.Scope+e.Meaning]); {
		case marked:
			why = "is marked as a lesson"
		case r.Usage.Recalled[e.ID] >= leastRepeats:
			why = fmt.Sprintf("was recalled %d times", r.Usage.Recalled[e.ID])
		case recurs >= leastRepeats && !e.Comment.Has(entry.Session):
			why = fmt.Sprintf("recurs on %d days", recurs)
		default:
			continue
		}
		if subject := likeness.Of(text).Subject; !kept[subject] && !kept[e.Subject] {
			f := about(Keep, e.Entry, quote(e.Entry)+" "+why+", and is only in the daily log")
			f.Key, f.weight, kept[subject] = key(Keep, e.Scope, subject), int(e.Date), true
			found = append(found, r.drafted(f, "learn", text, e.Scope, "--topic=MEMORY"))
		}
	}
	return found
}

func withoutLessonMark(e *entry.Entry) (text string, marked bool) {
	marks := func(label string) bool {
		return slices.Contains([]string{
			"lesson", "lessons", "lesson learned", "lessons learned", "lesson learnt", "lessons learnt", "learned", "learnt",
			"learning", "learnings", "til", "gotcha", "gotchas", "remember", "note to self", "takeaway", "takeaways",
		}, strings.ToLower(strings.Trim(label, "*_[]#: ")))
	}
	if at := strings.IndexAny(e.Text, ":]"); at > 0 && at < 30 && marks(e.Text[:at]) {
		return strings.TrimLeft(e.Text[at+1:], "*_: "), true
	}
	return e.Text, slices.ContainsFunc(e.Headings, marks)
}
