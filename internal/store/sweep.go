package store

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/journal/tsv"
	"heed/internal/plain"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Every prompt reads the watched entries, so only the newest are.
const (
	mostWatched = 500
	watchAge    = 30 * 24 * time.Hour
)

// A watched entry is one that heed wrote to a file that git may throw away.
type watched struct {
	// stamp is the file's when it was last seen to hold the entry.
	path, stamp, header, markdown string
	saved                         time.Time
}

func (w watched) record() tsv.Record {
	r := tsv.NewRecord("watched", w.path, w.stamp, w.header, w.markdown)
	r.Time = w.saved
	return r
}

func (s *Store) watchLog(scope string) tsv.Log {
	return tsv.At(s.Project.Journal, "watched", disk.Key(s.Memory.Checkout.Root, scope))
}

// watch notes an entry that was just written, so that it outlasts a sweep.
func (s *Store) watch(f *memory.File, header string, e *entry.Entry) {
	if !s.Memory.Checkout.Exists() || s.Memory.IsLive(f) && s.Memory.LogsIgnored() {
		return
	}
	// The entry is in its file, and the journal failing is reported at the start.
	if unlock, err := s.lockJournal(); err == nil {
		defer unlock()
		_ = s.watchLog(f.Scope).Append(watched{f.Path, disk.StampAt(f.Abs()).String(), header, e.Markdown(), time.Now()}.record())
	}
}

// PutBack restores the entries that a sweep took and git has nowhere, and stops
// watching those that were taken out on purpose. certain says that there has
// been a sweep since the last call.
func (s *Store) PutBack(certain bool, scopes ...string) {
	if !s.Memory.Checkout.Exists() {
		return
	}
	defer s.OutsideSession()()
	for _, scope := range scopes {
		log := s.watchLog(scope)
		if records := log.Read(); len(records) > 2*mostWatched || len(s.changedFiles(records)) > 0 {
			for _, swept := range s.look(log, certain) {
				s.Project.Fault(s.putBack(swept))
			}
		}
	}
}

// putBack restores entries of one file, in one write.
func (s *Store) putBack(swept []watched) error {
	f, changes := s.Memory.Written(swept[0].path), s.Changes
	var entries []*entry.Entry
	for _, w := range swept {
		for _, e := range f.Parse(w.markdown).Entries {
			entries = append(entries, &e)
		}
	}
	if err := errors.Join(s.Create(f, swept[0].header), s.AddAll(f, entries)); err != nil || s.Changes == changes {
		return err
	}
	s.Notices = append(s.Notices, "put "+plain.Count(len(entries), "entry")+" back into "+plain.Line(f.Path)+
		" that git had discarded with other changes (`"+s.Project.Program+" forget` removes an entry)")
	return s.IndexTopics(f)
}

// changedFiles returns the files that are not as they were last seen.
func (s *Store) changedFiles(records []tsv.Record) (changed []*memory.File) {
	seen := map[string]bool{}
	for _, r := range slices.Backward(records) {
		if path := r.Field(0); !seen[path] {
			seen[path] = true
			if f := s.Memory.Written(path); disk.StampAt(f.Abs()).String() != r.Field(1) {
				changed = append(changed, f)
			}
		}
	}
	return changed
}

// look brings a log up to date with its files, and returns what was swept
// from each.
func (s *Store) look(log tsv.Log, certain bool) (swept [][]watched) {
	unlock, err := s.lockJournal()
	if err != nil {
		return nil
	}
	defer unlock()
	records := slices.DeleteFunc(log.Read(), func(r tsv.Record) bool { return s.Project.Now.Sub(r.Time) > watchAge })
	records = records[max(len(records)-mostWatched, 0):]
	byPath := map[string][]watched{}
	for _, r := range records {
		byPath[r.Field(0)] = append(byPath[r.Field(0)], watched{r.Field(0), r.Field(1), r.Field(2), r.Field(3), r.Time})
	}
	for _, f := range s.changedFiles(records) {
		there, missing := s.sortOut(f, byPath[f.Path])
		// A file's old records stay until what was swept is back, in case of a kill.
		if missing = s.swept(f, missing, certain); len(missing) > 0 {
			swept = append(swept, missing)
		} else {
			byPath[f.Path] = there
		}
	}
	records = nil
	for _, all := range byPath {
		for _, w := range all {
			records = append(records, w.record())
		}
	}
	slices.SortStableFunc(records, func(a, b tsv.Record) int { return a.Time.Compare(b.Time) })
	_ = log.Set(records...) // at worst the files are looked at again
	return swept
}

// sortOut parts the entries that a file has, as it now has them, from the rest.
func (s *Store) sortOut(f *memory.File, all []watched) (there, missing []watched) {
	stamp := disk.StampAt(f.Abs()).String()
	text, err := f.Text()
	if err != nil { // whoever needs the file reports it
		return all, nil
	}
	blocks, header := map[string]string{}, ""
	for _, w := range all {
		blocks[entry.Opening(w.markdown)], header = "", cmp.Or(header, w.header)
	}
	open := ""
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "  ") {
			open = entry.Opening(line)
		}
		if block, ok := blocks[open]; ok && (block == "" || strings.HasPrefix(line, "  ")) {
			blocks[open] += strings.TrimRight(line, "\r\n") + "\n"
		}
	}
	for _, w := range slices.Backward(all) {
		opening := entry.Opening(w.markdown)
		block, first := blocks[opening]
		delete(blocks, opening)
		switch w.header = header; {
		case first && block == "":
			missing = append(missing, w)
		case first:
			w.stamp, w.markdown = stamp, memory.Safe(block)
			there = append(there, w)
		}
	}
	slices.Reverse(there)
	slices.Reverse(missing)
	return there, missing
}

// swept returns those of a file's missing entries that a sweep has taken.
func (s *Store) swept(f *memory.File, missing []watched, certain bool) []watched {
	checkout, isWork := s.Memory.Checkout, func(path string) bool { return !s.Memory.HoldsPath(path) }
	if len(missing) == 0 || !certain && !checkout.Swept(f.Path, missing[len(missing)-1].saved, isWork) {
		return nil
	}
	kept := git.Changes(checkout.Root, "--all", missing[0].saved, f.Path) + "\n" + checkout.Stashed(f.Path)
	return slices.DeleteFunc(missing, func(w watched) bool { return entry.HasOpening(kept, entry.Opening(w.markdown)) })
}

func (s *Store) lockJournal() (unlock func(), err error) {
	if err := os.MkdirAll(s.Project.Journal.Dir, 0o700); err != nil {
		return nil, err
	}
	return disk.Lock(s.Project.Journal.Dir, s.Wait)
}
