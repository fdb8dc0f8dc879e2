// Package cache keeps results that can be worked out again. Any of its files may
// be missing, damaged or from another build, which only costs time.
package cache

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"heed/internal/codec"
	"heed/internal/disk"
	"heed/internal/index"
)

// A Dir is the cache of one memory. It is empty if the user has no cache.
type Dir string

// Path returns the file that holds something of a kind, or nothing if there is no cache.
func (d Dir) Path(kind, key string) string {
	if d == "" {
		return ""
	}
	return filepath.Join(string(d), kind+"-"+disk.Key(key))
}

// Load reads what [Dir.Save] stored into value, and reports whether it could.
func (d Dir) Load(kind, key string, value any) bool { return d.LoadVersion(kind, key, "", value) }

// LoadVersion is [Dir.Load] for a value that is of no use unless it was saved under the same version.
func (d Dir) LoadVersion(kind, key, version string, value any) bool {
	text, found := d.LoadText(kind, key, version)
	return found && codec.Decode(text, value) == nil
}

// LoadText returns what [Dir.SaveText] stored under the same version.
func (d Dir) LoadText(kind, key, version string) (text string, found bool) {
	const largest = 256 << 20
	stored, err := disk.Read(d.Path(kind, key), largest)
	sum, text, _ := strings.Cut(stored, " ")
	return text, err == nil && sum == checksum(text, version)
}

// Save stores a value as JSON.
func (d Dir) Save(kind, key string, value any) { d.SaveVersion(kind, key, "", value) }

// SaveVersion stores a value for [Dir.LoadVersion], in place of any other version.
func (d Dir) SaveVersion(kind, key, version string, value any) {
	if text, err := codec.Encode(value); err == nil {
		d.SaveText(kind, key, version, text)
	}
}

// SaveText stores a text as it is, in place of any other version.
func (d Dir) SaveText(kind, key, version, text string) {
	if d != "" {
		_ = disk.Overwrite(d.Path(kind, key), checksum(text, version)+" "+text)
	}
}

// Remove forgets what was stored.
func (d Dir) Remove(kind, key string) { _ = os.Remove(d.Path(kind, key)) }

func checksum(body, version string) string {
	return strconv.FormatUint(xxhash.Sum64String(body)^xxhash.Sum64String(version)^index.Program(), 36)
}

// Clean removes what a killed process left, and the caches of other memories
// that nothing has written for a month, such as those of worktrees that are gone.
func (d Dir) Clean(now time.Time) {
	remove := func(pattern string, age time.Duration) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if path != string(d) && now.Sub(time.Unix(0, disk.StampAt(path).Modified)) > age {
				_ = os.RemoveAll(path)
			}
		}
	}
	if d != "" {
		remove(filepath.Join(filepath.Dir(string(d)), "*"), 30*24*time.Hour)
		remove(filepath.Join(string(d), "*.tmp"), time.Hour)
	}
}
