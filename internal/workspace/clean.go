package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
)

// Clean removes old sessions, and caches that nothing has written for a month,
// such as those of worktrees that are gone. It does so once a day.
func (w *Workspace) Clean() {
	const day = 24 * time.Hour
	age := func(s disk.Stamp) time.Duration { return w.Now.Sub(time.Unix(0, s.Modified)) }
	mark := w.Journal.Mark("cleaned")
	if w.DryRun || age(mark.Stamp()) < day || mark.Set(journal.NewRecord("cleaned")) != nil {
		return
	}
	w.Journal.Clean(w.Now)
	if w.cache == "" {
		return
	}
	for _, pattern := range [...]string{filepath.Join(filepath.Dir(w.cache), "*"), filepath.Join(w.cache, "*.tmp")} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if old := age(disk.StampAt(path)); path != w.cache && old > 30*day || strings.HasSuffix(path, ".tmp") && old > time.Hour {
				_ = os.RemoveAll(path) // a cache can go at any moment
			}
		}
	}
}
