package disk

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// NonBlock is nothing here: a folder cannot hold a FIFO.
const NonBlock = 0

// newLock uses a file of its own, since Windows locks no folders and a locked
// file cannot be read.
func newLock(path string) *flock.Flock {
	return flock.New(filepath.Join(os.TempDir(), "heed-"+Key(strings.ToLower(path))+".lock"))
}

// Stamper returns a function that stamps the files of an open folder, and tells
// whether each is a regular one.
func Stamper(dir *os.File) func(name string) (Stamp, bool) {
	return func(name string) (Stamp, bool) {
		info, err := os.Lstat(filepath.Join(dir.Name(), name))
		if err != nil {
			return Stamp{}, false
		}
		return StampOf(info), info.Mode().IsRegular()
	}
}
