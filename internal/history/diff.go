package history

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/git"
	"heed/internal/likeness"
	"heed/internal/session"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Difference is an entry that was added, changed or removed.
type Difference struct {
	// Old is nil for an added entry, New for a removed one.
	Old, New *entry.Entry
	// By is entry.User or entry.Agent.
	By string
}

// Entry returns the entry as it is, or last was.
func (d *Difference) Entry() *entry.Entry { return cmp.Or(d.New, d.Old) }

// Diff compares the memory's files, committed or not, with the last commit
// before since. For what git does not track, the entries' dates decide.
func Diff(s *store.Store, since time.Time, progress func(done, of int)) ([]Difference, error) {
	docs := s.View.Documents(s.Project.Reach(), progress)
	old, unchanged, tracked, err := past(s, since, docs)
	if err != nil {
		return nil, err
	}
	byAgents := agentLines(s, since)
	first, minute := entry.DateOf(since), since.Hour()*60+since.Minute()
	recent := func(e *entry.Entry) bool {
		return e.Date > first || e.Date == first && (e.Comment.Minute() < 0 || e.Comment.Minute() >= minute)
	}
	was, now := map[entry.ID]*entry.Entry{}, map[entry.ID]bool{}
	for _, e := range old {
		was[e.ID] = e
	}
	for _, doc := range docs {
		for i := 0; i < len(doc.Entries) && unchanged[doc.File.Path]; i++ {
			was[doc.Entries[i].ID] = &doc.Entries[i]
		}
	}
	var differences []Difference
	for _, doc := range docs {
		undatedNew := doc.File.Stamp.Modified > since.UnixNano()
		for i := range doc.Entries {
			e := &doc.Entries[i]
			if e.Archived || now[e.ID] || doc.File.Carried {
				continue
			}
			now[e.ID] = true
			// A log's lines reach git late or never, so their own dates count.
			byDate := !tracked || e.Kind == entry.Decision && e.Date != 0 && e.Comment != "" || s.Memory.IsLive(doc.File)
			switch before := was[e.ID]; {
			case before == nil && (!byDate || recent(e) || e.Date == 0 && undatedNew):
				differences = append(differences, Difference{New: e})
			case before != nil && !slices.EqualFunc(before.Guards, e.Guards, func(a, b entry.Guard) bool { return a.String() == b.String() }):
				differences = append(differences, Difference{Old: before, New: e})
			}
		}
	}
	differences = pairEdits(differences, slices.DeleteFunc(old, func(e *entry.Entry) bool {
		known := now[e.ID]
		now[e.ID] = true
		return known
	}))
	for _, doc := range docs { // what was written and forgotten with no commit between
		for i := range doc.Entries {
			if e := &doc.Entries[i]; doc.File.Archived && e.Kind != entry.Archive && !now[e.ID] && was[e.ID] == nil && (tracked || recent(e)) && doc.File.Stamp.Modified > since.UnixNano() {
				differences, now[e.ID] = append(differences, Difference{Old: e}), true
			}
		}
	}
	for i := range differences {
		differences[i].By = author(&differences[i], byAgents)
	}
	slices.SortStableFunc(differences, func(a, b Difference) int {
		return cmp.Or(strings.Compare(a.Entry().Scope, b.Entry().Scope), int(a.Entry().Kind)-int(b.Entry().Kind), int(a.Entry().Date-b.Entry().Date))
	})
	return differences, nil
}

