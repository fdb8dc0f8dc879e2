package view

import (
	"strconv"
	"strings"

	"heed/internal/index"
	"heed/internal/recall"
	"heed/pkg/budget"
	"heed/pkg/memory/entry"
)

// keptCounts are the tokens in the lines of an earlier briefing. The next one has
// nearly the same lines, and counting them is a third of its work.
//
//easyjson:json
type keptCounts budget.Counts

func countsKey(b *recall.Briefing) string { return b.Agent + "/" + strconv.FormatBool(b.Subagent) }

func (v *View) counter(b *recall.Briefing) *budget.Counter {
	var kept keptCounts
	if !v.project.Cache.Load("counts", countsKey(b), &kept) {
		kept = nil
	}
	return &budget.Counter{Earlier: budget.Counts(kept), Given: budget.Counts{}}
}

// keepCounts waits until counting the new lines costs more than a write.
func (v *View) keepCounts(b *recall.Briefing) {
	const mostNew = 8
	fresh := 0
	for hash := range b.Counter.Given {
		if _, known := b.Counter.Earlier[hash]; !known {
			fresh++
		}
	}
	if fresh > mostNew {
		v.project.Cache.Save("counts", countsKey(b), keptCounts(b.Counter.Given))
	}
}

// keptSubjects spares a briefing that follows a decision the reading of a sample of the knowledge.
func (v *View) keptSubjects(find func() []string) []string {
	isKnowledge := func(f *index.File) bool { return f.Kind() == entry.Knowledge }
	version := Sum(v.Index(), isKnowledge) + v.project.Today.String()
	text, found := v.project.Cache.LoadText("subjects", v.Scope(), version)
	if !found {
		text = strings.Join(find(), "\n")
		v.project.Cache.SaveText("subjects", v.Scope(), version, text)
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}
