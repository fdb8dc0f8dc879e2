package history

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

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
	then, err := readPast(s, since, docs)
	if err != nil {
		return nil, err
	}
	c := &comparison{memory: s.Memory, since: since, past: then, seen: map[entry.ID]bool{}}
	differences := pairEdits(c.addedOrGuarded(docs), c.removed())
	differences = append(differences, c.shortLived(docs)...)
	byAgents := agentLines(s, since)
	for i := range differences {
		differences[i].By = author(&differences[i], byAgents)
	}
	slices.SortStableFunc(differences, func(x, y Difference) int {
		a, b := x.Entry(), y.Entry()
		return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Date, b.Date))
	})
	return differences, nil
}

// A comparison goes through the entries, each id once.
type comparison struct {
	*past
	memory *memory.Memory
	since  time.Time
	seen   map[entry.ID]bool
}

// recent reports whether an entry's own date and time are not before since.
func (c *comparison) recent(e *entry.Entry) bool {
	first, minute := entry.DateOf(c.since), c.since.Hour()*60+c.since.Minute()
	return e.Date > first || e.Date == first && (e.Comment.Minute() < 0 || e.Comment.Minute() >= minute)
}

func (c *comparison) written(f *memory.File) bool { return f.Stamp.Modified > c.since.UnixNano() }

// addedOrGuarded returns the entries in force that are new, or have other guards.
func (c *comparison) addedOrGuarded(docs []*memory.Document) (differences []Difference) {
	for _, doc := range docs {
		for i := range doc.Entries {
			e := &doc.Entries[i]
			if e.Archived || c.seen[e.ID] || doc.File.Carried {
				continue
			}
			c.seen[e.ID] = true
			// A log's lines reach git late or never, so their own dates count.
			logged := e.Kind == entry.Decision && e.Date != 0 && e.Comment != "" || c.memory.IsLive(doc.File)
			isNew := c.tracked && !logged || c.recent(e) || e.Date == 0 && c.written(doc.File)
			if before := c.byID[e.ID]; before == nil && isNew || before != nil && before.GuardList() != e.GuardList() {
				differences = append(differences, Difference{Old: before, New: e})
			}
		}
	}
	return differences
}

// removed returns the old entries that have not been seen.
func (c *comparison) removed() (gone []*entry.Entry) {
	for _, e := range c.old {
		if !c.seen[e.ID] {
			c.seen[e.ID] = true
			gone = append(gone, e)
		}
	}
	return gone
}

// shortLived returns what was written and forgotten with no commit between.
func (c *comparison) shortLived(docs []*memory.Document) (differences []Difference) {
	for _, doc := range docs {
		if !doc.File.Archived || !c.written(doc.File) {
			continue
		}
		for i := range doc.Entries {
			e := &doc.Entries[i]
			if e.Kind != entry.Archive && !c.seen[e.ID] && c.byID[e.ID] == nil && (c.tracked || c.recent(e)) {
				c.seen[e.ID] = true
				differences = append(differences, Difference{Old: e})
			}
		}
	}
	return differences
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
		distance := func(i, line int) int { return differences[i].New.Line - line }
		near, _ := slices.BinarySearchFunc(candidates, e.Line, distance)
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

// agentLines returns the lines that sessions added and removed, by "+" or "-" and path.
func agentLines(s *store.Store, since time.Time) map[string][]byte {
	lines := map[string][]byte{}
	add := func(key string, text []string) { lines[key] = append(lines[key], strings.Join(text, "\n")+"\n"...) }
	for _, log := range session.All(s.Project.Journal) {
		if log.Written().Before(since) {
			break
		}
		for _, r := range log.Read() {
			if r.Changed == nil {
				continue
			}
			for _, h := range r.Changed.Hunks {
				add("+"+r.Changed.Path, h.Added)
				add("-"+r.Changed.Path, h.Removed)
			}
		}
	}
	return lines
}

// author says who made a change. A new entry's comment tells that. Otherwise it
// was an agent if a session's record has the line, and else a person.
func author(d *Difference, byAgents map[string][]byte) string {
	if d.New != nil && d.New.Comment.Has(entry.By) && (d.Old == nil || d.Old.Comment != d.New.Comment) {
		return d.New.Comment.Get(entry.By)
	}
	sign := "+"
	if d.New == nil {
		sign = "-"
	}
	if line, _, _ := strings.Cut(d.Entry().Text, "\n"); bytes.Contains(byAgents[sign+d.Entry().Path], []byte(line)) {
		return entry.Agent
	}
	return entry.User
}
