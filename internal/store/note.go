package store

import (
	"cmp"
	"path/filepath"
	"time"

	"heed/internal/notes"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// Notes returns the box of the notes for this memory's agents.
func (s *Store) Notes() notes.Box {
	box := notes.Box{Memory: s.Memory}
	if dir := s.Project.Journal.Dir; dir != "" {
		box.Dir = filepath.Join(dir, "inbox")
	}
	return box
}

// Send leaves a note for an agent.
func (s *Store) Send(agent, text string) error {
	from := "the user"
	if s.Project.By == entry.Agent {
		from = cmp.Or(s.Project.Name(), "an unnamed agent")
	} else if s.Project.Agent != "" {
		from = s.Project.Name()
	}
	return s.Notes().Add(agent, notes.Note{From: from, Sent: time.Now(), Text: text})
}

// An Inbox is an agent's notes, locked so that of two sessions only one
// delivers them.
type Inbox struct {
	Notes   []inject.Note
	waiting []notes.Note
	done    func(delivered []notes.Note)
}

// OpenInbox returns the notes that wait for the project's agent.
func (s *Store) OpenInbox() *Inbox {
	inbox := &Inbox{done: func([]notes.Note) {}}
	if s.Project.Scope() == "" {
		return inbox
	}
	inbox.waiting, inbox.done = s.Notes().Take(s.Project.Scope(), s.Wait/2)
	for _, n := range inbox.waiting {
		inbox.Notes = append(inbox.Notes, inject.Note{From: n.From, Sent: n.Sent.Local(), Text: n.Text})
	}
	return inbox
}

// Close removes the notes with the given numbers, and leaves the others waiting.
func (i *Inbox) Close(numbers []int) {
	var delivered []notes.Note
	for _, n := range numbers {
		delivered = append(delivered, i.waiting[n])
	}
	i.done(delivered)
}
