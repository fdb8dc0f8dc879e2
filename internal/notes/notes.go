// Package notes keeps the notes that `heed send` leaves for agents, until each
// has been delivered once.
//
// A note waits in the clone's state. A commit publishes it as a file under
// memory/.notes/, which takes it to other clones. The clone that delivers it
// deletes that file with its next commit, and a note whose file any commit has
// deleted is delivered nowhere else.
package notes

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/pkg/memory"
)

// A Note is a message for one agent.
type Note struct {
	// ID is set by the box. IDs sort by time.
	ID   string    `json:"id"`
	From string    `json:"from"`
	Sent time.Time `json:"sent"`
	Text string    `json:"text"`
	// Published says that the note has a file, so that another clone may deliver it.
	Published bool `json:"published,omitempty"`
}

// A Box is the notes of one memory.
type Box struct {
	// Dir is the clone's own folder for notes, or empty if it has none.
	Dir    string
	Memory *memory.Memory
}

const maxSize = 64 << 10

// waitingDir holds an agent's notes, and deliveredDir an empty file for each
// published one that it has had, since git may bring its file back.
func (b Box) waitingDir(agent string) string   { return filepath.Join(b.Dir, disk.Key(agent)) }
func (b Box) deliveredDir(agent string) string { return b.waitingDir(agent) + ".delivered" }

// Add leaves a note. Where only the memory can be written, it is published at once.
func (b Box) Add(agent string, n Note) error {
	n.ID = fmt.Sprintf("%s-%08x", n.Sent.UTC().Format("20060102-150405.000000"), rand.Uint32())
	if b.keep(agent, n) == nil {
		return nil
	}
	return b.writeFile(agent, n)
}

var errNoState = errors.New("there is no folder for notes")

func (b Box) keep(agent string, n Note) error {
	if b.Dir == "" {
		return errNoState
	}
	data, _ := json.Marshal(n)
	return disk.Replace(filepath.Join(b.waitingDir(agent), n.ID+".json"), string(data), false)
}

// kept returns the notes in the clone's state, by id.
func (b Box) kept(agent string) map[string]Note {
	all := map[string]Note{}
	if b.Dir == "" {
		return all
	}
	items, _ := os.ReadDir(b.waitingDir(agent))
	for _, item := range items {
		var n Note
		text, err := disk.Read(filepath.Join(b.waitingDir(agent), item.Name()), maxSize)
		if err == nil && json.Unmarshal([]byte(text), &n) == nil && n.ID+".json" == item.Name() {
			all[n.ID] = n
		}
	}
	return all
}

func (b Box) wasDelivered(agent, id string) bool {
	_, err := os.Lstat(filepath.Join(b.deliveredDir(agent), id))
	return b.Dir != "" && err == nil
}

// Waiting returns an agent's notes, oldest first.
func (b Box) Waiting(agent string) []Note {
	all := b.kept(agent)
	for _, id := range b.fileIDs(agent) {
		if b.wasDelivered(agent, id) {
			continue
		}
		if text, err := b.file(agent, id).Text(); err == nil && text != "" {
			all[id] = parse(id, text)
		}
	}
	waiting := slices.SortedFunc(maps.Values(all), func(a, b Note) int { return strings.Compare(a.ID, b.ID) })
	deleted := b.deletedInGit(agent, waiting)
	return slices.DeleteFunc(waiting, func(n Note) bool {
		if deleted[n.ID] {
			_ = b.markDelivered(agent, n) // spares asking git again
		}
		return deleted[n.ID]
	})
}

// Take is [Box.Waiting] under a lock, so that of two sessions only one delivers
// a note. done ends that, and removes the notes that were delivered.
func (b Box) Take(agent string, wait time.Duration) (waiting []Note, done func(delivered []Note)) {
	nothing := func([]Note) {}
	if len(b.kept(agent)) == 0 && len(b.fileIDs(agent)) == 0 {
		return nil, nothing
	}
	lock := b.waitingDir(agent)
	if b.Dir == "" || os.MkdirAll(lock, 0o700) != nil {
		lock = b.Memory.Plain(Folder(b.Memory)).Abs()
	}
	unlock, err := disk.Lock(lock, wait)
	if err != nil {
		return nil, nothing
	}
	return b.Waiting(agent), func(delivered []Note) {
		defer unlock()
		for _, n := range delivered {
			if b.markDelivered(agent, n) != nil {
				_ = b.removeFile(agent, n.ID)
			}
		}
	}
}

func (b Box) markDelivered(agent string, n Note) (err error) {
	if b.Dir == "" {
		return errNoState
	}
	if n.Published {
		err = disk.Append(filepath.Join(b.deliveredDir(agent), n.ID), "")
	}
	_ = os.Remove(filepath.Join(b.waitingDir(agent), n.ID+".json")) // one from another clone may have no copy
	return err
}

// Publish gives the waiting notes their files, and deletes those of the
// delivered ones, for a commit to take along.
func (b Box) Publish(wait time.Duration) error {
	for _, agent := range b.Memory.Agents() {
		if err := b.publish(agent, wait); err != nil {
			return err
		}
	}
	return nil
}

func (b Box) publish(agent string, wait time.Duration) error {
	waiting, done := b.Take(agent, wait)
	defer done(nil)
	for _, n := range waiting {
		if n.Published {
			continue
		}
		n.Published = true
		if err := b.writeFile(agent, n); err != nil {
			return err
		}
		if err := b.keep(agent, n); err != nil {
			return err
		}
	}
	for _, id := range b.fileIDs(agent) {
		if !b.wasDelivered(agent, id) {
			continue
		}
		if err := b.removeFile(agent, id); err != nil {
			return err
		}
	}
	return nil
}