// past returns the entries of the files that differ from the last commit
// before since, as they were, and the paths of those that do not differ.
func past(s *store.Store, since time.Time, docs []*memory.Document) (old []*entry.Entry, unchanged map[string]bool, tracked bool, err error) {
	if !s.Memory.Checkout.Exists() {
		return nil, nil, false, nil
	}
	root := s.Memory.Root
	base, _ := git.Run(root, "rev-list", "-1", "--first-parent", "--before="+strconv.FormatInt(since.Unix(), 10), "HEAD")
	if base == "" { // the repository is younger, so its first commit is the most that is known
		if base, _ = git.Run(root, "rev-list", "--max-parents=0", "--first-parent", "HEAD"); base == "" {
			return nil, nil, false, nil
		}
	} else {
		tracked = true
	}
	listing, err := git.Run(root, append([]string{"ls-tree", "-r", "-z", base, "--"}, paths(s)...)...)
	if err != nil {
		return nil, nil, false, err
	}
	var files, objects []string
	for _, line := range git.Split(listing) {
		about, file, _ := strings.Cut(line, "\t")
		if strings.HasSuffix(strings.ToLower(file), ".md") && strings.HasPrefix(about, "100") && memory.Sees(s.Project.Reach(), s.Memory.File(file).Scope) {
			files, objects = append(files, file), append(objects, about[strings.LastIndexByte(about, ' ')+1:])
		}
	}
	texts, err := git.Blobs(root, objects)
	if err != nil {
		return nil, nil, false, err
	}
	current := map[string]string{}
	for _, doc := range docs {
		current[doc.File.Path] = doc.Text
	}
	unchanged = map[string]bool{}
	parsed := make([][]entry.Entry, len(files))
	sources := make([]*memory.File, len(files))
	for i, file := range files {
		sources[i] = s.Memory.File(file)
		if texts[i], _ = sources[i].Decode(texts[i]); tracked && texts[i] == current[file] {
			unchanged[file] = true
		}
	}
	memory.Parallel(len(files), func(i int) {
		if !unchanged[files[i]] {
			parsed[i] = sources[i].Parse(texts[i]).Entries
		}
	})
	for _, entries := range parsed {
		for i := range entries {
			if e := &entries[i]; !e.Archived && (tracked || e.Date < entry.DateOf(since) || !stillThere(e, current)) {
				old = append(old, e)
			}
		}
	}
	return old, unchanged, tracked || len(files) > 0, nil
}

func stillThere(e *entry.Entry, current map[string]string) bool {
	line, _, _ := strings.Cut(e.Text, "\n")
	return strings.Contains(current[e.Path], line)
}

// pairEdits takes a removed and an added entry of one file that share most of
// their words for one that was changed. The rest were removed.
func pairEdits(differences []Difference, removed []*entry.Entry) []Difference {
	const leastOverlap, mostCompared = 0.5, 200
	added := map[string][]int{}
	for i, d := range differences {
		if d.Old == nil {
			added[d.New.Path] = append(added[d.New.Path], i)
		}
	}
	wordings := map[int]likeness.Wording{}
	for _, e := range removed {
		candidates := added[e.Path]
		near, _ := slices.BinarySearchFunc(candidates, e.Line, func(i, line int) int { return differences[i].New.Line - line })
		best, most, wording := -1, leastOverlap, likeness.Of(e.Text)
		for _, i := range candidates[max(near-mostCompared/2, 0):min(near+mostCompared/2, len(candidates))] {
			if _, ok := wordings[i]; !ok {
				wordings[i] = likeness.Of(differences[i].New.Text)
			}
			if overlap := wording.Overlap(wordings[i]); differences[i].Old == nil && overlap >= most {
				best, most = i, overlap
			}
		}
		if best >= 0 {
			differences[best].Old = e
		} else {
			differences = append(differences, Difference{Old: e})
		}
	}
	return differences
}

// agentLines returns the lines that sessions added and removed, by sign and path.
func agentLines(s *store.Store, since time.Time) map[string]string {
	lines := map[string]*strings.Builder{}
	for _, log := range session.All(s.Project.Journal) {
		if log.Written().Before(since) {
			break
		}
		for _, r := range log.Read() {
			change := r.Changed
			if change == nil {
				continue
			}
			for _, h := range change.Hunks {
				for sign, text := range map[string][]string{"+": h.Added, "-": h.Removed} {
					if lines[sign+change.Path] == nil {
						lines[sign+change.Path] = new(strings.Builder)
					}
					lines[sign+change.Path].WriteString(strings.Join(text, "\n") + "\n")
				}
			}
		}
	}
	joined := map[string]string{}
	for key, b := range lines {
		joined[key] = b.String()
	}
	return joined
}

// author trusts a new entry's comment. An edit keeps the old comment, so there,
// and where there is none, what no session did was done by hand.
func author(d *Difference, byAgents map[string]string) string {
	if d.New != nil && d.New.Comment.Has(entry.By) && (d.Old == nil || d.Old.Comment != d.New.Comment) {
		return d.New.Comment.Get(entry.By)
	}
	sign := "+"
	if d.New == nil {
		sign = "-"
	}
	if line, _, _ := strings.Cut(d.Entry().Text, "\n"); strings.Contains(byAgents[sign+d.Entry().Path], line) {
		return entry.Agent
	}
	return entry.User
}
