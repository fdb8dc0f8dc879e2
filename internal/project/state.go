package project

import (
	"path/filepath"

	"heed/internal/cache"
	"heed/internal/disk"
)

// findState finds the journal and the cache.
func (p *Project) findState() {
	if dir := p.UserDir("XDG_STATE_HOME", ".local/state"); dir != "" {
		p.Journal.Dir = filepath.Join(dir, p.Memory.Key())
	}
	if dir := p.UserDir("XDG_CACHE_HOME", ".cache"); dir != "" {
		p.Cache = cache.Dir(filepath.Join(dir, disk.Key(p.Memory.Root, p.Memory.Dir)))
	}
}
