package history

import (
	"cmp"
	"time"

	"heed/internal/disk"
	"heed/internal/merge"
	"heed/internal/remote"
	"heed/internal/store"
)

func (c *committer) sync() *remote.Sync {
	return &remote.Sync{
		Checkout: c.Memory.Checkout, Holds: c.holds, Commit: c.commitChanges,
		Message: c.Message, Deadline: c.Deadline,
		Merge: func(path, base, ours, theirs string) (string, error) {
			return merge.Bytes(c.file(path), base, ours, theirs)
		},
	}
}

func (c *committer) push() (err error) {
	defer c.View.Refresh()
	c.done.Pushed, err = c.sync().Push()
	if err != nil {
		return err
	}
	// The pull may have brought the file of a note that was delivered here already.
	before := c.done.Hash
	if err := c.commitChanges(); err != nil || c.done.Hash == before {
		return err
	}
	pushed, err := c.sync().Push()
	c.done.Pushed = c.done.Pushed || pushed
	return err
}

// What taking in may add to the start of a session. A fetch over the internet takes about a second.
const (
	lockWait  = 2 * time.Second
	fetchWait = 3 * time.Second
	// TakeInTime is the most that [TakeIn] gives git altogether.
	TakeInTime = 6 * time.Second
)

// TakeIn fetches, and brings the upstream's memory and notes into the checkout
// as far as that changes nothing else. A failure is on record until it works.
func TakeIn(s *store.Store) error {
	defer s.OutsideSession()()
	checkout := s.Memory.Checkout
	if !checkout.Exists() {
		return nil
	}
	c := newCommitter(s, Request{Deadline: time.Now().Add(TakeInTime)})
	unlock, err := disk.Lock(checkout.GitDir, lockWait)
	if err != nil {
		return nil //nolint:nilerr // its holder is taking in the same
	}
	defer unlock()
	ref, err := c.sync().TakeIn(fetchWait)
	s.View.Refresh()
	if ref != "" {
		err = cmp.Or(err, s.Notes().TakeIn(ref))
	}
	remote.Record(checkout, remote.TakingIn, s.Project.Now, err)
	return err
}
