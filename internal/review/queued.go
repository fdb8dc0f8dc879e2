package review

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// unknownAgents finds the week's sessions that ran under a name that no agent
// has, and so with no agent's guards. One more such session ends a dismissal.
func (r *Review) unknownAgents() (found []*Finding) {
	weekAgo := r.Project.Now.AddDate(0, 0, -7)
	for name, starts := range r.Usage.Unknown {
		starts = slices.DeleteFunc(slices.Clone(starts), weekAgo.After)
		if _, known := r.Memory.Agent(name); known || len(starts) == 0 || r.Project.By != entry.User {
			continue
		}
		last := starts[len(starts)-1]
		const format = "%s ran as %q, the last at %s. No agent has that name, so no agent's own guards applied"
		f := &Finding{Kind: Unknown, Path: r.Memory.Dir, Line: 1, weight: len(starts)}
		f.Key = key(Unknown, name, last.UTC().String())
		f.Summary = fmt.Sprintf(format, plain.Count(len(starts), "session"), name, last.Format("2006-01-02 15:04"))
		f.Evidence = []string{"Correct HEED_AGENT where those sessions are started, and then dismiss this."}
		switch near := plain.Nearest(name, r.Memory.Agents()); {
		case near != "":
			f.Summary += fmt.Sprintf("; did you mean %q?", near)
			r.fixedBy(f, "status")
		case memory.ValidAgent(name):
			r.fixedBy(f, "init", "--agent="+name)
		default:
			r.fixedBy(f, "status")
		}
		found = append(found, f)
	}
	return found
}

// waiting finds what was written under a name that no agent has.
func (r *Review) waiting() (found []*Finding) {
	for _, w := range r.store.AllWaiting() {
		if !w.UnknownAgent || r.Project.By != entry.User {
			continue
		}
		const format = "the %s %s was set aside, since there is no agent %q"
		f := about(Aside, &w.Entry, fmt.Sprintf(format, w.Kind, quote(&w.Entry), w.Scope))
		f.Path, f.Line = r.Memory.Dir, 1
		switch near := plain.Nearest(w.Scope, r.Memory.Agents()); {
		case near != "":
			r.fixedBy(f, "share", f.ID, "--to="+near)
		case memory.ValidAgent(w.Scope):
			r.fixedBy(f, "init", "--agent="+w.Scope)
		default:
			r.fixedBy(f, "forget", f.ID)
		}
		found = append(found, f)
	}
	return found
}

// candidates finds the prompts in the journal that sounded like a rule, and that no agent saved.
func (r *Review) candidates() (found []*Finding) {
	saved := map[string]bool{}
	for _, e := range r.ofKind(entry.Correction) {
		saved[e.Meaning] = true
	}
	answered := map[string]bool{}
	for _, c := range slices.Backward(r.Project.Journal.Candidates().Read()) {
		// A correction that is saved answers the candidate before it, and no earlier one.
		open := !c.Saved && !answered[c.Session]
		answered[c.Session] = c.Saved
		if !open || !memory.Sees(r.Project.Reach(), c.Agent) || saved[likeness.Of(c.Text).Meaning] {
			continue
		}
		const format = "the user said “%s” on %s, and no correction was saved"
		f := &Finding{Kind: Candidate, Agent: c.Agent, Path: r.Memory.Dir, Line: 1}
		f.Summary = fmt.Sprintf(format, c.Text, entry.DateOf(c.Time.Local()))
		f.Key, f.weight = key(Candidate, c.Agent, c.Text), int(c.Time.Unix())
		found = append(found, r.fixedByRule(f, c.Text))
	}
	return found
}

// proposals finds agents' requests for what only a person may do.
func (r *Review) proposals() (found []*Finding) {
	for _, p := range r.Project.Journal.Proposals().Read() {
		e := r.byID[p.ID]
		if e == nil || p.Action == store.ProposePromote && promoted(e.Entry) || p.To != "" && r.holds(p.To, *e.Entry) {
			continue
		}
		asker := strings.TrimSpace("the agent " + p.Agent)
		f := about(Proposal, e.Entry, asker+" asks to "+p.Action+" "+quote(e.Entry))
		args := []string{p.Action, f.ID}
		if p.To != "" {
			args = append(args, "--to="+p.To)
		}
		f.Key = key(Proposal, args...)
		found = append(found, r.fixedBy(f, args...))
	}
	return found
}

// holds reports whether a scope has a copy of an entry.
func (r *Review) holds(scope string, e entry.Entry) bool {
	e.Scope = scope
	return r.byID[e.Identify()] != nil
}
