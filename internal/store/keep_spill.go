package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"heed/internal/disk"
	"heed/internal/session"
	"heed/pkg/memory"
)

// unwritable reports whether an error is a sandbox's refusal.
func unwritable(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// spillDir is named after the session, so that no cloned repository can supply one.
func (s *Store) spillDir() string {
	return filepath.Join(s.Memory.Abs(), ".heed-"+disk.Key(s.Project.Session))
}

// AllowSpill lets an agent's command, whose sandbox may open only the memory
// folder, leave there what the journal cannot take.
func (s *Store) AllowSpill() {
	if p := s.Project; p.Session != "" {
		p.Journal.Spill = s.spillDir()
		p.Log = session.Open(p.Journal, p.Session)
	}
}

// takeSpill adds what the session's commands have spilled to the journal.
func (s *Store) takeSpill() {
	dir, j := s.spillDir(), s.Project.Journal
	if _, err := os.Lstat(dir); err != nil || s.Project.Session == "" || j.Spill != "" {
		return
	}
	err := filepath.WalkDir(dir, func(path string, item fs.DirEntry, err error) error {
		if err != nil || !item.Type().IsRegular() || !strings.HasSuffix(path, ".jsonl") {
			return err
		}
		// Of two events at once, only the one that renames a file takes it.
		if os.Rename(path, path+".taken") != nil {
			return nil
		}
		text, err := disk.Read(path+".taken", memory.MaxFileSize)
		if err == nil {
			err = disk.Append(j.Path(strings.TrimPrefix(path, dir)), text)
		}
		if err != nil {
			return errors.Join(err, os.Rename(path+".taken", path))
		}
		return nil
	})
	if err == nil {
		_ = os.RemoveAll(dir) // an empty one is harmless
	}
}
