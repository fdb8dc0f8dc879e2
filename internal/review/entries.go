package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"heed/internal/index"
	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// aged finds knowledge that may no longer be true.
func (r *Review) aged() (found []*Finding) {
	for _, e := range r.Entries {
		switch facts := index.MetaOf(e.Entry); {
		case facts.Expired(r.Project.Today):
			f := about(Expired, e.Entry, fmt.Sprintf("%s held until %s, and is no longer injected", quote(e.Entry), facts.Until))
			found = append(found, r.fixedBy(f, "forget", f.ID))
		case facts.Stale(r.Project.Today, r.Project.Config.Review.StaleDays):
			f := about(Stale, e.Entry, fmt.Sprintf("%s has not been confirmed for %d days", quote(e.Entry), r.Project.Today-facts.Checked))
			f.weight = r.Usage.Recalled[e.ID]<<16 + int(r.Project.Today-facts.Checked)
			found = append(found, r.fixedBy(f, "confirm", f.ID))
		}
	}
	return found
}

// Given returns how often a correction was given, confirmed or enforced.
func (r *Review) Given(e *entry.Entry) int { return e.Comment.Confirmations() + r.Counts[e.ID] }

// promoted reports whether promoting a correction would change nothing.
func promoted(e *entry.Entry) bool {
	return e.Comment.Has(entry.Promoted) || entry.IsAgent(e.Scope) && e.Comment.Has(entry.Pinned)
}

// corrections finds those that are ripe for CLAUDE.md, and those that no person has seen.
func (r *Review) corrections() (found []*Finding) {
	for _, e := range r.Entries {
		if e.Kind != entry.Correction || e.Comment.Has(entry.Promoted) {
			continue
		}
		if n := r.Given(e.Entry); n >= r.Project.Config.Review.PromoteAfter && !promoted(e.Entry) {
			f := about(Promote, e.Entry, fmt.Sprintf("%s has been confirmed %d times", quote(e.Entry), n))
			f.weight = n
			found = append(found, r.fixedBy(f, "promote", f.ID))
		}
		if e.Comment.Get(entry.By) == entry.Agent && !e.Comment.Has(entry.Reviewed) {
			f := about(Unreviewed, e.Entry, "an agent wrote the correction "+quote(e.Entry)+", and nobody has looked at it")
			for _, g := range e.Guards {
				f.Evidence = append(f.Evidence, g.String())
			}
			f.weight = len(e.Guards)
			found = append(found, r.fixedBy(f, "confirm", f.ID))
		}
	}
	return found
}

// pace finds an agent that is corrected more often than it decides.
func (r *Review) pace() (found []*Finding) {
	const days, least = 14, 5
	corrections, decisions := map[string][]*Entry{}, map[string]int{}
	for _, e := range r.Entries {
		switch {
		case r.Project.Today-e.Date >= days || e.Scope == entry.Shared || e.Scope == "" && len(r.Memory.Agents()) > 0:
		case e.Kind == entry.Correction:
			corrections[e.Scope] = append(corrections[e.Scope], e)
		case e.Kind == entry.Decision:
			decisions[e.Scope]++
		}
	}
	for scope, recent := range corrections {
		if len(recent) >= least && len(recent) > decisions[scope] {
			last := recent[len(recent)-1]
			f := about(Pace, last.Entry, fmt.Sprintf("%s against %s in %d days: the agent's task or instructions may need a look",
				plain.Count(len(recent), "correction"), plain.Count(decisions[scope], "decision"), days))
			f.ID, f.weight = "", len(recent)
			args := []string{"diff", fmt.Sprintf("--since=%dd", days)}
			if scope != "" {
				args = append(args, "--agent="+scope)
			}
			found = append(found, r.fixedBy(f, args...))
		}
	}
	return found
}

// waiting finds what was written under a name that no agent has.
func (r *Review) waiting() (found []*Finding) {
	for _, w := range r.AllWaiting() {
		if w.UnknownAgent && r.Project.By == entry.User {
			f := about(Aside, &w.Entry, fmt.Sprintf("the %s %s was set aside, since there is no agent %q", w.Kind, quote(&w.Entry), w.Scope))
			f.Path, f.Line = r.Memory.Dir, 1
			if near := plain.Nearest(w.Scope, r.Memory.Agents()); near != "" {
				found = append(found, r.fixedBy(f, "share", f.ID, "--to="+near))
			} else if memory.ValidAgent(w.Scope) {
				found = append(found, r.fixedBy(f, "init", "--agent="+w.Scope))
			} else {
				found = append(found, r.fixedBy(f, "forget", f.ID))
			}
		}
	}
	return found
}

// queued finds candidates that no agent saved, and agents' proposals.
func (r *Review) queued() (found []*Finding) {
	saved := map[string]bool{}
	for _, e := range r.Entries {
		if e.Kind == entry.Correction {
			saved[e.Meaning] = true
		}
	}
	answered := map[string]bool{}
	for _, c := range slices.Backward(r.Project.Journal.Candidates().Read()) {
		// A correction that is saved answers the candidate before it, and no earlier one.
		open := !c.Saved && !answered[c.Session]
		answered[c.Session] = c.Saved
		if open && memory.Sees(r.Project.Reach(), c.Agent) && !saved[likeness.Of(c.Text).Meaning] {
			found = append(found, r.candidate(c.Agent, c.Text, c.Time.Local()))
		}
	}
	for _, p := range r.Project.Journal.Proposals().Read() {
		e := r.byID[p.ID]
		if e == nil || p.Action == store.ProposePromote && promoted(e.Entry) || p.To != "" && r.byID[idIn(*e.Entry, p.To)] != nil {
			continue
		}
		f := about(Proposal, e.Entry, strings.TrimSpace("the agent "+p.Agent)+" asks to "+p.Action+" "+quote(e.Entry))
		args := []string{p.Action, f.ID}
		if p.To != "" {
			args = append(args, "--to="+p.To)
		}
		f.Key = key(Proposal, args...)
		found = append(found, r.fixedBy(f, args...))
	}
	return found
}

func idIn(e entry.Entry, scope string) entry.ID {
	e.Scope = scope
	return e.Identify()
}

func (r *Review) candidate(scope, text string, said time.Time) *Finding {
	file := r.correctionsPath(scope)
	f := &Finding{
		Kind: Candidate, Agent: scope, Path: file, Line: 1, Key: key(Candidate, scope, text), weight: int(said.Unix()),
		Summary: "the user said “" + text + "” on " + entry.DateOf(said).String() + ", and no correction was saved",
	}
	return r.drafted(f, "correct", text, scope)
}

func (r *Review) correctionsPath(scope string) string {
	for _, doc := range r.Docs {
		if doc.File.Role == entry.Correction && doc.File.Scope == scope && !doc.File.Archived {
			return doc.File.Path
		}
	}
	return r.Memory.Dir
}
