package disk

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// AwaitOthers waits a while for other programs to close a file. The system
// grants a lease only when they have.
func AwaitOthers(f *os.File) {
	for deadline := time.Now().Add(250 * time.Millisecond); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := unix.FcntlInt(f.Fd(), unix.F_SETLEASE, unix.F_WRLCK); !errors.Is(err, unix.EAGAIN) {
			_, _ = unix.FcntlInt(f.Fd(), unix.F_SETLEASE, unix.F_UNLCK)
			return
		}
	}
}
