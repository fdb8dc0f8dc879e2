package review

import (
	"fmt"
	"strconv"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// aged finds what has had its last day, and knowledge that may no longer be true.
func (r *Review) aged() (found []*Finding) {
	today := r.Project.Today
	for _, e := range r.Entries {
		meta := index.MetaOf(e.Entry)
		switch {
		case meta.Expired(today):
			summary := fmt.Sprintf("%s held until %s, and is no longer injected", quote(e.Entry), meta.Until)
			f := about(Expired, e.Entry, summary)
			found = append(found, r.fixedBy(f, "forget", f.ID))
		case meta.Stale(today, r.Project.Config.Review.StaleDays):
			days := int(today - meta.Checked)
			f := about(Stale, e.Entry, quote(e.Entry)+" has not been confirmed for "+strconv.Itoa(days)+" days")
			f.weight = r.Usage.Recalled[e.ID]<<16 + days // the most used first, then the oldest
			found = append(found, r.fixedBy(f, "confirm", f.ID))
		}
	}
	return found
}

// promoted reports whether promoting a correction would change nothing.
func promoted(e *entry.Entry) bool {
	return e.Comment.Has(entry.Promoted) || entry.IsAgent(e.Scope) && e.Comment.Has(entry.Pinned)
}

// promotable finds the corrections that are ripe for CLAUDE.md. One with a last
// day is not, since it would stay there for good.
func (r *Review) promotable() (found []*Finding) {
	for _, res := range r.Results {
		e, confirmed := res.Entry.Entry, res.Comment.Confirmations()+res.sessions
		lasting := e.Kind == entry.Correction && !e.Comment.Has(entry.Until)
		if lasting && confirmed >= r.Project.Config.Review.PromoteAfter && !promoted(e) && !res.TooWide() {
			f := about(Promote, e, fmt.Sprintf("%s has been confirmed %s", quote(e), times(confirmed)))
			f.weight = confirmed
			found = append(found, r.fixedBy(f, "promote", f.ID))
		}
	}
	return found
}

// unreviewed finds the corrections that no person has seen.
func (r *Review) unreviewed() (found []*Finding) {
	for _, e := range r.ofKind(entry.Correction) {
		c := e.Comment
		if c.Get(entry.By) != entry.Agent || c.Has(entry.Reviewed) || c.Has(entry.Promoted) || r.Ended(e) {
			continue
		}
		summary := "an agent wrote the correction " + quote(e.Entry) + ", and nobody has looked at it"
		f := about(Unreviewed, e.Entry, summary)
		for _, g := range e.Guards {
			f.Evidence = append(f.Evidence, g.String())
		}
		f.weight = len(e.Guards)
		found = append(found, r.fixedBy(f, "confirm", f.ID))
	}
	return found
}

// pace finds an agent that is corrected more often than it decides.
func (r *Review) pace() (found []*Finding) {
	const days, least = 14, 5
	corrections, decisions := map[string][]*Entry{}, map[string]int{}
	isFleet := len(r.Memory.Agents()) > 0
	for _, e := range r.Entries {
		switch {
		case r.Project.Today-e.Date >= days || e.Scope == entry.Shared || e.Scope == "" && isFleet:
		case e.Kind == entry.Correction:
			corrections[e.Scope] = append(corrections[e.Scope], e)
		case e.Kind == entry.Decision:
			decisions[e.Scope]++
		}
	}
	for scope, recent := range corrections {
		if len(recent) < least || len(recent) <= decisions[scope] {
			continue
		}
		summary := fmt.Sprintf("%s against %s in %d days: the agent's task or instructions may need a look",
			plain.Count(len(recent), "correction"), plain.Count(decisions[scope], "decision"), days)
		f := about(Pace, recent[len(recent)-1].Entry, summary)
		f.ID, f.weight = "", len(recent)
		args := append([]string{"diff", fmt.Sprintf("--since=%dd", days)}, r.scopeFlags(scope)...)
		found = append(found, r.fixedBy(f, args...))
	}
	return found
}
