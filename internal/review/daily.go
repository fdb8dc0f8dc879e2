package review

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/internal/shell"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// worthKeeping finds daily-log lines that belong in the core file.
func (r *Review) worthKeeping() (found []*Finding) {
	const leastTerms = 3
	daily := slices.DeleteFunc(r.ofKind(entry.Daily), func(e *Entry) bool { return len(e.Terms()) < leastTerms })
	if len(daily) == 0 {
		return nil
	}
	kept, days := map[uint64]bool{}, map[string]map[entry.Date]bool{}
	for _, e := range r.Entries {
		if e.Kind == entry.Core || e.Kind == entry.Knowledge || e.Kind == entry.Correction {
			kept[e.Subject] = true
		}
	}
	for _, e := range daily {
		if days[e.Scope+e.Meaning] == nil {
			days[e.Scope+e.Meaning] = map[entry.Date]bool{}
		}
		days[e.Scope+e.Meaning][e.Date] = true
	}
	for _, e := range slices.Backward(daily) {
		text, why := r.whyKeep(e, len(days[e.Scope+e.Meaning]))
		if why == "" {
			continue
		}
		subject := likeness.Of(text).Subject
		if kept[subject] || kept[e.Subject] {
			continue
		}
		kept[subject] = true
		f := about(Keep, e.Entry, quote(e.Entry)+" "+why+", and is only in the daily log")
		f.Key, f.weight = key(Keep, e.Scope, likeness.Stems(text)), int(e.Date)
		learn := func(text string) []string {
			return append([]string{"learn", asText(text), "--topic=MEMORY"}, r.scopeFlags(e.Scope)...)
		}
		f.choices = []Choice{
			{Key: 'a', Effect: "add it to MEMORY.md", Args: learn(text)},
			{
				Key: 'w', Effect: "write it in other words first",
				Question: "The line for MEMORY.md", Draft: asText(text), Complete: learn, Rewords: true,
			},
		}
		found = append(found, r.fixedBy(f, learn(text)...))
	}
	return found
}

// whyKeep returns what to keep of a line that is in the logs of so many days, and why, if anything.
func (r *Review) whyKeep(e *Entry, days int) (text, why string) {
	text, marked := withoutLessonMark(e.Entry)
	switch recalled := r.Usage.Recalled[e.ID]; {
	case marked:
		return text, "is marked as a lesson"
	case e.Comment.Has(entry.Session): // heed's own account of a turn
	case days >= leastRepeats && statesFact(text):
		return text, fmt.Sprintf("recurs on %d days", days)
	case days < leastRepeats && recalled >= leastRepeats && !reportsWork(text):
		return text, fmt.Sprintf("was recalled %d times", recalled)
	}
	return "", ""
}

// statesFact reports whether a line says how something is or must be. Most
// lines that recur do not: they say that a chore was done, or that all is well.
func statesFact(text string) bool {
	const (
		states  = "is are isn't aren't must never always only cannot can't needs requires takes rejects fails expects"
		allWell = "ok okay fine green healthy normal empty clear clean quiet done complete completed finished " +
			"passed passing running nothing none no all usual today"
	)
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool {
		return !unicode.IsLetter(r) && r != '\''
	})
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return shell.Among(word, list) })
	}
	return has(states) && !has(allWell) && !reportsWork(text)
}

// reportsWork reports whether a line opens with a verb in the past, as "Checked the inbox" does.
func reportsWork(text string) bool {
	first, _, _ := strings.Cut(strings.ToLower(strings.TrimLeft(text, "0123456789:-–—*[]x ")), " ")
	return strings.HasSuffix(first, "ed") || shell.Among(first, "ran sent did made wrote read took built went set i we")
}

func withoutLessonMark(e *entry.Entry) (text string, marked bool) {
	marks := func(label string) bool {
		return slices.Contains([]string{
			"lesson", "lessons", "lesson learned", "lessons learned", "lesson learnt", "lessons learnt", "learned",
			"learnt", "learning", "learnings", "til", "gotcha", "gotchas", "remember", "note to self", "takeaway",
			"takeaways",
		}, strings.ToLower(strings.Trim(label, "*_[]#: ")))
	}
	if at := strings.IndexAny(e.Text, ":]"); at > 0 && at < 30 && marks(e.Text[:at]) {
		return strings.TrimLeft(e.Text[at+1:], "*_: "), true
	}
	return e.Text, slices.ContainsFunc(e.Headings, marks)
}

// neglected finds a core file that the daily logs have left behind.
func (r *Review) neglected() (found []*Finding) {
	const leastDays, leastLogs = 14, 5
	for _, core := range r.Docs {
		if core.Role != entry.Core || core.File.Archived {
			continue
		}
		touched := entry.DateOf(time.Unix(0, core.File.Stamp.Modified))
		days := map[entry.Date]bool{}
		for _, doc := range r.Docs {
			day := memory.Day(doc.File.Name())
			if doc.Role == entry.Daily && doc.File.Scope == core.File.Scope && day > touched {
				days[day] = true
			}
		}
		if r.Project.Today-touched > leastDays && len(days) >= leastLogs {
			logs := plain.Count(len(days), "daily log")
			summary := fmt.Sprintf("untouched since %s, while %s were written", touched, logs)
			f := aboutFile(Neglected, core.File, 1, summary)
			f.Key = key(Neglected, core.File.Path, touched.String())
			found = append(found, f)
		}
	}
	return found
}
