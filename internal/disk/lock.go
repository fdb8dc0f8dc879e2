package disk

import (
	"errors"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked is the cause given when a lock stays held for the whole wait.
var ErrLocked = errors.New("another process holds its lock")

// Lock takes the lock of a file or folder that exists. The system releases it
// when its holder dies.
func Lock(path string, wait time.Duration) (unlock func(), err error) {
	lock := newLock(path)
	unlock = func() { _ = lock.Unlock() }
	if ok, err := lock.TryLock(); ok || err != nil {
		return unlock, err
	}
	return unlock, await(lock, wait)
}

// await queues in the kernel, since polling starves a writer among thirty.
func await(lock *flock.Flock, wait time.Duration) error {
	taken, abandoned := make(chan error), make(chan struct{})
	go func() {
		select {
		case taken <- lock.Lock():
		case <-abandoned:
			_ = lock.Unlock()
		}
	}()
	select {
	case err := <-taken:
		return err
	case <-time.After(wait):
		close(abandoned)
		return ErrLocked
	}
}
