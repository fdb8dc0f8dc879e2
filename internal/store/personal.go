package store

import (
	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/internal/view"
	"heed/pkg/memory/entry"
)

// InPersonal does some work in the store of the user's personal memory.
func (s *Store) InPersonal(work func(personal *Store) error) error {
	p, err := s.Project.Personal()
	if err != nil {
		return err
	}
	defer p.Close()
	personal := &Store{Project: p, Memory: p.Memory, View: view.Of(p), Wait: s.Wait, Sync: s.Sync, outer: s}
	err = work(personal)
	personal.View.Refresh()
	s.View.Refresh()
	s.Project.Faults = append(s.Project.Faults, p.Faults...)
	s.Notices = append(s.Notices, personal.Notices...)
	return err
}

// notePersonal records that the session has saved an entry in the personal
// store. The person hears of a correction that their agent saved.
func (s *Store) notePersonal(personal *Store, e entry.Entry) {
	e.Path = personal.Memory.Abs()
	saved := []session.Entry{session.EntryOf(&e)}
	record := session.Record{Shown: saved}
	if s.Project.By == entry.Agent && e.Comment.Get(entry.By) == entry.Agent && e.Kind == entry.Correction {
		record.Corrected = saved
	}
	s.note(record)
}

// IsPersonal reports whether an entry that [Store.FindOutside] found is the personal memory's.
func (s *Store) IsPersonal(found *Found) bool {
	_, within := disk.Within(s.Project.PersonalDir(), found.Path)
	return within
}

// FindOutside is [Store.Find] for an entry of the personal memory or of the
// client's own notes. It cannot be changed through this store.
func (s *Store) FindOutside(id string) (*Found, error) {
	found, err := s.findIn(s.View.SearchIndex(s.Project.Scope()), id, func(f *index.File) bool { return f.Outside() })
	if err == nil && found.Waiting != nil {
		return nil, problem.New("", "no entry has the id %s", id)
	}
	return found, err
}
