// Package journal keeps what heed knows of a memory besides its files: what it
// showed and wrote, and what waits for someone. All worktrees of a clone share
// one journal, which is private to the user. Whatever goes in has been masked.
package journal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/problem"
)

// A Journal is the folder of one memory's logs.
type Journal struct {
	// Dir is empty if there is no folder for it.
	Dir string
	// Spill, if set, is a folder that takes the records which a sandbox keeps out of Dir.
	Spill string
}

const extension = ".jsonl"

// Path returns where a file of the journal is, or nothing if there is no journal.
func (j Journal) Path(parts ...string) string {
	if j.Dir == "" {
		return ""
	}
	return filepath.Join(j.Dir, filepath.Join(parts...))
}

// At returns a log of the journal, by its folders and its name.
func At[R any](j Journal, parts ...string) Log[R] {
	if j.Dir == "" {
		return Log[R]{}
	}
	log := Log[R]{Path: j.Path(parts...) + extension}
	if j.Spill != "" {
		log.Spill, log.name = j.Spill, filepath.Join(parts...)+extension
	}
	return log
}

// In returns the logs in a folder of the journal, in order of name.
func In[R any](j Journal, folders ...string) (logs []Log[R]) {
	for _, path := range j.List(folders...) {
		if strings.HasSuffix(path, extension) {
			logs = append(logs, Log[R]{Path: path})
		}
	}
	return logs
}

// List returns the paths of the files in a folder of the journal, in order of name.
func (j Journal) List(folders ...string) []string {
	dir, err := disk.Open(j.Path(folders...), os.O_RDONLY)
	if err != nil {
		return nil
	}
	defer dir.Close()
	paths, _ := dir.Readdirnames(0)
	slices.Sort(paths)
	for i, name := range paths {
		paths[i] = filepath.Join(dir.Name(), name)
	}
	return paths
}

// Version returns the file that keeps one earlier text of a core file.
func (j Journal) Version(key string) string { return j.Path("versions", disk.Key(key)+".md") }

// How long things are kept. Claude Code keeps a session for 30 days.
const (
	sessionAge = 30 * 24 * time.Hour
	usageAge   = 13 * sessionAge
)

// Clean removes old sessions and what only they needed.
func (j Journal) Clean(now time.Time) {
	for folder, age := range map[string]time.Duration{
		"sessions": sessionAge, "snapshots": sessionAge, "unlogged": sessionAge,
		"leftoff": sessionAge, "versions": 3 * sessionAge, "usage": usageAge,
		"guards": usageAge, "owed": sessionAge, "allowed": sessionAge,
	} {
		for _, path := range j.List(folder) {
			if now.Sub(time.Unix(0, disk.StampAt(path).Modified)) > age {
				_ = os.Remove(path)
			}
		}
	}
	if faults := j.Faults().Read(); len(faults) > 200 {
		_ = j.Faults().Set(faults[len(faults)-100:]...)
	}
}

// Unwritable returns the problem of something that the journal could not take.
func Unwritable(what string, cause error) error {
	const hint = "make the git folder writable or, with no git, set XDG_STATE_HOME to a folder that is"
	return problem.New(hint, "%s: %w", what, cause)
}
