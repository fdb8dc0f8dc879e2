package git

import (
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
)

// Asked about a path, git walks the whole history: five seconds for 300,000
// commits. So it is given the commits to look at.
const (
	mostCommits = 10_000
	// leastCommits are looked at whatever their dates, since clocks differ.
	leastCommits = 100
)

// Changes returns the patches, with no context, that the commits since a time
// made to a file. revision is one argument of rev-list, such as a ref or --all.
func Changes(dir, revision string, since time.Time, path string) string {
	commits, _ := Run(dir, "rev-list", "-"+strconv.Itoa(mostCommits), "--max-age="+strconv.FormatInt(max(since.Unix(), 0), 10), revision, "--")
	if strings.Count(commits, "\n") < leastCommits {
		commits, _ = Run(dir, "rev-list", "-"+strconv.Itoa(leastCommits), revision, "--")
	}
	if commits == "" {
		return ""
	}
	patches, _ := Feed(dir, commits+"\n", "diff-tree", "--stdin", "--root", "-p", "-U0", "--no-commit-id", "--no-ext-diff", "--no-textconv", "--", path)
	return patches
}

// Branches returns the local branches, the most recently changed first.
func Branches(dir string) []string {
	out, _ := Run(dir, "for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", "refs/heads")
	return strings.Fields(out)
}

// StashLog returns the file that changes when the stash does.
func (c Checkout) StashLog() string { return filepath.Join(c.CommonDir, "logs", "refs", "stash") }

// Stashed returns the patches that the newest stashes make to a file.
func (c Checkout) Stashed(path string) string {
	if disk.StampAt(c.StashLog()).Size == 0 {
		return ""
	}
	patches, _ := Run(c.Root, "log", "-g", "-50", "-m", "-p", "-U0", "--format=", "--no-color", "--no-ext-diff", "--no-textconv", "refs/stash", "--", path)
	return patches
}
