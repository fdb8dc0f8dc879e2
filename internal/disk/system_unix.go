//go:build unix

package disk

import (
	"os"
	"syscall"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

// NonBlock keeps an open from waiting on a FIFO.
const NonBlock = syscall.O_NONBLOCK

// newLock locks the path itself, so that users with different homes, or none,
// exclude each other and nothing is added to the project.
func newLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

// Stamper returns a function that stamps the files of an open folder, and tells
// whether each is a regular one. It spares each the walk of a whole path.
func Stamper(dir *os.File) func(name string) (Stamp, bool) {
	fd := int(dir.Fd())
	return func(name string) (Stamp, bool) {
		var stat unix.Stat_t
		err := unix.Fstatat(fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW)
		stamp := Stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}
		return stamp, err == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG
	}
}
