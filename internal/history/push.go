package history

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/git"
	"heed/internal/problem"
	"heed/internal/store"
)

// commitWait stays inside the time that the client gives SessionEnd.
const commitWait = 15 * time.Second

// checkIdle refuses while git is in the middle of something.
func checkIdle(c git.Checkout) error {
	for _, name := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"} {
		if _, err := os.Stat(filepath.Join(c.GitDir, name)); err == nil {
			return problem.New("finish or abort it first", "git is in the middle of a merge or rebase")
		}
	}
	return nil
}

// sync pulls and pushes, and tries again if another clone pushed in between.
func sync(s *store.Store) (pushed bool, err error) {
	root, branch := s.Memory.Root, s.Memory.Checkout.Branch()
	remote, _ := git.Run(root, "config", "branch."+branch+".remote")
	target, _ := git.Run(root, "config", "branch."+branch+".merge")
	if branch == "" || remote == "" || target == "" {
		return false, problem.New("push it once with `git push -u`; the memory is committed", "this branch has no upstream")
	}
	if target != "refs/heads/"+branch {
		return false, problem.New("push with git; the memory is committed", "the upstream of %s is %s, a branch of another name", branch, strings.TrimPrefix(target, "refs/heads/"))
	}
	for range 5 {
		if _, err = git.Run(root, "fetch", "--quiet", "--", remote); err != nil {
			break
		}
		if err := checkOutgoing(s); err != nil {
			return false, err
		}
		if err := merge(s); err != nil {
			return false, err
		}
		if ahead, _ := git.Run(root, "rev-list", "-1", "@{upstream}..HEAD"); ahead == "" {
			return false, nil
		}
		if _, err = git.Run(root, "push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", "--", remote, "HEAD:"+target); err == nil {
			return true, nil
		}
	}
	return false, problem.New("the memory is committed; push when that is mended", "%w", err)
}

// checkOutgoing refuses if a push would publish anything but memory.
func checkOutgoing(s *store.Store) error {
	log, err := git.Run(s.Memory.Root, "log", "-z", "--cc", "--name-only", "--no-renames", "--format=%x01%h %s", "@{upstream}..HEAD")
	for _, commit := range strings.Split(log, "\x01")[1:] {
		fields := git.Split(commit)
		if slices.ContainsFunc(fields[1:], func(file string) bool {
			file = strings.TrimPrefix(file, "\n")
			return file != "" && !s.Memory.HoldsPath(file)
		}) {
			return problem.New("push it with git when it is ready; the memory is committed", "pushing would also publish %s, which is not memory", fields[0])
		}
	}
	return err
}

// merge takes in the upstream. The merge is made outside the work tree and then
// fast-forwarded to, so that staged work stays as it is and a conflict leaves
// nothing half done.
func merge(s *store.Store) error {
	root := s.Memory.Root
	if behind, err := git.Run(root, "rev-list", "-1", "HEAD..@{upstream}"); err != nil || behind == "" {
		return err
	}
	next := "@{upstream}"
	if ahead, _ := git.Run(root, "rev-list", "-1", "@{upstream}..HEAD"); ahead != "" {
		tree, err := git.Run(root, "merge-tree", "--write-tree", "--name-only", "HEAD", "@{upstream}")
		if err != nil {
			if _, conflicts, ok := strings.Cut(err.Error(), "CONFLICT"); ok {
				conflict, _, _ := strings.Cut(conflicts, "\n")
				return problem.New("run `git pull --no-rebase` and keep both sides' lines; nothing was pushed or changed", "the upstream has a conflict%s", conflict)
			}
			return problem.New("pull with git; merging here needs git 2.38 or later", "%w", err)
		}
		if next, err = git.Run(root, "commit-tree", tree, "-p", "HEAD", "-p", "@{upstream}", "-m", "Merge memory"); err != nil {
			return err
		}
	}
	if _, err := git.Run(root, "merge", "--quiet", "--ff-only", "--no-autostash", next); err != nil {
		return problem.New("commit or stash those changes; the memory is committed", "%w", err)
	}
	s.View.Refresh()
	return nil
}
