package git

import (
	"path/filepath"
	"strings"
	"time"

	"heed/internal/disk"
)

// A sweep is git throwing away the changes of a work tree, as `reset --hard`
// and `restore .` do. Git keeps no record of one, so it is told from a hand
// edit by the times of files.
const (
	// instant is how far apart a busy machine writes one file and the next.
	instant = 500 * time.Millisecond
	// lag is how long after a file git may write its own.
	lag = 2 * time.Second
	// longestSearch covers about 200,000 files, and leaves the hook time to answer.
	longestSearch = 600 * time.Millisecond
)

func (c Checkout) wroteAfter(name string, written int64) bool {
	gap := disk.StampAt(filepath.Join(c.GitDir, name)).Modified - written
	return gap >= 0 && gap <= int64(lag)
}

// justReset tells a reset from a merge, which writes ORIG_HEAD too.
func (c Checkout) justReset() bool {
	moves, _ := Run(c.Root, "reflog", "-3", "--format=%gs")
	return strings.Contains("\n"+moves, "\nreset: ")
}

// Swept reports whether the file at path, which is from the root, was last
// written by a sweep: by a reset, or along with another file, after since, that
// counts as work. Discarding one file alone is no sweep.
func (c Checkout) Swept(path string, since time.Time, isWork func(path string) bool) bool {
	modified := func(path string) int64 { return disk.StampAt(filepath.Join(c.Root, path)).Modified }
	written, index := modified(path), disk.StampAt(filepath.Join(c.GitDir, "index"))
	if written == 0 || index.Modified < written {
		return false
	}
	switch {
	case !c.untouched(path):
		return false
	case c.wroteAfter("ORIG_HEAD", written) && c.justReset():
		return true
	case c.wroteAfter("logs/HEAD", written): // a commit, or another branch
		return false
	}
	out, _ := Run(c.Root, "ls-files", "-z")
	began := time.Now()
	for _, other := range Split(out) {
		if time.Since(began) > longestSearch {
			break
		}
		if at := modified(other); at > since.UnixNano() && time.Duration(at-written).Abs() <= instant && isWork(other) && c.untouched(other) {
			return true
		}
	}
	return false
}

// untouched reports whether a file is as committed, and was not written since git looked.
func (c Checkout) untouched(path string) bool {
	out, err := Run(c.Root, "diff-index", "--name-only", "HEAD", "--", path)
	return err == nil && out == ""
}
