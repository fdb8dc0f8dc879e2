package remote

import (
	"errors"
	"strings"
	"testing"
	"time"

	"heed/internal/git"
	"heed/internal/git/gittest"
	"heed/test/rig"
)

func twoClones(t *testing.T) (ours, theirs gittest.Repo) {
	files := map[string]string{"memory/a.md": "base\n", "memory/heed.toml": "x = 1\n", "app": "1\n", "lib": "1\n"}
	clones := gittest.Isolate(t).Clones(2, files)
	return clones[0], clones[1]
}

// syncOf merges a file into the three texts that it was given.
func syncOf(r gittest.Repo) *Sync {
	return &Sync{
		Checkout: r.Checkout(), Message: "Merge",
		Holds:  func(path string) bool { return strings.HasPrefix(path, "memory/") },
		Merge:  func(_, base, ours, theirs string) (string, error) { return base + ours + theirs, nil },
		Commit: func() error { return nil },
	}
}

func commit(r gittest.Repo, name, text string) {
	r.Write(name, text)
	r.Git("add", name)
	r.Git("commit", "-qm", "Change "+name, "--", name)
}

func publish(r gittest.Repo, name, text string) {
	commit(r, name, text)
	r.Git("push", "-q")
}

func equal(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %q, want %q", what, got, want)
	}
}

func TestPushMergesAndKeepsUncommittedWork(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(theirs, "memory/a.md", "theirs\n")
	commit(ours, "memory/a.md", "ours\n")
	ours.Write("app", "staged\n")
	ours.Git("add", "app")
	ours.Write("lib", "unstaged\n")
	_, err := syncOf(ours).Push()
	rig.Must(t, err)
	equal(t, "the status", ours.Git("status", "--porcelain"), "M  app\n M lib")
	theirs.Git("pull", "-q")
	equal(t, "our file", ours.Read("memory/a.md"), "base\nours\ntheirs\n")
	equal(t, "their file", theirs.Read("memory/a.md"), "base\nours\ntheirs\n")
	equal(t, "their app", theirs.Read("app"), "1\n")
}

func TestPushGoesOutThoughWorkIsInTheWayOfWhatComesIn(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(theirs, "app", "theirs\n")
	commit(ours, "memory/a.md", "ours\n")
	ours.Write("app", "unfinished\n")
	if pushed, err := syncOf(ours).Push(); !pushed || !errors.Is(err, errInTheWay) {
		t.Errorf("got %v, %v", pushed, err)
	}
	theirs.Git("pull", "-q")
	equal(t, "their file", theirs.Read("memory/a.md"), "ours\n")
	equal(t, "our app", ours.Read("app"), "unfinished\n")
}

func TestPushTriesAgainWhenAnotherCloneGetsInFirst(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(theirs, "memory/b.md", "0\n")
	commit(ours, "memory/a.md", "ours\n")
	s, races := syncOf(ours), 0
	s.Commit = func() error {
		races++
		if races <= 4 {
			publish(theirs, "memory/b.md", strings.Repeat("x", races))
		}
		return nil
	}
	if pushed, err := s.Push(); !pushed || err != nil {
		t.Errorf("got %v, %v", pushed, err)
	}
	equal(t, "their file", ours.Read("memory/b.md"), "xxxx")
	equal(t, "the number of merges", ours.Git("rev-list", "--count", "--merges", "HEAD"), "1")
}

func TestAConflictInSettingsChangesNothing(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(theirs, "memory/heed.toml", "x = 2\n")
	commit(ours, "memory/heed.toml", "x = 3\n")
	head := ours.Git("rev-parse", "HEAD")
	if pushed, err := syncOf(ours).Push(); pushed || err == nil || !strings.Contains(err.Error(), "heed.toml") {
		t.Errorf("got %v, %v", pushed, err)
	}
	equal(t, "the branch", ours.Git("rev-parse", "HEAD")+ours.Git("status", "--porcelain"), head)
}

func TestWhatAForcePushPurgedIsNotSentAgain(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(theirs, "memory/private.md", "purge me\n")
	ours.Git("pull", "-q")
	theirs.Git("reset", "-q", "--hard", "HEAD~")
	theirs.Git("push", "-qf")
	commit(ours, "memory/a.md", "ours\n")
	_, err := syncOf(ours).Push()
	rig.Must(t, err)
	theirs.Git("pull", "-q")
	equal(t, "their file", theirs.Read("memory/a.md"), "ours\n")
	rig.Lacks(t, "the upstream's history", theirs.Git("log", "-p", "-m"), "purge me")
	equal(t, "our copy", ours.Read("memory/private.md"), "")
}

func TestCodeThatAForcePushDroppedIsLeftToThePerson(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(ours, "app", "ours\n")
	theirs.Git("push", "-qf")
	if pushed, err := syncOf(ours).Push(); pushed || err == nil {
		t.Errorf("got %v, %v", pushed, err)
	}
	equal(t, "our app", ours.Read("app"), "ours\n")
}

func TestTakeInChangesNothingButMemory(t *testing.T) {
	ours, theirs := twoClones(t)
	publish(theirs, "memory/a.md", "first\n")
	ours.Write("app", "unfinished\n")
	_, err := syncOf(ours).TakeIn(rig.Patience)
	rig.Must(t, err)
	equal(t, "the file", ours.Read("memory/a.md"), "first\n")
	equal(t, "the status", ours.Git("status", "--porcelain"), " M app")

	publish(theirs, "lib", "2\n")
	ref, err := syncOf(ours).TakeIn(rig.Patience)
	rig.Must(t, err)
	equal(t, "the code", ours.Read("lib"), "1\n")
	equal(t, "what was fetched", ours.Git("show", ref+":lib"), "2")
}

func TestTakeInGivesUpOnARemoteThatHangs(t *testing.T) {
	ours, _ := twoClones(t)
	ours.Git("config", "remote.origin.uploadpack", "sleep 600; :")
	if _, err := syncOf(ours).TakeIn(100 * time.Millisecond); !errors.Is(err, git.ErrLate) {
		t.Errorf("got %v", err)
	}
}

func TestAFailedPushLastsUntilAPushWorks(t *testing.T) {
	ours, _ := twoClones(t)
	c, first := ours.Checkout(), time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)
	Record(c, Pushing, first, errors.New("refused"))
	Record(c, Pushing, first.Add(time.Hour), errors.New("offline"))
	Record(c, TakingIn, first, nil)
	failures := Failures(c)
	if len(failures) != 1 {
		t.Fatalf("got %v", failures)
	}
	const want = "pushing the memory on main has failed since 2027-01-02 09:00: offline"
	equal(t, "the failure", failures[0].Error(), want)
	Record(c, TakingIn, first, errors.New("offline"))
	Record(c, Pushing, first, nil)
	if failures := Failures(c); len(failures) > 0 {
		t.Errorf("got %v", failures)
	}
}
