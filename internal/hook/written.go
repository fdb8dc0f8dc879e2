package hook

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// memoryFile returns the markdown file of the memory at a path, or nil.
func (h *handler) memoryFile(abs string) *memory.File {
	if !strings.EqualFold(path.Ext(abs), ".md") {
		return nil
	}
	if rel, ok := h.Memory.Holds(abs); ok {
		return h.Memory.File(rel)
	}
	return nil
}

// writtenFile returns the memory file that a Write or Edit is for, or nil.
func (h *handler) writtenFile(subject *guard.Subject) *memory.File {
	if subject.Call.Kind != event.Change {
		return nil
	}
	return h.memoryFile(subject.Abs(pathOf(subject.Call)))
}

// checkWrite returns why the agent's own write to the memory is denied, or nothing.
func (h *handler) checkWrite(subject *guard.Subject) string {
	f := h.writtenFile(subject)
	if f == nil || f.Archived {
		return ""
	}
	before, err := f.Text()
	if err != nil {
		return ""
	}
	after := subject.Call.Files[0].Apply(before)
	if size, limit := utf8.RuneCountInString(after), h.Config.CoreLimit; f.Role == entry.Core && limit > 0 && size > limit && size >= utf8.RuneCountInString(before) {
		return overLimit(f, "would have", size, limit) + " Then write it again."
	}
	if f.Role != entry.Knowledge || f.Exists() || !memory.Sees(h.Scope(), f.Scope) {
		return ""
	}
	first := h.Topics(f.Scope).Find(f.Name(), f.Parse(after).Topic.Name)
	if first == nil {
		return ""
	}
	if held, _ := h.hold(first.Path); !held {
		return ""
	}
	return "Paused once: " + plain.Line(first.Path) + " is on this topic already. Update that file, so that there is one. " +
		"If this is another topic, the call may be retried and will go through."
}

func overLimit(f *memory.File, has string, size, limit int) string {
	return fmt.Sprintf("%s %s %s characters, over its limit of %s. Cut at least %s: merge or drop what matters least.",
		plain.Line(f.Path), has, plain.Number(size), plain.Number(limit), plain.Count(size-limit, "character"))
}

// afterWrite follows up on what the agent's own tools wrote to the memory.
func (h *handler) afterWrite(subject *guard.Subject) {
	call := subject.Call
	if call.Kind == event.Shell && strings.Contains(call.Command, ".md") {
		for _, c := range subject.Commands() {
			for _, output := range c.Outputs {
				if f := h.memoryFile(subject.Abs(output)); f != nil {
					h.Fault(h.IndexTopics(f))
				}
			}
		}
	}
	f := h.writtenFile(subject)
	if f == nil || !call.Succeeded() {
		return
	}
	before, known := call.Files[0].Original()
	after := call.Files[0].Apply(before)
	if !known {
		after, _ = f.Text()
		before = call.Files[0].Reverse(after)
	}
	h.Record(f, call.Files[0].Created, before, after)
	if f.Role == entry.Core {
		h.SaveVersion(f, after, true)
	}
	if h.Memory.IsLive(f) {
		h.KeepLog(f)
	}
	old, had := f.Parse(before), map[entry.ID]bool{}
	for i := range old.Entries {
		had[old.Entries[i].ID] = true
	}
	for _, e := range f.Parse(after).Entries {
		if e.Kind == entry.Correction && !e.Archived && !had[e.ID] {
			_ = h.Log.Add(journal.Corrected, h.Context, e.ID.String(), inject.Title(&e)) // the journal failing is reported at the start
			h.MarkSeen(&e, store.ByWriting)
		}
	}
	h.tellCorrected()
	changes := h.Changes
	if h.Fault(h.FollowTopic(f, old.Topic.Description)); h.Changes > changes {
		h.reply.Context = inject.Fenced("The index has its line for this file now.\n")
	}
}
