package review

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"heed/internal/journal"
	"heed/internal/plain"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// A Result is what has become of one correction since it was saved.
type Result struct {
	*Entry
	// GivenAgain counts the times that it was said after the first.
	GivenAgain int
	// Acts are what its guards did on this machine.
	Acts Acts
	// Guarded is set if it has a guard that works.
	Guarded bool

	// sessions counts those that confirmed it without a change to its file, as by a guard that stopped the agent.
	sessions int
	// present are the acts of its guards as they are now.
	present Acts
	// byAgent are the acts by the agent whose call it was.
	byAgent map[string]Acts
}

// Acts counts what guards did, by outcome.
type Acts map[journal.Outcome]int

// Fired counts the times that a guard applied and was not allowed through.
func (a Acts) Fired() int { return a.stopped() + a[journal.Reminded] }

func (a Acts) stopped() int {
	return a[journal.Denied] + a[journal.Paused] + a[journal.Asked] + a[journal.HeldBack]
}

// String names each outcome as what it is: "3 denials, 1 pause".
func (a Acts) String() string {
	var parts []string
	for _, name := range []struct {
		outcome    journal.Outcome
		noun, rest string
	}{
		{journal.Denied, "denial", ""},
		{journal.Paused, "pause", ""},
		{journal.Asked, "question", " to you"},
		{journal.Reminded, "reminder", ""},
		{journal.HeldBack, "turn", " held back"},
		{journal.Unheeded, "turn", " ended against it"},
		{journal.Allowed, "call", " allowed through"},
		{journal.Protected, "attempt", " to lift it"},
	} {
		if n := a[name.outcome]; n > 0 {
			parts = append(parts, plain.Count(n, name.noun)+name.rest)
		}
	}
	return strings.Join(parts, ", ")
}

// NeedsGuard reports whether words alone have failed.
func (res *Result) NeedsGuard() bool { return res.GivenAgain > 0 && !res.Guarded }

// TooWide reports whether a person often lets through what its guards stop.
func (res *Result) TooWide() bool {
	allowed := res.present[journal.Allowed]
	return res.Guarded && allowed >= leastRepeats && 3*allowed >= res.present.stopped()
}

// Quiet reports whether nothing has happened since it was saved.
func (res *Result) Quiet() bool { return res.GivenAgain == 0 && len(res.Acts) == 0 }

// Verdict says in a few words what its guards did, and what is amiss.
func (res *Result) Verdict() string {
	switch {
	case res.NeedsGuard():
		return "needs a guard"
	case !res.Guarded && len(res.Acts) == 0:
		return "no guard"
	case !res.Guarded:
		return "no guard now; before, " + res.Acts.String()
	case res.TooWide():
		return "too wide: " + res.Acts.String()
	}
	return cmp.Or(res.Acts.String(), "not fired yet")
}

// ActsByAgent adds up what all guards did, by the agent whose call it was.
func (r *Review) ActsByAgent() map[string]Acts {
	all := map[string]Acts{}
	for _, res := range r.Results {
		for agent, acts := range res.byAgent {
			for outcome, n := range acts {
				all[agent] = all[agent].plus(outcome, n)
			}
		}
	}
	return all
}

func (a Acts) plus(outcome journal.Outcome, n int) Acts {
	if a == nil {
		a = Acts{}
	}
	a[outcome] += n
	return a
}

// results returns those of the corrections in force, and of any other entry
// that has a guard. The ones that call for a change come first.
func (r *Review) results() (results []*Result) {
	byID := map[entry.ID]*Result{}
	for _, e := range r.Entries {
		if e.Kind != entry.Correction && len(e.Guards) == 0 || r.Ended(e) {
			continue
		}
		res := &Result{Entry: e}
		res.Guarded = slices.ContainsFunc(e.Guards, func(g entry.Guard) bool { return guard.Check(g) == nil })
		if e.Kind == entry.Correction {
			res.GivenAgain = e.Comment.Confirmations() - 1
		}
		byID[e.ID], results = res, append(results, res)
	}
	discountUpkeep(r.Project.Journal, byID)
	countFromJournal(r.Project.Journal, byID)
	slices.SortStableFunc(results, func(a, b *Result) int {
		if a.urgency() != b.urgency() {
			return b.urgency() - a.urgency()
		}
		return cmp.Or(b.GivenAgain-a.GivenAgain, b.Acts.Fired()-a.Acts.Fired())
	})
	return results
}

// Ended reports whether an entry has had its last day.
func (r *Review) Ended(e *Entry) bool {
	last := entry.ParseDate(e.Comment.Get(entry.Until))
	return last != 0 && last < r.Project.Today
}

func (res *Result) urgency() int {
	switch {
	case res.NeedsGuard():
		return 4
	case res.TooWide():
		return 3
	case !res.Quiet():
		return 2
	case res.Guarded:
		return 1
	}
	return 0
}

// discountUpkeep takes out the confirmations that only approved a correction or gave it a guard.
func discountUpkeep(j journal.Journal, byID map[entry.ID]*Result) {
	reviewedHere := map[entry.ID]bool{}
	for _, c := range j.Confirmations().Read() {
		if res := byID[c.ID]; res.savedBy(c.Time) {
			reviewedHere[c.ID] = reviewedHere[c.ID] || c.Marks
			if c.Upkeep {
				res.GivenAgain = max(res.GivenAgain-1, 0)
			}
		}
	}
	for id, res := range byID {
		// A mark from another clone most likely stands for an approval.
		if res.Comment.Has(entry.Reviewed) && !reviewedHere[id] {
			res.GivenAgain = max(res.GivenAgain-1, 0)
		}
	}
}

func countFromJournal(j journal.Journal, byID map[entry.ID]*Result) {
	firstAct := map[entry.ID]time.Time{}
	for _, act := range j.AllGuardActs() {
		if _, seen := firstAct[act.ID]; !seen {
			firstAct[act.ID] = act.Time
		}
		if res := byID[act.ID]; res.savedBy(act.Time) {
			res.count(act)
		}
	}
	for _, f := range j.Firings().Read() {
		res := byID[f.ID]
		if !res.savedBy(f.Time) {
			continue
		}
		res.sessions++
		if f.Repeated {
			res.GivenAgain++
			continue
		}
		// Firings are kept for longer than acts, and say only that the agent was stopped.
		if first, seen := firstAct[f.ID]; !seen || f.Time.Before(first) {
			res.count(journal.GuardAct{Outcome: res.likelyOutcome(), Agent: f.Agent})
		}
	}
}

// savedBy reports whether there is such a correction, and it was there at that
// time. Its date may be a day ahead, if it was saved in another time zone.
func (res *Result) savedBy(when time.Time) bool {
	return res != nil && res.Date <= entry.DateOf(when.Local())+1
}

func (res *Result) likelyOutcome() journal.Outcome {
	if slices.ContainsFunc(res.Guards, func(g entry.Guard) bool { return g.Action == entry.Block }) {
		return journal.Denied
	}
	return journal.Paused
}

func (res *Result) count(act journal.GuardAct) {
	if res.byAgent == nil {
		res.byAgent = map[string]Acts{}
	}
	res.Acts = res.Acts.plus(act.Outcome, 1)
	res.byAgent[act.Agent] = res.byAgent[act.Agent].plus(act.Outcome, 1)
	if act.Guards == journal.GuardsKey(res.Entry.Entry) {
		res.present = res.present.plus(act.Outcome, 1)
	}
}
