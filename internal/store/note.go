package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// Send leaves a note for an agent.
func (s *Store) Send(agent, text string) error {
	from := "the user"
	if s.Project.By == entry.Agent {
		from = cmp.Or(s.Project.Name(), "an unnamed agent")
	} else if s.Project.Agent != "" {
		from = s.Project.Name()
	}
	name := fmt.Sprintf("%020d-%x", time.Now().UnixNano(), rand.Uint32())
	if err := s.Project.Journal.Note(agent, name).Set(journal.Note{Time: time.Now(), From: from, Text: text}); err != nil {
		return journal.Unwritable("cannot keep the note", err)
	}
	return nil
}

// An Inbox is an agent's notes, locked so that of two sessions only one
// delivers them.
type Inbox struct {
	Notes  []inject.Note
	logs   []journal.Log[journal.Note]
	unlock func()
}

// OpenInbox returns the notes that wait for the project's agent.
func (s *Store) OpenInbox() *Inbox {
	inbox := &Inbox{unlock: func() {}}
	if s.Project.Scope() == "" {
		return inbox
	}
	logs := s.Project.Journal.Notes(s.Project.Scope())
	if len(logs) == 0 {
		return inbox
	}
	unlock, err := disk.Lock(filepath.Dir(logs[0].Path), s.Wait/2)
	if err != nil {
		return inbox
	}
	inbox.unlock = unlock
	for _, log := range logs {
		if note, found := log.Last(); found {
			inbox.Notes = append(inbox.Notes, inject.Note{From: note.From, Sent: note.Time.Local(), Text: note.Text})
			inbox.logs = append(inbox.logs, log)
		}
	}
	return inbox
}

// Close removes the notes that were delivered, and leaves the others waiting.
func (i *Inbox) Close(delivered []int) {
	for _, n := range delivered {
		i.logs[n].Remove()
	}
	i.unlock()
}
