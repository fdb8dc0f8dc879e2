package store

import (
	"unicode/utf8"

	"heed/internal/disk"
	"heed/internal/header"
	"heed/internal/secret"
	"heed/internal/session"
	"heed/pkg/memory"
)

// saveVersion keeps the core file's text as the session now knows it. own says
// that the session's agent made it so.
func (s *Store) saveVersion(f *memory.File, text string, own bool) {
	key := disk.Key(text)
	if path := s.Project.Journal.Version(key); path != "" {
		_ = disk.Replace(path, secret.Mask(text), true) // the session's log has the change too
	}
	version := &session.CoreVersion{Path: f.Path, Key: key, Own: own, Sessions: header.Sessions(text)}
	s.note(session.Record{Core: version})
}

// noteCore keeps the core file as the session finds it. After the start, a
// change that no tool call explains is recorded, so that it can be undone.
func (s *Store) noteCore(atStart bool) {
	f := s.View.Core()
	if f == nil {
		return
	}
	text, err := f.Text()
	if err != nil {
		return
	}
	if atStart {
		s.saveVersion(f, text, false)
		return
	}
	if last := s.Project.Log.State().Core.Last; last.Path == f.Path && last.Key != disk.Key(text) {
		before, err := disk.Read(s.Project.Journal.Version(last.Key), memory.MaxFileSize)
		// A change to the header alone is another session counting itself.
		if now := s.Project.Now; err == nil && header.Set(before, 0, now) != header.Set(secret.Mask(text), 0, now) {
			s.wrote(write{file: f, before: before, after: text})
			s.saveVersion(f, text, true)
		}
	}
}

// stampCore brings "Last updated" and the session count up to date, where the
// core file's header has them. The count rises once a session, whoever raises it.
func (s *Store) stampCore() error {
	f, core, limit := s.View.Core(), s.Project.Log.State().Core, s.Project.Config.CoreLimit
	if core.Counted && !core.Last.Own {
		return nil
	}
	var stamped string
	err := s.Change(f, "", func(text string) (string, error) {
		count := header.Sessions(text)
		if core.Rewritten {
			count = max(count, core.First.Sessions+1)
		} else if !core.Counted {
			count++
		}
		stamped = header.Set(text, count, s.Project.Now)
		if utf8.RuneCountInString(stamped) > max(limit, utf8.RuneCountInString(text)) {
			stamped = text
		}
		return stamped, nil
	})
	if err == nil {
		s.saveVersion(f, stamped, false)
		s.note(session.Record{Counted: true})
	}
	return err
}
