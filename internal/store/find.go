package store

import (
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Found is an entry with every file that holds it. A decision that has been
// published is in two.
type Found struct {
	*entry.Entry
	Files []*memory.File
	// Waiting is set for an entry that is only in the journal.
	Waiting *Waiting
}

// Carried reports whether the entry is only in another branch's files.
func (f *Found) Carried() bool { return len(f.Files) > 0 && f.Files[0].Carried }

// Find returns the entry whose id is, or begins with, id. One that is in force
// is preferred to its archived copy.
func (s *Store) Find(id string) (*Found, error) {
	return s.findIn(s.View.IndexOf(s.Project.Reach()), id, func(f *index.File) bool { return !f.Outside() })
}

func (s *Store) findIn(x *index.Index, id string, among func(*index.File) bool) (*Found, error) {
	hint := "`" + s.Project.Program + " search WORDS` shows ids; an entry that was edited has a new one"
	id = strings.ToLower(strings.TrimSpace(id))
	low, ok := entry.ParseID((id + "000000000000")[:12])
	if !ok || len(id) < 4 || len(id) > 12 {
		return nil, problem.New(hint, "%q is not an id", memory.SafeLine(id))
	}
	high := low + 1<<(4*(12-len(id)))
	var matches []index.EntryMeta
	for i := range x.Files {
		if !among(&x.Files[i]) {
			continue
		}
		x.Scan(&x.Files[i], func(f *index.EntryMeta) {
			if low <= f.ID && f.ID < high {
				matches = append(matches, *f)
			}
		})
	}
	if slices.ContainsFunc(matches, func(f index.EntryMeta) bool { return f.ID != matches[0].ID }) {
		return nil, problem.New("give more of it", "several ids begin with %s", id)
	}
	if slices.ContainsFunc(matches, func(f index.EntryMeta) bool { return !f.Archived }) {
		matches = slices.DeleteFunc(matches, func(f index.EntryMeta) bool { return f.Archived })
	}
	if len(matches) > 0 {
		found := &Found{Entry: x.Entry(matches[0].Number)}
		for _, f := range matches {
			found.Files = append(found.Files, x.FileOf(f.Number).File)
		}
		found.Files = slices.Compact(found.Files)
		return found, nil
	}
	for _, w := range s.AllWaiting() {
		if low <= w.ID && w.ID < high && s.Project.By == entry.User {
			return &Found{Entry: &w.Entry, Waiting: w}, nil
		}
	}
	return nil, problem.New(hint, "no entry has the id %s", id)
}

// An entryEdit returns the new text of the file that holds an entry.
type entryEdit func(doc *memory.Document, e *entry.Entry) (string, error)

// editEntry changes one entry of a file, which is found again under the lock.
func (s *Store) editEntry(f *memory.File, id entry.ID, edit entryEdit) error {
	return s.Change(f, "", func(text string) (string, error) {
		doc := f.Parse(text)
		for i := range doc.Entries {
			if e := &doc.Entries[i]; e.ID == id && !e.Archived {
				return edit(doc, e)
			}
		}
		return "", problem.At(f.Path, 0, "look for it again",
			"the entry "+id.String()+" has just been changed or removed")
	})
}
