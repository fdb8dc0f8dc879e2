package review

import (
	"slices"

	"heed/internal/index"
	"heed/internal/likeness"
	"heed/internal/model"
	"heed/pkg/memory/entry"
)

// The similarity from which two entries are put to a person. Facts need the
// most, since those of one project are all somewhat alike.
const sameRule, sameChoice, sameFact = 0.62, 0.7, 0.85

// Entries with more than sharedWords of their words in common are left to the
// checks by words, which can tell a changed number or a negation.
const sharedWords = 0.6

// SuggestByMeaning adds the duplicates and patterns that only the user's model
// can see, if there is one. None of them has a repair, so nothing is merged unasked.
// It can take a second, so the hook leaves it out.
func (r *Review) SuggestByMeaning() {
	m := r.View.Model()
	if m == nil {
		return
	}
	dismissed := dismissedKeys(r.Project.Journal)
	rules, facts := r.restated(m, entry.Correction, sameRule), r.restated(m, entry.Knowledge, sameFact)
	for _, f := range slices.Concat(rules, facts, r.likeChoices(m)) {
		isKnown := func(old *Finding) bool { return old.ID == f.ID && (old.Kind == f.Kind || old.Kind == Clash) }
		if !dismissed[f.Key] && !slices.ContainsFunc(r.Findings, isKnown) {
			r.Findings = append(r.Findings, f)
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b *Finding) int { return rank(a.Kind) - rank(b.Kind) })
	r.View.ReportModelDamage()
}

// paraphrases returns the entries of a kind, oldest first, and the pairs among them.
func (r *Review) paraphrases(m *model.Model, kind entry.Kind, least float32) ([]*Entry, []likeness.Pair) {
	entries := slices.DeleteFunc(slices.Clone(r.Entries), func(e *Entry) bool {
		return e.Kind != kind || index.MetaOf(e.Entry).Commit || kind == entry.Decision && routine(e.Entry)
	})
	slices.SortStableFunc(entries, func(a, b *Entry) int { return int(a.Date - b.Date) })
	texts := make([]string, len(entries))
	for i, e := range entries {
		texts[i] = e.Text
	}
	return entries, likeness.Paraphrases(m, texts, least, func(earlier, later int) bool {
		a, b := entries[earlier], entries[later]
		oneReader := a.Scope == b.Scope || !entry.IsAgent(a.Scope) || !entry.IsAgent(b.Scope)
		return oneReader && a.Overlap(b.Wording) < sharedWords
	})
}

// restated finds entries that may say the same in other words.
func (r *Review) restated(m *model.Model, kind entry.Kind, least float32) (found []*Finding) {
	entries, pairs := r.paraphrases(m, kind, least)
	for _, p := range pairs {
		kept, extra := entries[p.Earlier], entries[p.Later]
		narrower := entry.IsAgent(kept.Scope) && !entry.IsAgent(extra.Scope)
		if narrower || kept.Scope == extra.Scope && len(kept.Guards) < len(extra.Guards) {
			kept, extra = extra, kept
		}
		f := about(Duplicate, extra.Entry, quote(extra.Entry)+" is close in meaning to "+cite(kept.Entry))
		f.Key = key(Duplicate, f.ID, kept.ID.String())
		f.other = kept.Entry
		if guardsNoMore(extra, kept) {
			found = append(found, r.fixedBy(f, "forget", f.ID))
		}
	}
	return found
}

// likeChoices finds a decision that is like two earlier ones, with no correction that says it yet.
func (r *Review) likeChoices(m *model.Model) (found []*Finding) {
	entries, pairs := r.paraphrases(m, entry.Decision, sameChoice)
	slices.SortStableFunc(pairs, func(a, b likeness.Pair) int { return b.Later - a.Later })
	used := map[int]bool{}
	for i := 1; i < len(pairs); i++ {
		first, second, last := pairs[i-1].Earlier, pairs[i].Earlier, entries[pairs[i].Later]
		if pairs[i-1].Later != pairs[i].Later || used[first] || used[second] || used[pairs[i].Later] {
			continue
		}
		used[first], used[second], used[pairs[i].Later] = true, true, true
		if r.isRuled(m, last) {
			continue
		}
		f := about(Pattern, last.Entry, "3 decisions close in meaning to "+quote(last.Entry)+" may be worth one rule")
		f.Evidence = []string{cite(entries[first].Entry), cite(entries[second].Entry), cite(last.Entry)}
		found = append(found, r.fixedByRule(f, ""))
	}
	return found
}

func (r *Review) isRuled(m *model.Model, decision *Entry) bool {
	own := m.Estimate(decision.Text)
	return slices.ContainsFunc(r.Entries, func(e *Entry) bool {
		return e.Kind == entry.Correction && own.Similarity(m.Estimate(e.Text)) >= sameRule
	})
}
