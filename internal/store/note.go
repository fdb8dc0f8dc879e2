package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/problem"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// Send leaves a note for an agent.
func (s *Store) Send(agent, text string) error {
	from := "the user"
	if s.By == entry.Agent {
		from = cmp.Or(s.Name(), "an unnamed agent")
	} else if s.Agent != "" {
		from = s.Name()
	}
	name := fmt.Sprintf("%020d-%x", time.Now().UnixNano(), rand.Uint32())
	if err := s.Journal.Note(agent, name).Set(journal.NewRecord("note", from, text)); err != nil {
		return problem.New("set XDG_STATE_HOME to a folder that can be written", "cannot keep the note: %w", err)
	}
	return nil
}

// An Inbox is an agent's notes, locked so that of two sessions only one
// delivers them.
type Inbox struct {
	Notes  []inject.Note
	logs   []journal.Log
	unlock func()
}

// OpenInbox returns the notes that wait for the workspace's agent.
func (s *Store) OpenInbox() *Inbox {
	inbox := &Inbox{unlock: func() {}}
	if s.Scope() == "" {
		return inbox
	}
	logs := s.Journal.Notes(s.Scope())
	if len(logs) == 0 {
		return inbox
	}
	unlock, err := disk.Lock(filepath.Dir(logs[0].Path()), s.Wait/2)
	if err != nil {
		return inbox
	}
	inbox.unlock = unlock
	for _, log := range logs {
		if r := log.Last(); r.Kind != "" {
			inbox.Notes, inbox.logs = append(inbox.Notes, inject.Note{From: r.Field(0), Sent: r.Time, Text: r.Field(1)}), append(inbox.logs, log)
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
