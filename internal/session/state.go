package session

import (
	"slices"
	"time"

	"heed/pkg/memory/entry"
)

// A State is what a session's records come to. Its size does not grow with the
// session's length, so a late event costs what an early one does.
type State struct {
	// Agent is whose session it is. Started is its latest start.
	Agent   string
	Started time.Time
	// Contexts are by subagent.
	Contexts map[string]*Context
	// Sought has the terms of the last few prompts, oldest first.
	Sought [][]string
	// Tasks wait for their subagents to start. Spawned counts, by type, those that have.
	Tasks   []Task
	Spawned map[string]int
	Claims  []Claim
	// Fired are the corrections whose guards have fired.
	Fired []entry.ID
	Told  []string
	// Unannounced are the agent's corrections that the person has not heard of.
	Unannounced []Entry
	// Worked is set once the session has done anything. Unlogged is what the daily log lacks.
	Worked   bool
	Unlogged Work
	Talk     Talk
	Core     Core
	Dialogue Dialogue
}

// A Context is what one conversation, the main one or a subagent's, holds of the memory.
type Context struct {
	// Informed is empty if it has not been briefed.
	Informed string
	// Watched are the entries that it must hear the end of. Whole and Short are
	// the others, by the form in which it has them.
	Watched      []Entry
	Whole, Short []entry.ID
	Holds        []Hold
	Guards       Guards
}

// Work is what a session has done.
type Work struct {
	Any     bool
	Asked   []string
	Decided []Decision
	Edited  []string
}

// Core is what a session knows of the core file.
type Core struct {
	// First and Last have no path until the session has seen the file.
	First, Last CoreVersion
	Rewritten   bool
	Counted     bool
	// Asked are the reasons for which the agent has been asked to rewrite it.
	Asked []string
}

const (
	promptsKept = 5
	claimsKept  = 32
	// seenKept recalls are far more than a context holds before it is compacted.
	seenKept = 300
)

// Context returns that of a subagent, or the main one for no id.
func (s *State) Context(subagent string) *Context {
	if c := s.Contexts[subagent]; c != nil {
		return c
	}
	return &Context{}
}

// Seen returns the entries in the context: true if whole, false if shortened.
func (c *Context) Seen() map[entry.ID]bool {
	seen := make(map[entry.ID]bool, len(c.Watched)+len(c.Whole)+len(c.Short))
	for _, id := range c.Short {
		seen[id] = false
	}
	for _, id := range c.Whole {
		seen[id] = true
	}
	for _, e := range c.Watched {
		seen[e.ID] = seen[e.ID] || !e.Short
	}
	return seen
}

// Apply brings the state up to date with its next record.
func (s *State) Apply(r *Record) {
	if r.Started != nil {
		s.Agent, s.Started = r.Started.Agent, r.Time
	}
	if r.Sought != nil {
		s.Sought = last(append(s.Sought, r.Sought), promptsKept)
	}
	s.Claims = last(append(s.Claims, r.Claims...), claimsKept)
	if r.Dialogue != nil {
		s.Dialogue = *r.Dialogue
	}
	s.Told = append(s.Told, r.Told...)
	for _, e := range r.Stopped {
		s.Fired = add(s.Fired, e.ID)
	}
	s.Unannounced = append(s.Unannounced, r.Corrected...)
	if r.Announced {
		s.Unannounced = nil
	}
	s.Worked = s.Worked || r.Worked
	s.applyToContext(r)
	s.applyToTasks(r)
	s.Unlogged.apply(r)
	s.Talk.apply(r)
	s.Core.apply(r)
}

func (s *State) applyToContext(r *Record) {
	c := s.Context(r.Subagent)
	if r.Emptied {
		c = &Context{}
	}
	if r.Informed != "" {
		c.Informed = r.Informed
	}
	c.Watched = slices.DeleteFunc(c.Watched, func(e Entry) bool { return slices.Contains(r.Withdrawn, e.ID) })
	for _, e := range slices.Concat(r.Shown, r.Stopped) {
		c.see(e)
	}
	for i := range c.Holds {
		c.Holds[i].Released = c.Holds[i].Released || r.Released
	}
	c.Holds = append(c.Holds, r.Held...)
	c.Guards.apply(r.Guarded)
	if s.Contexts == nil {
		s.Contexts = map[string]*Context{}
	}
	s.Contexts[r.Subagent] = c
}

func (c *Context) see(e Entry) {
	at := slices.IndexFunc(c.Watched, func(other Entry) bool { return other.ID == e.ID })
	switch {
	case at >= 0:
		c.Watched[at].Short = c.Watched[at].Short && e.Short
	case e.Watched:
		c.Watched = append(c.Watched, e)
	case e.Short:
		c.Short = last(add(c.Short, e.ID), seenKept)
	default:
		c.Whole = last(add(c.Whole, e.ID), seenKept)
	}
}

func (s *State) applyToTasks(r *Record) {
	if r.Released { // a call that was refused starts nothing
		s.Tasks = slices.DeleteFunc(s.Tasks, func(t Task) bool { return t.Parent == r.Subagent })
	}
	sameCall := func(t Task) bool { return t.Call != "" && t.Call == r.Task.Call }
	if r.Task != nil && !slices.ContainsFunc(s.Tasks, sameCall) {
		s.Tasks = append(s.Tasks, *r.Task)
	}
	if r.Spawned != "" {
		if s.Spawned == nil {
			s.Spawned = map[string]int{}
		}
		s.Spawned[r.Spawned]++
	}
	for agentType, started := range s.Spawned {
		if started >= len(s.Waiting(agentType)) {
			s.Tasks = slices.DeleteFunc(s.Tasks, func(t Task) bool { return t.AgentType == agentType })
			delete(s.Spawned, agentType)
		}
	}
}

// Waiting returns the tasks for subagents of a type.
func (s *State) Waiting(agentType string) []Task {
	return slices.DeleteFunc(slices.Clone(s.Tasks), func(t Task) bool { return t.AgentType != agentType })
}

func (w *Work) apply(r *Record) {
	if r.Logged {
		*w = Work{}
	}
	if r.Asked != "" {
		w.Asked = last(append(w.Asked, r.Asked), 2)
	}
	if r.Decided != nil {
		w.Decided = append(w.Decided, *r.Decided)
	}
	for _, file := range r.Edited {
		w.Edited = add(w.Edited, file)
	}
	w.Any = w.Any || r.Worked || r.Decided != nil
}

func (c *Core) apply(r *Record) {
	if r.Core != nil {
		if c.First.Path == "" {
			c.First = *r.Core
		}
		c.Last, c.Rewritten = *r.Core, r.Core.Own || c.Rewritten && c.Last.Path == r.Core.Path
	}
	if r.Rewrite != "" {
		c.Asked = append(c.Asked, r.Rewrite)
	}
	c.Counted = c.Counted || r.Counted
}

func add[T comparable](set []T, item T) []T {
	if slices.Contains(set, item) {
		return set
	}
	return append(set, item)
}

func last[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
