// Package remote exchanges a memory with its branch's upstream. Begin with
// [Sync.Push] and [Sync.TakeIn].
//
// Merges are made outside the work tree, and the branch is then moved to the
// result. So staged and unstaged work stays as it is, and a failure leaves
// nothing half done. No history is ever forced onto the upstream.
package remote

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"heed/internal/git"
	"heed/internal/problem"
)

// A Sync is one exchange. Its caller keeps other exchanges out of the checkout.
type Sync struct {
	Checkout git.Checkout
	// Holds reports whether a path from the root is part of the memory.
	Holds func(path string) bool
	// Merge joins the bytes of a markdown file. A file that is absent, or is to go, is empty.
	Merge func(path, base, ours, theirs string) (string, error)
	// Commit commits what has changed in the memory.
	Commit func() error
	// Message is the message of a merge commit.
	Message string
	// Deadline, if set, is when to give up.
	Deadline time.Time
}

func (s *Sync) command() git.Command { return git.Command{Dir: s.Checkout.Root, Deadline: s.Deadline} }

func (s *Sync) git(args ...string) (string, error) { return s.command().Run(args...) }

// An upstream is the branch that the checkout's branch follows.
type upstream struct {
	remote string
	// target is its name on the remote, and ref the name of this clone's copy.
	target, ref string
}

func (s *Sync) upstream() (upstream, error) {
	branch := s.Checkout.Branch()
	const format = "--format=%(upstream:remotename)%00%(upstream:remoteref)%00%(upstream)"
	out, err := s.git("for-each-ref", "--count=1", format, "refs/heads/"+branch)
	fields := git.Split(out)
	switch {
	case err != nil:
		return upstream{}, err
	case branch == "":
		const hint = "put the commit on a branch that has an upstream; the memory is committed"
		return upstream{}, problem.New(hint, "the checkout is on no branch")
	case len(fields) < 3:
		const hint = "push it once with `git push -u`; the memory is committed"
		return upstream{}, problem.New(hint, "this branch has no upstream")
	}
	up := upstream{remote: fields[0], target: fields[1], ref: fields[2]}
	if name := strings.TrimPrefix(up.target, "refs/heads/"); name != branch {
		const hint = "push with git; the memory is committed"
		return upstream{}, problem.New(hint, "the upstream of %s is %s, a branch of another name", branch, name)
	}
	return up, nil
}

func fetch(command git.Command, remote string) error {
	command.Env = []string{"GCM_INTERACTIVE=never"}
	_, err := command.Run("fetch", "--quiet", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules",
		"--", remote)
	return err
}

// Push takes in the upstream and pushes the memory's commits, which must be the
// only ones that the upstream lacks. While other clones get in first, it backs
// off and tries again.
func (s *Sync) Push() (pushed bool, err error) {
	pushed, err = s.pushWithRetries()
	if err != nil {
		return pushed, pushError{err}
	}
	return pushed, nil
}

func (s *Sync) pushWithRetries() (pushed bool, err error) {
	// Each lost race means that another clone has pushed, so about mostTries clones can push at once.
	const mostTries, mostWithoutProgress = 40, 3
	up, err := s.upstream()
	if err != nil {
		return false, err
	}
	lastTip, stuck := "", 0
	for try := 0; ; try++ {
		sent, err := s.tryPush(up)
		pushed = pushed || sent
		if err == nil || problem.Hint(err) != "" && !errors.Is(err, errInTheWay) {
			return pushed, err // done, or it needs a person
		}
		stuck++
		if tip, _ := s.git("rev-parse", "--verify", "--quiet", up.ref); tip != lastTip {
			lastTip, stuck = tip, 1
		}
		pause := rand.N(100 * time.Millisecond << min(try, 4))
		late := !s.Deadline.IsZero() && time.Until(s.Deadline) < pause+time.Second
		if late || stuck == mostWithoutProgress || try == mostTries {
			return pushed, problem.In("", "the memory is committed; push when that is mended", err)
		}
		time.Sleep(pause)
	}
}

// tryPush moves the branch only after the push, so that a lost race leaves no merge behind.
func (s *Sync) tryPush(up upstream) (pushed bool, err error) {
	if err := fetch(s.command(), up.remote); err != nil {
		return false, err
	}
	at, next, err := s.prepare(up)
	if err != nil {
		return false, err
	}
	// After a force push, next does not contain the branch's commits. The branch moves
	// to it now, or it would send its changes a second time.
	if at.rewritten {
		if err := s.advance(at.head, next); err != nil {
			return false, err
		}
		at.head = next
	}
	if next != at.tip {
		refspec := next + ":" + up.target
		_, err := s.git("push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", "--", up.remote, refspec)
		if err != nil {
			return false, err
		}
	}
	return next != at.tip, s.advance(at.head, next)
}

// prepare returns a commit with all that the branch and its upstream have.
func (s *Sync) prepare(up upstream) (at position, next string, err error) {
	// What was saved since the last commit would be in the way of the upstream's files.
	if err := s.Commit(); err != nil {
		return at, "", err
	}
	at, err = s.locate(up)
	if err == nil {
		err = s.checkOutgoing(at)
	}
	if err != nil || !at.behind() {
		return at, at.head, err
	}
	next, err = s.merge(at)
	return at, next, err
}

// TakeIn fetches for at most wait, and moves the branch on if that changes
// nothing but memory. It returns the fetched ref that has the newest memory.
func (s *Sync) TakeIn(wait time.Duration) (ref string, err error) {
	up, noUpstream := s.upstream()
	if noUpstream != nil {
		if _, err := s.git("config", "remote.origin.url"); err != nil {
			return "", nil //nolint:nilerr // there is nowhere to take anything from
		}
		up = upstream{remote: "origin", ref: "refs/remotes/origin/HEAD"}
	}
	if err := fetch(git.Command{Dir: s.Checkout.Root, Deadline: time.Now().Add(wait)}, up.remote); err != nil {
		return "", problem.In("", "see whether `git fetch` works without asking anything", err)
	}
	if noUpstream != nil || s.Checkout.Busy() {
		return up.ref, nil
	}
	at, err := s.locate(up)
	if err != nil || !at.behind() || s.checkOutgoing(at) != nil {
		return up.ref, nil //nolint:nilerr // that is other work, and the next push says so
	}
	incoming, err := s.changes(at.base, at.tip)
	for path := range incoming {
		if !s.Holds(path) {
			return up.ref, nil
		}
	}
	if err != nil {
		return up.ref, err
	}
	at, next, err := s.prepare(up)
	if err != nil {
		return up.ref, err
	}
	return up.ref, s.advance(at.head, next)
}
