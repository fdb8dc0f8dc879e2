package engine

import (
	"slices"
	"strings"
	"unicode/utf8"

	"heed/internal/effect"
	"heed/internal/plain"
	"heed/internal/session"
	"heed/pkg/event"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// checkWrites denies an agent's own write that would harm the memory.
func (s *step) checkWrites() {
	for _, change := range s.event.Call.Files {
		f := s.in.Memory.FileAt(s.subject.Abs(change.Path))
		if f == nil || f.Archived || s.out.Reply.Deny != "" {
			continue
		}
		if before, err := f.Text(); err == nil {
			s.out.Reply.Deny = s.checkWrite(f, before, change.Apply(before))
		}
	}
}

// checkWrite returns why a write is denied, or nothing.
func (s *step) checkWrite(f *memory.File, before, after string) string {
	size, limit := utf8.RuneCountInString(after), s.in.Config.CoreLimit
	if f.Role == entry.Core && limit > 0 && size > limit && size >= utf8.RuneCountInString(before) {
		return overLimit(f, "would have", size, limit) + " Then write it again."
	}
	if f.Role != entry.Knowledge || f.Exists() || !memory.Sees(s.in.Memory.Scope(), f.Scope) {
		return ""
	}
	first := s.in.Memory.Topics(f.Scope).Find(f.Name(), f.Parse(after).Topic.Name)
	if first == nil || !s.hold(first.Path) {
		return ""
	}
	return "Paused once: " + plain.Line(first.Path) + " is on this topic already. Update that file, so that there " +
		"is one. If this is another topic, the call may be retried and will go through."
}

// followWrites follows up on what the agent's own tools wrote to the memory.
func (s *step) followWrites() {
	call := s.subject.Call
	if strings.Contains(call.Command, ".md") {
		for _, c := range s.subject.Script() {
			for _, output := range c.Outputs {
				if f := s.in.Memory.FileAt(s.subject.Abs(output)); f != nil {
					s.do(effect.IndexTopic{File: f})
				}
			}
		}
	}
	for _, change := range call.Files {
		if f := s.in.Memory.FileAt(s.subject.Abs(change.Path)); f != nil && call.Succeeded() {
			s.followWrite(f, change)
		}
	}
}

func (s *step) followWrite(f *memory.File, change event.FileChange) {
	write, known := effect.FollowWrite{File: f, Created: change.Created}, change.Created
	if change.Original != nil {
		write.Before, known = change.Original()
	}
	write.After = change.Apply(write.Before)
	if !known {
		write.After, _ = f.Text()
		write.Before = change.Reverse(write.After)
	}
	s.do(write)
	had := map[entry.ID]*entry.Entry{}
	for _, e := range f.Parse(write.Before).Entries {
		had[e.ID] = &e
	}
	for _, e := range f.Parse(write.After).Entries {
		old, guards := had[e.ID], e.Guards
		if old != nil {
			guards = slices.DeleteFunc(slices.Clone(guards), old.HasGuard)
		}
		if !e.Archived && (e.Kind == entry.Correction && old == nil || len(guards) > 0) {
			s.out.Record.Corrected = append(s.out.Record.Corrected, session.Correcting(&e, guards))
			s.out.Record.Shown = append(s.out.Record.Shown, session.EntryOf(&e))
		}
	}
}
