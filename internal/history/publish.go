package history

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"heed/internal/git"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// publish moves the entries of the untracked logs into files with new names,
// which no other branch or clone can have. No copy stays in a log, so what a
// teammate deletes is not published again.
func publish(s *store.Store) (published int, err error) {
	defer s.Together()()
	list := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", s.Memory.Dir}
	out, err := git.Run(s.Memory.Root, list...)
	if err != nil {
		return 0, err
	}
	committable := map[string]bool{}
	for _, file := range git.Split(out) {
		committable[file] = true
	}
	var logs []*memory.Document
	inFiles, ignored := copies{}, false
	for _, doc := range s.View.Documents(memory.Everyone, func(int, int) {}) {
		switch f := doc.File; {
		case f.Carried:
		case committable[f.Path]:
			inFiles.add(doc.Entries)
		case s.Memory.IsLive(f):
			logs = append(logs, doc)
		default:
			ignored = ignored || strings.HasPrefix(f.Path, s.Memory.Dir+"/")
		}
	}
	if len(committable) == 0 && ignored {
		s.Notices = append(s.Notices, "git ignores "+plain.Line(s.Memory.Dir)+"/, so nothing in it is committed "+
			"(`git check-ignore -v` on one of its files names the rule)")
		return 0, nil
	}
	logs = slices.DeleteFunc(logs, func(doc *memory.Document) bool { return len(doc.Entries) == 0 })
	// Every place is found first, since a write makes the memory look at all its files again.
	places := make([]*memory.File, len(logs))
	for i, doc := range logs {
		places[i] = placeFor(s, doc)
	}
	if file := firstIgnored(s.Memory, places); file != "" {
		s.Notices = append(s.Notices, "git would ignore "+plain.Line(file)+", so the live logs are not published "+
			"(`git check-ignore -v` on that path names the rule)")
		return 0, nil
	}
	for i, doc := range logs {
		copied, err := s.Copy(doc.File, places[i], func(e *entry.Entry) bool { return !e.Archived && !inFiles.has(e) })
		if err != nil {
			return published, err
		}
		published += len(copied)
		isOut := func(e *entry.Entry) bool { return !e.Archived && (copied[e.ID] || inFiles.has(e)) }
		if err := s.Cut(doc.File, func(*memory.Document) func(*entry.Entry) bool { return isOut }); err != nil {
			return published, err
		}
	}
	return published, nil
}

func placeFor(s *store.Store, log *memory.Document) *memory.File {
	if log.Role == entry.Daily {
		return s.Memory.In(log.File.Scope, fmt.Sprintf("%s-%08x.md", memory.Day(log.File.Name()), rand.Uint32()))
	}
	return s.Memory.Published(log.File.Scope, s.Project.Today)
}

// firstIgnored returns the path of one of the files that git ignores, or nothing.
func firstIgnored(m *memory.Memory, files []*memory.File) string {
	if len(files) == 0 {
		return ""
	}
	command := git.Command{Dir: m.Root, Env: []string{"GIT_LITERAL_PATHSPECS=0"}}
	for _, f := range files {
		command.Input += "./" + f.Path + "\x00"
	}
	out, _ := command.Run("check-ignore", "--stdin", "-z")
	if ignored := git.Split(out); len(ignored) > 0 {
		return strings.TrimPrefix(ignored[0], "./")
	}
	return ""
}

// copies holds the entries that need no publishing, since a file that git can
// commit has them. A forgotten entry counts only if its comment is the same too,
// because a decision can be made again.
type copies map[saving]bool

type saving struct {
	id      entry.ID
	comment entry.Comment
}

func (c copies) add(entries []entry.Entry) {
	for _, e := range entries {
		if e.Archived {
			c[saving{e.ID, e.Comment}] = true
		} else {
			c[saving{id: e.ID}] = true
		}
	}
}

func (c copies) has(e *entry.Entry) bool { return c[saving{id: e.ID}] || c[saving{e.ID, e.Comment}] }
