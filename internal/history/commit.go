// Package history publishes a memory through git, and tells and takes back
// what changed in it.
package history

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/secret"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Committed is what [Commit] did.
type Committed struct {
	// Published counts the entries copied out of the live logs.
	Published int
	// Hash is empty if there was nothing to commit.
	Hash   string
	Files  int
	Pushed bool
}

// Commit publishes the live logs and commits the memory's paths alone. What
// else is staged stays staged.
func Commit(s *store.Store, push bool) (*Committed, error) {
	defer s.OutsideSession()()
	checkout := s.Memory.Checkout
	if !checkout.Exists() {
		return nil, problem.New("run `git init` in the project", "%s is not in a git repository", s.Memory.Abs())
	}
	// Thirty agents may end at once, and git's index takes one at a time.
	unlock, err := disk.Lock(checkout.GitDir, max(s.Wait, commitWait))
	if err != nil {
		return nil, problem.New("try again", "cannot commit: %w", err)
	}
	defer unlock()
	if err := checkIdle(checkout); err != nil {
		return nil, err
	}
	s.KeepLogs(s.Memory.Scopes()...)
	s.Flush()
	done := &Committed{}
	docs := s.View.Documents(memory.Everyone, func(int, int) {})
	if done.Published, err = publish(s, docs); err != nil {
		return done, err
	}
	changed, untracked, err := changedFiles(s)
	if err != nil {
		return done, err
	}
	if done.Files = len(changed); len(changed) > 0 {
		if done.Hash, err = commit(s, changed, untracked); err != nil {
			return done, err
		}
	}
	if push {
		done.Pushed, err = sync(s)
	}
	return done, err
}

// publish copies what only the untracked logs hold into files with new names,
// which no other branch or clone can have.
func publish(s *store.Store, docs []*memory.Document) (published int, err error) {
	out, _ := git.Run(s.Memory.Root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", s.Memory.Dir)
	committable := map[string]bool{}
	for _, file := range git.Split(out) {
		committable[file] = true
	}
	inFolder := func(doc *memory.Document) bool {
		return !doc.File.Carried && !s.Memory.IsLive(doc.File) && strings.HasPrefix(doc.File.Path, s.Memory.Dir+"/")
	}
	if len(committable) == 0 && slices.ContainsFunc(docs, inFolder) {
		s.Notices = append(s.Notices, "git ignores "+plain.Line(s.Memory.Dir)+"/, so nothing in it is committed (`git check-ignore -v` on one of its files names the rule)")
		return 0, nil
	}
	known := map[entry.ID]bool{}
	var live []*memory.Document
	for _, doc := range docs {
		if s.Memory.IsLive(doc.File) && !committable[doc.File.Path] {
			live = append(live, doc)
			continue
		}
		for _, e := range doc.Entries {
			known[e.ID] = true
		}
	}
	// Every place is found first, since a write makes the memory look at all its files again.
	unpublished := func(e *entry.Entry) bool { return !known[e.ID] && !e.Archived }
	live = slices.DeleteFunc(live, func(doc *memory.Document) bool {
		return !slices.ContainsFunc(doc.Entries, func(e entry.Entry) bool { return unpublished(&e) })
	})
	places := make([]*memory.File, len(live))
	for i, doc := range live {
		if places[i] = s.NewPublished(doc.File.Scope); doc.Role == entry.Daily {
			places[i] = s.Memory.In(doc.File.Scope, fmt.Sprintf("%s-%08x.md", memory.Day(doc.File.Name()), rand.Uint32()))
		}
	}
	for i, doc := range live {
		ids, err := s.Copy(doc.File, places[i], unpublished)
		if published += len(ids); err != nil {
			return published, err
		}
	}
	return published, nil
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

func changedFiles(s *store.Store) (changed, untracked []string, err error) {
	status, err := git.Run(s.Memory.Root, append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}, paths(s)...)...)
	for _, line := range git.Split(status) {
		if file := line[3:]; line[:2] != "AD" && isMemory(s, file) {
			if changed = append(changed, file); line[:2] == "??" {
				untracked = append(untracked, file)
			}
		}
	}
	return changed, untracked, err
}

// isMemory reports whether a path is a file that heed reads. Other files in
// the folder are not heed's to publish.
func isMemory(s *store.Store, file string) bool {
	name := strings.ToLower(path.Base(file))
	return s.Memory.HoldsPath(file) && (path.Ext(name) == ".md" || name == memory.SettingsFile || name == ".gitignore")
}

func commit(s *store.Store, changed, untracked []string) (hash string, err error) {
	root := s.Memory.Root
	for _, file := range changed {
		text, _ := s.Memory.Plain(file).Text()
		old := ""
		for _, found := range secret.Find(text) {
			if old == "" {
				old, _ = git.Run(root, "cat-file", "blob", "HEAD:"+file)
			}
			if !strings.Contains(old, strings.TrimSpace(plain.LineAt(text, found.Offset))) {
				return "", problem.At(file, strings.Count(text[:found.Offset], "\n")+1, "take it out, or commit the file with git", "holds what looks like a secret ("+found.Kind+"), so nothing was committed")
			}
		}
	}
	on := func(files []string, args ...string) (err error) {
		if len(files) > 0 {
			_, err = git.Feed(root, strings.Join(files, "\x00"), append(args, "--pathspec-from-file=-", "--pathspec-file-nul")...)
		}
		return err
	}
	if err = on(untracked, "add"); err == nil {
		err = on(changed, "commit", "--quiet", "--only", "--message", "Update memory")
	}
	if err != nil {
		_ = on(untracked, "reset", "--quiet") // or the user's next commit would take them along
		return "", problem.New("mend that and run it again; the files are as they were", "%w", err)
	}
	return git.Run(root, "rev-parse", "--short", "HEAD")
}
