package history

import (
	"strconv"
	"strings"
	"time"

	"heed/internal/git"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A past is the memory as the last commit before some time had it.
type past struct {
	// old are the entries, as they were, of the files that have changed since.
	old []*entry.Entry
	// byID has those, and the entries of the files that have not.
	byID map[entry.ID]*entry.Entry
	// tracked says that git knows of the memory then.
	tracked bool
}

// lastCommit returns the last commit before since. In a younger repository it
// returns the first, which is the most that is known.
func lastCommit(c git.Checkout, since time.Time) (commit string, before bool) {
	if !c.Exists() {
		return "", false
	}
	limit := "--before=" + strconv.FormatInt(since.Unix(), 10)
	if commit, _ := git.Run(c.Root, "rev-list", "-1", "--first-parent", limit, "HEAD"); commit != "" {
		return commit, true
	}
	commit, _ = git.Run(c.Root, "rev-list", "--max-parents=0", "--first-parent", "HEAD")
	return commit, false
}

// filesIn returns the memory's markdown files in a commit, and the text of each.
func filesIn(s *store.Store, commit string) (files []*memory.File, texts []string, err error) {
	listing, err := git.Run(s.Memory.Root, append([]string{"ls-tree", "-r", "-z", commit, "--"}, paths(s)...)...)
	if err != nil {
		return nil, nil, err
	}
	var objects []string
	for _, line := range git.Split(listing) {
		about, path, _ := strings.Cut(line, "\t")
		isNote := strings.HasSuffix(strings.ToLower(path), ".md") && strings.HasPrefix(about, "100")
		if f := s.Memory.File(path); isNote && !s.Memory.Hidden(path) && memory.Sees(s.Project.Reach(), f.Scope) {
			files, objects = append(files, f), append(objects, about[strings.LastIndexByte(about, ' ')+1:])
		}
	}
	texts, err = git.Blobs(s.Memory.Root, objects)
	for i := range texts {
		texts[i], _ = files[i].Decode(texts[i])
	}
	return files, texts, err
}

func readPast(s *store.Store, since time.Time, docs []*memory.Document) (*past, error) {
	p := &past{byID: map[entry.ID]*entry.Entry{}}
	commit, before := lastCommit(s.Memory.Checkout, since)
	if commit == "" {
		return p, nil
	}
	files, texts, err := filesIn(s, commit)
	if err != nil {
		return nil, err
	}
	p.tracked = before || len(files) > 0
	current := map[string]*memory.Document{}
	for _, doc := range docs {
		if !doc.File.Carried {
			current[doc.File.Path] = doc
		}
	}
	then := make([]*memory.Document, len(files))
	memory.Parallel(len(files), func(i int) {
		then[i] = current[files[i].Path]
		if !before || then[i] == nil || then[i].Text != texts[i] {
			then[i] = files[i].Parse(texts[i])
		}
	})
	for _, doc := range then {
		now := current[doc.File.Path]
		for i := range doc.Entries {
			switch e := &doc.Entries[i]; {
			case doc == now:
				p.byID[e.ID] = e
			case !e.Archived && (before || e.Date < entry.DateOf(since) || !stillIn(now, e)):
				p.byID[e.ID], p.old = e, append(p.old, e)
			}
		}
	}
	return p, nil
}

func stillIn(doc *memory.Document, e *entry.Entry) bool {
	line, _, _ := strings.Cut(e.Text, "\n")
	return doc != nil && strings.Contains(doc.Text, line)
}
