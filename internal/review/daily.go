package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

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
			if day := memory.Day(doc.File.Name()); doc.Role == entry.Daily && doc.File.Scope == core.File.Scope && day > touched {
				days[day] = true
			}
		}
		if r.Project.Today-touched > leastDays && len(days) >= leastLogs {
			f := aboutFile(Neglected, core.File, 1, fmt.Sprintf("untouched since %s, while %s were written", touched, plain.Count(len(days), "daily log")))
			f.Key = key(Neglected, core.File.Path, touched.String())
			found = append(found, f)
		}
	}
	return found
}
