// Package recall chooses, from the index, the entries that an agent is given.
// It chooses by their [index.EntryMeta], reads the text of no more than could
// fit, and leaves the wording to package inject.
package recall

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/search"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// A Request is what every injection depends on.
type Request struct {
	Index *index.Index
	// Meaning is nil where words alone are to count.
	Meaning *search.Meaning
	Budget  int
	search.Age
	// Program is the name by which the agent runs heed.
	Program string
	// Unmerged returns the other branch that a decision holds on alone, if any. It may be nil.
	Unmerged func(*entry.Entry) string
	// Loaded reports whether the client has shown a promoted correction itself.
	// It may be nil.
	Loaded func(*entry.Entry) bool
	// Seen holds the entries that are in the context: true if whole, false if shortened.
	Seen  map[entry.ID]bool
	Notes []inject.Note
	// Without is an entry to pass over, to learn what difference it makes.
	Without entry.ID
}

// wanted reports whether an entry may be injected at all.
func (r *Request) wanted(m *index.EntryMeta) bool {
	if m.Archived || m.Expired(r.Today) || m.ID == r.Without {
		return false
	}
	return !m.Promoted || r.Loaded == nil || !r.Loaded(r.Index.Entry(m.Number))
}

// read returns the entries of a list, ready to be shown.
func (r *Request) read(list []index.EntryMeta) []inject.Entry {
	entries := make([]inject.Entry, len(list))
	for i := range list {
		e := r.Index.Entry(list[i].Number)
		// A correction in a topic file says it all; the file's name adds nothing.
		if file := r.Index.FileOf(list[i].Number); e.Kind == entry.Correction && file.Role != file.Kind() {
			topic := r.Index.Details(file).Topic.Name
			e.Headings = slices.DeleteFunc(e.Headings, func(heading string) bool { return heading == topic })
		}
		entries[i] = inject.Entry{Entry: e, Number: list[i].Number, Remark: r.remark(e, &list[i])}
	}
	return entries
}

// OnBranch begins the remark on a decision of another branch.
const OnBranch = "(on branch "

// remark returns what a reader must know before relying on an entry.
func (r *Request) remark(e *entry.Entry, m *index.EntryMeta) string {
	var remarks []string
	if r.Unmerged != nil {
		if branch := r.Unmerged(e); branch != "" {
			remarks = append(remarks, OnBranch+branch+")")
		}
	}
	if m.Stale(r.Today, r.StaleDays) {
		remarks = append(remarks, fmt.Sprintf("(%d days old, may be stale)", r.Today-m.Checked))
	} else if m.Until != 0 {
		remarks = append(remarks, "(until "+m.Until.String()+")")
	}
	return strings.Join(remarks, " ")
}

// distinct joins lists, keeping the first of each entry.
func distinct(lists ...[]index.EntryMeta) []index.EntryMeta {
	var all []index.EntryMeta
	seen := map[entry.ID]bool{}
	for _, list := range lists {
		for _, m := range list {
			if !seen[m.ID] {
				all, seen[m.ID] = append(all, m), true
			}
		}
	}
	return all
}

// alternate takes from two lists by turns.
func alternate[T any](a, b []T) []T {
	var both []T
	n := min(len(a), len(b))
	for i := range n {
		both = append(both, a[i], b[i])
	}
	return slices.Concat(both, a[n:], b[n:])
}

// ofKind returns the entries of a list that are of one of the kinds.
func ofKind(list []index.EntryMeta, kinds ...entry.Kind) []index.EntryMeta {
	other := func(m index.EntryMeta) bool { return !slices.Contains(kinds, m.Kind) }
	return slices.DeleteFunc(slices.Clone(list), other)
}
