// Package history publishes a memory through git, and tells and takes back
// what changed in it.
package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/remote"
	"heed/internal/secret"
	"heed/internal/store"
	"heed/pkg/memory"
)

// A Request says how to commit.
type Request struct {
	// Message is empty for the one in the settings, or else heed's own.
	Message string
	Push    bool
	// Deadline, if set, is when to give up.
	Deadline time.Time
}

// Committed is what [Commit] did.
type Committed struct {
	// Published counts the entries moved out of the live logs.
	Published int
	// Hash is empty if there was nothing to commit.
	Hash   string
	Files  int
	Pushed bool
	// Untracked are the files under [files] that git does not have. They may be
	// private, so adding them is left to the person.
	Untracked []string
}

// A committer is one run of [Commit] or [TakeIn].
type committer struct {
	*store.Store
	Request
	done Committed
	// listed are the files under [files] that git tracks, by path.
	listed map[string]*memory.File
}

func newCommitter(s *store.Store, r Request) *committer {
	r.Message = cmp.Or(r.Message, s.Project.Config.CommitMessage, "Update memory")
	c := &committer{Store: s, Request: r}
	c.findListed()
	return c
}

// commitWait stays inside the time that a client gives the end of a session.
const commitWait = 15 * time.Second

// Commit publishes the live logs and commits the memory's paths alone. What
// else is staged stays staged. A push that fails is on record until one works.
func Commit(s *store.Store, r Request) (Committed, error) {
	defer s.OutsideSession()()
	checkout := s.Memory.Checkout
	if !checkout.Exists() {
		const hint = "run `git init` in the project"
		return Committed{}, problem.New(hint, "%s is not in a git repository", s.Memory.Abs())
	}
	c := newCommitter(s, r)
	// Thirty agents may end at once, and git's index takes one at a time.
	unlock, err := disk.Lock(checkout.GitDir, max(s.Wait, commitWait))
	if err == nil {
		defer unlock()
		err = c.run()
	} else {
		err = problem.New("try again", "cannot commit: %w", err)
	}
	if r.Push {
		remote.Record(checkout, remote.Pushing, s.Project.Now, err)
	}
	return c.done, err
}

func (c *committer) run() (err error) {
	if c.Memory.Checkout.Busy() {
		return problem.New("finish or abort it first", "git is in the middle of a merge or rebase")
	}
	if err := CheckSparse(c.Memory); err != nil {
		return err
	}
	c.SettleAll()
	c.done.Published, err = publish(c.Store)
	if err != nil {
		return err
	}
	if err := c.commitChanges(); err != nil || !c.Push {
		return err
	}
	c.Settle() // so that what has reached the default branch is known before a pull can change that
	return c.push()
}

// CheckSparse refuses if a sparse checkout leaves out the memory, or the folder
// of one of the files. Files made there would be committed in place of git's.
func CheckSparse(m *memory.Memory, files ...string) error {
	dirs := []string{m.Dir}
	for _, file := range files {
		dirs = append(dirs, path.Dir(file))
	}
	for _, dir := range slices.Compact(dirs) {
		if m.Checkout.LeavesOut(dir) {
			hint := "move away any " + plain.Line(dir) + "/ that is here, and run `git sparse-checkout add " +
				plain.Line(m.Dir) + "`; nothing was committed"
			return problem.New(hint, "this sparse checkout leaves out the memory in %s/", plain.Line(dir))
		}
	}
	return nil
}

// paths returns what git is asked about: the memory folder and the core files beside it.
func paths(s *store.Store) []string {
	all := []string{s.Memory.Dir}
	tracked, _ := git.Run(s.Memory.Root, "ls-tree", "-z", "--name-only", "HEAD", "--", path.Dir(s.Memory.Dir)+"/")
	files, _ := s.Memory.Files(memory.Everyone, nil, false)
	names := git.Split(tracked)
	for _, f := range files {
		names = append(names, f.Path)
	}
	for _, name := range names {
		if name == s.Memory.Beside(path.Base(name)) && s.Memory.HoldsPath(name) && !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// changedFiles returns the memory's files that differ from the last commit, and the new ones among them.
func (c *committer) changedFiles() (changed, untracked []string, err error) {
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}
	args = slices.Concat(args, paths(c.Store), slices.Sorted(maps.Keys(c.listed)))
	status, err := git.Run(c.Memory.Root, args...)
	for _, line := range git.Split(status) {
		state, file := line[:2], line[3:]
		if state == "AD" || c.listed[file] == nil && !isMemory(c.Memory, file) {
			continue
		}
		changed = append(changed, file)
		if state == "??" {
			untracked = append(untracked, file)
		}
	}
	return changed, untracked, err
}

// isMemory reports whether a path is a file that heed reads or makes. Other
// files in the folder are not heed's to publish.
func isMemory(m *memory.Memory, file string) bool {
	name := strings.ToLower(path.Base(file))
	own := []string{memory.SettingsFile, memory.FolderMark, ".gitignore", ".gitattributes"}
	return m.HoldsPath(file) && (path.Ext(name) == ".md" || slices.Contains(own, name))
}

func (c *committer) commitChanges() error {
	if err := c.Notes().Publish(c.Wait); err != nil {
		return err
	}
	changed, untracked, err := c.changedFiles()
	if err != nil || len(changed) == 0 {
		return err
	}
	if err := cmp.Or(CheckSparse(c.Memory, changed...), checkSecrets(c.Memory, changed)); err != nil {
		return err
	}
	err = c.onFiles(untracked, time.Time{}, "add")
	if err == nil {
		err = c.onFiles(changed, c.Deadline, "commit", "--quiet", "--only", "--message", c.Message)
	}
	if err != nil {
		_ = c.onFiles(untracked, time.Time{}, "reset", "--quiet") // or the user's next commit would take them along
		const hint = "mend that and run it again; if a hook refuses the message, give one with -m or commit_message"
		return problem.New(hint, "%w", err)
	}
	c.done.Files += len(changed)
	c.done.Hash, err = git.Run(c.Memory.Root, "rev-parse", "--short", "HEAD")
	return err
}

// onFiles runs a git command on files, which may be more than a command line holds.
func (c *committer) onFiles(files []string, deadline time.Time, args ...string) error {
	if len(files) == 0 {
		return nil
	}
	command := git.Command{Dir: c.Memory.Root, Input: strings.Join(files, "\x00"), Deadline: deadline}
	_, err := command.Run(append(args, "--pathspec-from-file=-", "--pathspec-file-nul")...)
	return err
}

// checkSecrets refuses a secret that the last commit does not have already.
func checkSecrets(m *memory.Memory, files []string) error {
	for _, file := range files {
		text, _ := m.Plain(file).Text()
		secrets := secret.Find(text)
		if len(secrets) == 0 {
			continue
		}
		old, _ := git.Run(m.Root, "cat-file", "blob", "HEAD:"+file)
		for _, found := range secrets {
			if !strings.Contains(old, strings.TrimSpace(plain.LineAt(text, found.Offset))) {
				line := strings.Count(text[:found.Offset], "\n") + 1
				what := "holds what looks like a secret (" + found.Kind + "), so nothing was committed"
				return problem.At(file, line, "take it out, or commit the file with git", what)
			}
		}
	}
	return nil
}
