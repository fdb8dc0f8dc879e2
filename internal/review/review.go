// Package review says whether a memory is working, what in it needs a person,
// and what can be put right without one.
//
// [Read] reads the memory, [Review.Apply] makes the repairs, and [Review.Judge]
// lists the findings. A new finding needs a kind in finding.go, and a finder in Judge.
package review

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"heed/internal/journal"
	"heed/internal/likeness"
	"heed/internal/project"
	"heed/internal/store"
	"heed/internal/view"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Review is a memory that has been read.
type Review struct {
	Project *project.Project
	Memory  *memory.Memory
	View    *view.View
	Docs    []*memory.Document
	// Entries are those in force, each once.
	Entries []*Entry

	// Findings, Results and Usage are filled in by [Review.Judge].
	Findings []*Finding
	Results  []*Result
	Usage    *Usage

	// store is for repairs alone.
	store *store.Store
	byID  map[entry.ID]*Entry
}

// An Entry is an entry with what it says.
type Entry struct {
	*entry.Entry
	likeness.Wording
	doc *memory.Document
}

// Run reads and judges what the store's user can reach. It changes nothing.
func Run(s *store.Store, progress func(done, of int)) *Review {
	r := Read(s, progress)
	r.Judge()
	return r
}

// Read reads what the store's user can reach.
func Read(s *store.Store, progress func(done, of int)) *Review {
	return of(s, s.View.Documents(s.Project.Reach(), progress))
}

// Reread is [Read] after a change. It keeps the files that are as they were.
func (r *Review) Reread() *Review {
	r.View.Refresh()
	earlier := map[string]*memory.Document{}
	for _, doc := range r.Docs {
		earlier[doc.File.Path] = doc
	}
	files := r.View.Files(r.Project.Reach())
	docs, failures := make([]*memory.Document, len(files)), make([]error, len(files))
	memory.Parallel(len(files), func(i int) {
		f := files[i]
		text, err := f.Text()
		old := earlier[f.Path]
		// What git has elsewhere can change how the same text reads.
		readsAlone := old != nil && !f.Carried && !old.File.Carried && len(f.Forgotten)+len(old.File.Forgotten) == 0
		switch {
		case err != nil:
			failures[i] = err
		case readsAlone && old.Text == text && old.File.Role == f.Role:
			docs[i] = old
		default:
			docs[i] = f.Parse(text)
		}
	})
	for _, err := range failures {
		r.Project.Fault(err)
	}
	return of(r.store, slices.DeleteFunc(docs, func(doc *memory.Document) bool { return doc == nil }))
}

func of(s *store.Store, docs []*memory.Document) *Review {
	r := &Review{Project: s.Project, Memory: s.Memory, View: s.View, Docs: docs, store: s}
	total := 0
	for _, doc := range r.Docs {
		total += len(doc.Entries)
	}
	all := make([]Entry, total) // in one piece, since there can be very many
	r.Entries, r.byID = make([]*Entry, 0, total), make(map[entry.ID]*Entry, total)
	for _, doc := range r.Docs {
		for i := range doc.Entries {
			if e := &doc.Entries[i]; !e.Archived && r.byID[e.ID] == nil && !doc.File.Carried {
				own := &all[len(r.Entries)]
				own.Entry, own.doc = e, doc
				r.byID[e.ID], r.Entries = own, append(r.Entries, own)
			}
		}
	}
	return r
}

// Judge works out the results and the findings. It changes nothing.
func (r *Review) Judge() {
	r.reduce()
	r.Usage, r.Results = ReadUsage(r.Project), r.results()
	r.Findings = r.find( // the slowest first, so that the processors finish together
		r.secrets, r.aged, r.patterns, r.lessons, r.repeats, r.common, r.oversized, r.copies, r.indexes,
		r.unguarded, r.tooWide, r.promotable, r.unreviewed, r.pace, r.waiting, r.candidates, r.proposals,
		r.worthKeeping, r.neglected, r.failingSync, r.conflicts, r.unknownAgents,
	)
}

func (r *Review) reduce() {
	workers := runtime.GOMAXPROCS(0)
	memory.Parallel(workers, func(n int) {
		var reducer likeness.Reducer
		for _, e := range r.Entries[n*len(r.Entries)/workers : (n+1)*len(r.Entries)/workers] {
			if e.Kind == entry.Correction {
				e.Wording = reducer.Of(e.Title())
			} else {
				e.Wording = reducer.Of(e.Text)
			}
		}
	})
}

// find returns what the finders find and nobody has dismissed, the most pressing first.
func (r *Review) find(finders ...func() []*Finding) []*Finding {
	r.Memory.Agents() // the finders share the listing, and must not each make it
	found := make([][]*Finding, len(finders))
	memory.Parallel(len(finders), func(i int) { found[i] = finders[i]() })
	listed := dismissedKeys(r.Project.Journal)
	findings := slices.DeleteFunc(slices.Concat(found...), func(f *Finding) bool {
		before := listed[f.Key]
		listed[f.Key] = true
		return before
	})
	slices.SortFunc(findings, func(a, b *Finding) int {
		switch {
		case a.Kind != b.Kind:
			return rank(a.Kind) - rank(b.Kind)
		case a.weight != b.weight:
			return b.weight - a.weight
		}
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Key, b.Key))
	})
	return findings
}

// ofKind returns the entries of one kind.
func (r *Review) ofKind(kind entry.Kind) (entries []*Entry) {
	for _, e := range r.Entries {
		if e.Kind == kind {
			entries = append(entries, e)
		}
	}
	return entries
}

func dismissedKeys(j journal.Journal) map[string]bool {
	keys := map[string]bool{}
	for _, key := range j.Dismissed().Read() {
		keys[key] = true
	}
	return keys
}

// Dismiss keeps a finding out of later reviews.
func (r *Review) Dismiss(f *Finding) error { return r.Project.Journal.Dismissed().Append(f.Key) }
