package git_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"heed/internal/git"
	"heed/internal/git/gittest"
	"heed/internal/problem"
	"heed/test/rig"
)

func TestAnEmptyGitFolderIsNoRepository(t *testing.T) {
	root := gittest.Isolate(t)
	root.Git("init", "-q", "outer")
	rig.Must(t, os.MkdirAll(root.In("outer/inner/.git").Dir, 0o755))
	if got := root.In("outer/inner").Checkout().Root; got != root.In("outer").Dir {
		t.Errorf("the root is %q", got)
	}
}

func TestAWorktreeFindsAMainCheckoutWhoseGitFolderLiesElsewhere(t *testing.T) {
	root := gittest.Isolate(t)
	root.Git("init", "-q", "--separate-git-dir=store", "main")
	main := root.In("main")
	main.Commit()
	main.Git("worktree", "add", "-q", "../side")
	main.Checkout().RecordMain()
	if got := root.In("side").Checkout().Main(); got != main.Dir {
		t.Errorf("the main checkout is %q", got)
	}
	rig.Must(t, os.Rename(main.Dir, root.In("moved").Dir))
	root.In("moved").Checkout().RecordMain()
	if got := root.In("side").Checkout().Main(); got != root.In("moved").Dir {
		t.Errorf("after a move, the main checkout is %q", got)
	}
}

func TestAGitFileCannotClaimAnotherClonesWorktree(t *testing.T) {
	root := gittest.Isolate(t)
	clone := root.Clones(1, nil)[0]
	clone.Git("worktree", "add", "-q", "../side")
	root.Write("unpacked/.git", root.Read("side/.git"))
	if c := root.In("unpacked").Checkout(); c.Exists() {
		t.Errorf("it is taken for %+v", c)
	}
}

func TestBranchesAreFoundInBothFormatsOfRefs(t *testing.T) {
	for _, format := range []string{"files", "reftable"} {
		t.Run(format, func(t *testing.T) {
			if dir := os.Getenv("HEED_TEST_NEW_GIT"); dir != "" && format == "reftable" {
				t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
			}
			root := gittest.Isolate(t)
			t.Setenv("GIT_DEFAULT_REF_FORMAT", format)
			root.Git("init", "-q", "-b", "develop", "origin")
			root.In("origin").Commit()
			root.Git("clone", "-q", "origin", "clone")
			clone := root.In("clone")
			c := clone.Checkout()
			if format == "reftable" && c.Reftable() == "" {
				rig.Lacking(t, "git 2.45 or later is not installed")
			}
			clone.Git("checkout", "-qb", "topic/one")
			if c.Branch() != "topic/one" || c.DefaultBranch() != "develop" || c.IsDefault("main") {
				t.Errorf("the branch is %q, and the default %q", c.Branch(), c.DefaultBranch())
			}
			before, _ := os.ReadFile(c.RefFile("topic/one"))
			clone.Commit()
			if after, _ := os.ReadFile(c.RefFile("topic/one")); slices.Equal(before, after) {
				t.Error("a commit left the branch's file unchanged")
			}
			clone.Git("checkout", "-q", "--detach")
			if c.Branch() != "" {
				t.Errorf("a detached HEAD is on %q", c.Branch())
			}
		})
	}
}

func TestARepositoryOfAnotherOwnerIsNamedAsSuch(t *testing.T) {
	clone := gittest.Isolate(t).Clones(1, nil)[0]
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	_, err := git.Run(clone.Dir, "status")
	if !errors.Is(err, git.ErrForeign) || !strings.HasSuffix(problem.Hint(err), "safe.directory "+clone.Dir) {
		t.Errorf("got %v, with the hint %q", err, problem.Hint(err))
	}
}

func TestASparseCheckoutLeavesOutAFileEvenIfItIsMadeAgain(t *testing.T) {
	clone := gittest.Isolate(t).Clones(1, map[string]string{"memory/a.md": "old", "src/a.go": ""})[0]
	clone.Git("sparse-checkout", "set", "src")
	c := clone.Checkout()
	if !c.LeavesOut("memory") || c.LeavesOut("src") {
		t.Error("memory should be left out, and src not")
	}
	clone.Write("memory/a.md", "new")
	if !c.LeavesOut("memory") {
		t.Error("the file that was made again counts as checked out")
	}
	clone.Git("sparse-checkout", "add", "memory")
	if c.LeavesOut("memory") {
		t.Error("memory is still left out after it was added")
	}
}

func TestADeadlineEndsWhatGitStarted(t *testing.T) {
	clone := gittest.Isolate(t).Clones(1, nil)[0]
	clone.Git("config", "alias.hang", "!sleep 600")
	_, err := git.Command{Dir: clone.Dir, Deadline: time.Now().Add(100 * time.Millisecond)}.Run("hang")
	if !errors.Is(err, git.ErrLate) {
		t.Errorf("got %v", err)
	}
}

func TestBlobsKeepTheirBytes(t *testing.T) {
	files := map[string]string{"a": "one\n\n", "b": "", "c": "no newline"}
	clone := gittest.Isolate(t).Clones(1, files)[0]
	got, err := git.Blobs(clone.Dir, []string{"HEAD:a", "HEAD:none", "HEAD:b", "HEAD:c"})
	if want := []string{"one\n\n", "", "", "no newline"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestIncludeTakesBackExclude(t *testing.T) {
	clone := gittest.Isolate(t).Clones(1, nil)[0]
	clone.Write(".git/info/exclude", "*.log\n")
	clone.Write("a[1]*", "")
	c, pattern := clone.Checkout(), git.Pattern("a[1]*")
	rig.Must(t, errors.Join(c.Exclude(pattern), c.Exclude(pattern)))
	if status := clone.Git("status", "--porcelain"); status != "" || !c.Excludes(pattern) {
		t.Errorf("the file is not ignored: %s", status)
	}
	rig.Must(t, c.Include(pattern))
	if got := clone.Read(".git/info/exclude"); got != "*.log\n" {
		t.Errorf("info/exclude is %q", got)
	}
}
