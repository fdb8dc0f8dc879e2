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
