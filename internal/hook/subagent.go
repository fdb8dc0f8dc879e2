package hook

import (
	"slices"

	"heed/internal/journal"
	"heed/internal/search"
	"heed/pkg/event"
)

// noteTask keeps the words of a subagent's task, which only this event carries.
func (h *handler) noteTask() {
	agentType, task := h.event.Call.Name, h.event.Call.Text
	if h.event.Call.Kind != event.Subagent {
		return
	}
	made := search.NewQuery(words(task), 0).Terms()
	made = slices.Sorted(slices.Values(made[:min(len(made), 48)]))
	_ = h.Log.Add(journal.Task, h.Context, append([]string{agentType, h.event.Call.ID}, made...)...) // it is briefed without, then
}

// task returns the terms of the starting subagent's task. The events share no
// id, so it is known only if one task of its type is waiting.
func (h *handler) task() []string {
	var waiting []journal.Record
	spawned := 0
	for _, r := range h.Log.Records() {
		switch {
		case r.Kind == journal.Task && r.Field(1) == h.event.AgentType:
			if !slices.ContainsFunc(waiting, func(w journal.Record) bool { return r.Field(2) != "" && w.Field(2) == r.Field(2) }) {
				waiting = append(waiting, r)
			}
		case r.Kind == journal.Spawned && r.Field(1) == h.event.AgentType:
			if spawned++; spawned >= len(waiting) {
				waiting, spawned = nil, 0
			}
		case r.Kind == journal.Released: // a call that was refused starts nothing
			if waiting = slices.DeleteFunc(waiting, func(w journal.Record) bool { return w.Field(0) == r.Field(0) }); len(waiting) == 0 {
				spawned = 0
			}
		}
	}
	if len(waiting) != 1 {
		return nil
	}
	return waiting[0].Fields()[3:]
}

func (h *handler) subagent() {
	if c := h.context(); c.informed.Kind != "" && h.Context != "" { // it is being continued, and has its briefing
		_ = h.Log.Append(h.update(c, h.recall(c, h.Config.Budget.For(h.event.AgentType)), journal.Recalled)...)
		return
	}
	task := h.task()
	records := []journal.Record{journal.NewRecord(journal.Spawned, h.Context, h.event.AgentType)}
	if tokens := h.Config.Budget.For(h.event.AgentType); tokens > 0 {
		b := h.Briefing("")
		b.Budget, b.Subagent, b.Place, b.Task = tokens, true, "", &search.Query{}
		b.Task.AddTerms(task, 1)
		if h.event.AgentType == "Explore" || h.event.AgentType == "Plan" {
			b.Loaded = nil // the client gives these no CLAUDE.md
		}
		// One with a folder is an agent in its own right, with decisions and notes.
		if agent, known := h.Memory.Agent(h.event.AgentType); known && agent == h.Scope() {
			h.inbox = h.OpenInbox()
			b.Notes, b.Subagent = h.inbox.Notes, false
		}
		records = append(append(records, h.informed()), h.inject(h.Brief(b).Injection, journal.Briefed)...)
	}
	_ = h.Log.Append(records...) // the journal failing is reported when a session starts
}
