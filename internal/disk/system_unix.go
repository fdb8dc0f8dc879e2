//go:build unix

package disk

import (
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// NonBlock keeps an open from waiting on a FIFO.
const NonBlock = syscall.O_NONBLOCK

// newLock locks the path itself, so that users with different homes, or none,
// exclude each other and nothing is added to the project.
func newLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }
