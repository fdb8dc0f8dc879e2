package store

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"heed/internal/effect"
	"heed/internal/journal"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Apply carries out an effect, and returns what the agent must be told of it, if anything.
func (s *Store) Apply(e effect.Effect) (forAgent string, err error) {
	p := s.Project
	switch e := e.(type) {
	case effect.Settle:
		forAgent = s.settleAt(e)
	case effect.TakeSpill:
		s.takeSpill()
	case effect.LogDecisions:
		err = s.logDecisions(e)
	case effect.Remember:
		err = s.remember(e)
	case effect.FollowWrite:
		forAgent, err = s.followWrite(e)
	case effect.IndexTopic:
		err = s.IndexTopics(e.File)
	case effect.LogTurn:
		err = s.LogTurn(e.Ending)
	case effect.LeaveOff:
		s.leaveOff()
	case effect.LogAbandoned:
		s.LogAbandoned()
	case effect.NoteCore:
		s.noteCore(e.AtStart)
	case effect.StampCore:
		err = s.stampCore()
	case effect.LogGuard:
		s.logGuard(e)
	case effect.AddMarks:
		err = s.addMarks(e.Marks)
	case effect.LogEdits:
		_ = p.Journal.Edits(p.Session).Append(e.Paths...) // no guard depends on them yet
	case effect.Allow:
		err = s.Allow(e.ID, p.Session)
	case effect.Clean:
		s.clean()
	// A journal that cannot be written is reported when a session starts.
	case effect.CountFiring:
		_ = p.Journal.Firings().Append(journal.Firing{Time: p.Now, ID: e.ID, Agent: p.Scope()})
	case effect.CountUse:
		_ = p.Journal.Usage(p.Now).Append(e.Use)
	case effect.KeepSnapshot:
		_ = p.Journal.Snapshot(e.Key).Append(e.IDs)
	default:
		panic(fmt.Sprintf("the store has no case for the effect %T", e))
	}
	return forAgent, err
}

// An Addition is text that an effect would add to a file.
type Addition struct{ Path, Text string }

// Preview returns the entries that an effect would add, and changes nothing.
func (s *Store) Preview(e effect.Effect) (additions []Addition) {
	add := func(f *memory.File, e *entry.Entry) {
		addition := Addition{f.Path, strings.TrimSpace(e.Markdown())}
		if s.Project.UnknownAgent() != "" {
			addition.Path = "the journal, to wait"
		}
		additions = append(additions, addition)
	}
	switch e := e.(type) {
	case effect.LogDecisions:
		for _, d := range s.decisionsOf(e) {
			add(s.Memory.Live(d.Scope, memory.DecisionLog), d)
		}
	case effect.Remember:
		add(s.rememberedIn(e), s.personsCorrection(e.Text))
	case effect.LogTurn:
		if line := s.account(e.Ending); line != "" {
			add(s.Memory.Live(s.Project.Scope(), s.Project.Today.String()+".md"), s.NewEntry(entry.Daily, line))
		}
	}
	return additions
}

func (s *Store) decisionsOf(log effect.LogDecisions) (entries []*entry.Entry) {
	for _, d := range log.Decisions {
		e := s.NewDecision(d.Text, d.Commit, cmp.Or(d.Branch, s.Project.Branch()))
		if d.Repeatable {
			e.Comment = e.Comment.With(entry.Call, log.Call)
		}
		entries = append(entries, e)
	}
	return entries
}

// logDecisions appends decisions. What cannot be written now waits in the journal.
func (s *Store) logDecisions(log effect.LogDecisions) (failed error) {
	s.Flush()
	for _, e := range s.decisionsOf(log) {
		if s.Project.UnknownAgent() != "" || failed != nil { // one wait for a lock is enough
			failed = errors.Join(s.SetAside(e), failed)
		} else if _, err := s.Decide(s.Memory.Live(e.Scope, memory.DecisionLog), e); err != nil {
			failed = s.keepWaiting(e, err)
		}
	}
	return failed
}

// keepWaiting sets aside an entry whose write failed, and returns the fault.
func (s *Store) keepWaiting(e *entry.Entry, cause error) error {
	if s.SetAside(e) != nil {
		return fmt.Errorf("%w; the journal cannot keep the %s either, so here it is: %s", cause, e.Kind, e.Text)
	}
	return problem.New(problem.Hint(cause), "%w; the %s waits in the journal, and goes in when it can", cause, e.Kind)
}

// followWrite keeps the books on a write that the agent's own tool has made.
func (s *Store) followWrite(w effect.FollowWrite) (forAgent string, err error) {
	s.wrote(write{file: w.File, before: w.Before, after: w.After, created: w.Created, byTool: true})
	if w.File.Role == entry.Core {
		s.saveVersion(w.File, w.After, true)
	}
	if s.Memory.IsLive(w.File) {
		s.keepLog(w.File)
	}
	changes := s.Changes
	err = s.FollowTopic(w.File, w.File.Parse(w.Before).Topic.Description)
	if s.Changes > changes {
		forAgent = "The index has its line for this file now.\n"
	}
	return forAgent, err
}

// clean does so once a day.
func (s *Store) clean() {
	p := s.Project
	mark := p.Journal.Mark("cleaned")
	if p.Now.Sub(mark.Written()) > 24*time.Hour && mark.Set(journal.Mark{Time: p.Now}) == nil {
		p.Journal.Clean(p.Now)
		p.Cache.Clean(p.Now)
	}
}
