package remote

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/problem"
)

// merge returns a commit that has the upstream's files with the branch's changes.
func (s *Sync) merge(at position) (commit string, err error) {
	if at.head == at.base {
		return at.tip, nil
	}
	scratch, err := os.MkdirTemp(s.Checkout.GitDir, "heed-merge-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	changed, err := s.mergedFiles(at, scratch)
	if err != nil {
		return "", err
	}
	index := s.command()
	index.Env = []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}
	if _, err := index.Run("read-tree", at.tip); err != nil {
		return "", err
	}
	index.Input = changed
	if _, err := index.Run("update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	tree, err := index.Run("write-tree")
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", tree, "-m", s.Message, "-p", at.tip}
	if !at.rewritten {
		args = append(args, "-p", at.head)
	}
	if sign, _ := s.git("config", "--type=bool", "commit.gpgSign"); sign == "true" {
		args = append(args, "--gpg-sign")
	}
	return s.git(args...)
}

// mergedFiles returns the branch's changes as `git update-index -z --index-info` takes them.
func (s *Sync) mergedFiles(at position, scratch string) (string, error) {
	ours, err := s.changes(at.base, at.head)
	if err != nil {
		return "", err
	}
	theirs, err := s.changes(at.base, at.tip)
	if err != nil {
		return "", err
	}
	var lines strings.Builder
	for _, file := range slices.Sorted(maps.Keys(ours)) {
		merged := ours[file]
		if their, both := theirs[file]; both {
			merged, err = s.mergeFile(file, merged, their, scratch)
			if err != nil {
				return "", err
			}
		}
		fmt.Fprintf(&lines, "%s %s\t%s\x00", merged.mode, merged.after, file)
	}
	return lines.String(), nil
}

func (s *Sync) mergeFile(file string, ours, theirs change, scratch string) (change, error) {
	const hint = "run `git pull --no-rebase` and settle it there; nothing was pushed or changed"
	conflict := problem.At(file, 0, hint, "was changed here and in the upstream, and the changes conflict")
	isFile := func(c change) bool { return c.mode == deletedMode || strings.HasPrefix(c.mode, "100") }
	markdown := strings.EqualFold(path.Ext(file), ".md") && isFile(ours) && isFile(theirs)
	// Two equal markdown files are merged all the same, since each may hold a confirmation.
	if ours.after == theirs.after && (!markdown || ours.mode == deletedMode) {
		return ours, nil
	}
	if !isFile(ours) || !isFile(theirs) {
		return change{}, conflict
	}
	texts, err := git.Blobs(s.Checkout.Root, []string{ours.before, ours.after, theirs.after})
	if err != nil {
		return change{}, err
	}
	var text string
	if markdown {
		text, err = s.Merge(file, texts[0], texts[1], texts[2])
	} else {
		text, err = s.mergeLines(file, texts, scratch)
	}
	if err != nil && !markdown {
		return change{}, conflict
	}
	if err != nil {
		return change{}, err
	}
	if text == "" {
		return change{mode: deletedMode, after: strings.Repeat("0", len(ours.after))}, nil
	}
	store := s.command()
	store.Input = text
	object, err := store.Run("hash-object", "-w", "--no-filters", "--stdin")
	return change{mode: max(ours.mode, theirs.mode), after: object}, err
}

// mergeLines merges the base, ours and theirs as git would. In git's own lists
// of patterns, both sides' lines stay.
func (s *Sync) mergeLines(file string, texts []string, scratch string) (string, error) {
	in := func(name string) string { return filepath.Join(scratch, name) }
	base, ours, theirs := in("base"), in("ours"), in("theirs")
	for i, name := range []string{base, ours, theirs} {
		if err := os.WriteFile(name, []byte(texts[i]), 0o600); err != nil {
			return "", err
		}
	}
	args := []string{"merge-file"}
	if strings.HasPrefix(path.Base(file), ".git") {
		args = append(args, "--union")
	}
	if _, err := s.git(append(args, ours, base, theirs)...); err != nil {
		return "", err
	}
	merged, err := os.ReadFile(ours)
	return string(merged), err
}

var errInTheWay = errors.New("uncommitted changes are in the way of what the upstream brings")

// advance moves the branch and the work tree from one commit to another, and
// keeps every uncommitted change. No deadline cuts it short.
func (s *Sync) advance(from, to string) error {
	if from == to {
		return nil
	}
	root := s.Checkout.Root
	changed, err := s.changes(from, to)
	if err != nil {
		return err
	}
	defer s.lockFolders(changed)()
	_, _ = git.Run(root, "update-index", "-q", "--refresh") // a file that was only touched is not in the way
	if _, err := git.Run(root, "read-tree", "-m", "-u", from, to); err != nil {
		return problem.New("commit or stash those changes; the memory is committed", "%w: %w", errInTheWay, err)
	}
	if _, err := git.Run(root, "update-ref", "-m", "heed: take in memory", "HEAD", to, from); err != nil {
		_, undo := git.Run(root, "read-tree", "-m", "-u", to, from) // somebody has just committed
		return errors.Join(err, undo)
	}
	return nil
}

// lockFolders holds back heed's writers, whose line would be lost between git's
// look at a file and its replacing it.
func (s *Sync) lockFolders(changed map[string]change) (unlock func()) {
	locks := map[string]func(){}
	for _, file := range slices.Sorted(maps.Keys(changed)) {
		if dir := filepath.Join(s.Checkout.Root, path.Dir(file)); s.Holds(file) && locks[dir] == nil {
			locks[dir], _ = disk.Lock(dir, time.Second) // a new folder has no writers
		}
	}
	return func() {
		for _, unlock := range locks {
			unlock()
		}
	}
}
