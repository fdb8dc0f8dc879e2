package adopt

import (
	"cmp"
	"context"
	"slices"
	"time"

	"heed/internal/cache"
	"heed/internal/disk"
	"heed/internal/past"
	"heed/internal/plain"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// A Tally is what one guard would have done in past sessions.
type Tally struct {
	Calls    int `json:"calls"`
	Sessions int `json:"sessions"`
	// Examples are the newest of the calls, each unlike the others.
	Examples []Example `json:"examples"`
}

// An Example is one call that a guard applies to.
type Example struct {
	Time time.Time `json:"time"`
	// Call is the command, file or tool that the guard's rule matches.
	Call string `json:"call"`
	// Text is the part of the new text, the input or the final message that it is about.
	Text string `json:"text,omitempty"`
}

// maxExamples are enough to show a guard that is too wide.
const maxExamples = 5

// A Replay runs guards over past sessions. Files are not read, since they are
// no longer as they were: a file that is written whole counts as new.
type Replay struct {
	Project past.Project
	Guards  []entry.Guard
	// Program is heed's own name.
	Program string
	// Cache keeps the counts of each run for [Replay.Count].
	Cache cache.Dir
}

// Run returns a tally for each guard, of as much as can be read before ctx ends.
func (r *Replay) Run(ctx context.Context, transcripts []past.Transcript) ([]Tally, Reading) {
	return r.run(ctx, transcripts, make([]counts, len(r.Guards)))
}

// Count is [Replay.Run] without examples. It reads only the transcripts that
// have changed since the same guards were last run.
func (r *Replay) Count(ctx context.Context, transcripts []past.Transcript) ([]Tally, Reading) {
	known := make([]counts, len(r.Guards))
	for i, g := range r.Guards {
		r.Cache.Load(cacheKind, disk.Key(g.String()), &known[i])
	}
	return r.run(ctx, transcripts, known)
}

const cacheKind = "replay"

// counts are the calls that one guard applies to, by the version of a transcript.
type counts map[string][]string

func version(t past.Transcript) string { return disk.Key(t.Path, t.Modified.UTC().String()) }

func (r *Replay) run(ctx context.Context, transcripts []past.Transcript, known []counts) ([]Tally, Reading) {
	owing := slices.ContainsFunc(r.Guards, func(g entry.Guard) bool { return len(g.Values(entry.Needs)) > 0 })
	if !owing && !slices.ContainsFunc(r.Guards, func(g entry.Guard) bool { return g.Rule == guard.Stop }) {
		transcripts = onlyCalls(transcripts)
	}
	sessions := make([]player, len(transcripts))
	var unread []past.Transcript
	var readers []*player
	for i, t := range transcripts {
		sessions[i] = player{Replay: r, owing: owing, version: version(t), hits: make([]hits, len(r.Guards))}
		if !sessions[i].recall(known) {
			unread, readers = append(unread, t), append(readers, &sessions[i])
		}
	}
	reading := readAll(ctx, unread, func(i int, s *past.Step) { readers[i].take(s) })
	reading.Sessions += len(transcripts) - len(unread)
	tallies := make([]Tally, len(r.Guards))
	for i, g := range r.Guards {
		tallies[i] = tally(sessions, i)
		found := counts{}
		for _, session := range sessions {
			if session.complete {
				found[session.version] = session.hits[i].calls
			}
		}
		r.Cache.Save(cacheKind, disk.Key(g.String()), found)
	}
	return tallies, reading
}

func onlyCalls(transcripts []past.Transcript) []past.Transcript {
	transcripts = slices.Clone(transcripts)
	for i, t := range transcripts {
		if t.ReadCalls != nil {
			transcripts[i].Read = t.ReadCalls
		}
	}
	return transcripts
}

// tally counts a call once, though a resumed session has a copy of it.
func tally(sessions []player, guard int) Tally {
	t, counted := Tally{Examples: []Example{}}, map[string]bool{}
	var examples []Example
	for _, session := range slices.Backward(sessions) {
		before := len(counted)
		for _, key := range session.hits[guard].calls {
			counted[key] = true
		}
		if len(counted) > before {
			t.Sessions++
		}
		examples = append(examples, session.hits[guard].examples...)
	}
	t.Calls = len(counted)
	slices.SortStableFunc(examples, func(a, b Example) int { return b.Time.Compare(a.Time) })
	for _, example := range examples {
		t.Examples = withExample(t.Examples, example)
	}
	return t
}

func withExample(examples []Example, e Example) []Example {
	same := func(other Example) bool { return other.Call == e.Call && other.Text == e.Text }
	if len(examples) == maxExamples || slices.ContainsFunc(examples, same) {
		return examples
	}
	return append(examples, e)
}

// hits are the calls of one session that one guard applies to.
type hits struct {
	calls    []string
	examples []Example
	// contexts are those in which it has applied: subagents, or "" for the main one.
	contexts []string
}

// A player follows one session.
type player struct {
	*Replay
	// owing is set if a guard depends on the session's earlier calls.
	owing   bool
	version string
	// complete is set once all of a session of the project's has been judged.
	complete, started bool
	root              string
	history           guard.History
	hits              []hits
	// last is the latest call. Its script is parsed already when its end follows.
	last *guard.Subject
}

// recall takes the session's hits from earlier runs, if those had every guard.
func (p *player) recall(known []counts) bool {
	for _, c := range known {
		if _, has := c[p.version]; !has {
			return false
		}
	}
	for i, c := range known {
		p.hits[i].calls = c[p.version]
	}
	p.complete = len(known) > 0
	return p.complete
}

func (p *player) take(s *past.Step) {
	p.complete, p.started = p.started && s.Kind == event.End, true
	switch {
	case s.Kind == event.End:
		p.last = nil // it may hold a whole file
	case s.Kind == event.BeforeCall:
		p.judge(s, &s.Call)
	case s.Kind == event.Stop:
		p.judge(s, guard.StopCall(s.FinalMessage))
	case s.Kind == event.AfterCall && p.owing:
		p.history = p.history.With(guard.Marks(p.Guards, p.subject(s, &s.Call)))
	}
}

func (p *player) subject(s *past.Step, call *event.Call) *guard.Subject {
	if p.root == "" {
		p.root = cmp.Or(p.Project.Root(s.Launch), s.Launch)
	}
	if s.Kind == event.AfterCall && p.last != nil && call.ID != "" && p.last.Call.ID == call.ID {
		p.last.Call = call
		return p.last
	}
	p.last = &guard.Subject{
		Call: call, Root: p.root, Roots: p.Project.Roots, Cwd: s.Cwd, Home: p.Project.Home, Program: p.Program,
		Branch: func(string) string { return s.Branch },
	}
	return p.last
}

func (p *player) judge(s *past.Step, call *event.Call) {
	subject := p.subject(s, call)
	for i, g := range p.Guards {
		h := &p.hits[i]
		once := g.Action == entry.Before || g.Action == entry.Remind
		if once && slices.Contains(h.contexts, s.Subagent) {
			continue
		}
		verdict := guard.Judge(g, subject, p.history)
		if !verdict.Applies {
			continue
		}
		if once {
			h.contexts = append(h.contexts, s.Subagent)
		}
		h.calls = append(h.calls, disk.Key(call.ID, s.Time.String()))
		if len(h.examples) < maxExamples {
			h.examples = withExample(h.examples, Example{s.Time, brief(verdict.Matched), evidence(g, call)})
		}
	}
}

// Summary says in a few words what a guard with an action would have done.
func (t Tally) Summary(g entry.Guard) string {
	verb, noun := "stopped", "call"
	switch {
	case g.Rule == guard.Stop:
		verb, noun = "held back", "turn"
	case g.Action == entry.Ask:
		verb = "asked about"
	case g.Action == entry.Remind:
		verb = "been shown with"
	}
	if t.Calls == 0 {
		return "would have " + verb + " no " + noun
	}
	return "would have " + verb + " " + plain.Count(t.Calls, noun) + " in " + plain.Count(t.Sessions, "session")
}
