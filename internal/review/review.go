// Package review finds what in a memory needs a person, and what can be put
// right without one.
package review

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/internal/shell"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// The kinds of finding, the most pressing first.
const (
	Secret     = "secret"
	Sync       = "sync"
	Conflict   = "conflict"
	Clash      = "clash"
	Aside      = "aside"
	Proposal   = "proposal"
	Candidate  = "candidate"
	Unreviewed = "unreviewed"
	Pace       = "pace"
	Promote    = "promote"
	Expired    = "expired"
	Common     = "common"
	Oversized  = "oversized"
	Index      = "index"
	Duplicate  = "duplicate"
	Pattern    = "pattern"
	Lesson     = "lesson"
	Keep       = "keep"
	Neglected  = "neglected"
	Stale      = "stale"
)

func rank(kind string) int {
	return slices.Index([]string{
		Secret, Sync, Conflict, Clash, Aside, Proposal, Candidate, Unreviewed, Pace, Promote, Expired, Common,
		Oversized, Index, Duplicate, Pattern, Lesson, Keep, Neglected, Stale,
	}, kind)
}

// A Finding is one thing to put right.
type Finding struct {
	Kind    string `json:"kind"`
	Agent   string `json:"agent"`
	ID      string `json:"id"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Summary string `json:"summary"`
	// Fix is the command that resolves it, for a shell.
	Fix string `json:"fix"`

	Evidence []string `json:"-"`
	// Key stays the same from one review to the next, so that it can be dismissed.
	Key string `json:"-"`
	// Args are the arguments of Fix, if that is a heed command. If Draft is
	// set, Args[1] is a text that a person may want to reword.
	Args  []string `json:"-"`
	Draft bool     `json:"-"`
	// Repair is set if the fix needs no judgement and loses nothing.
	Repair *Repair `json:"-"`

	weight int // orders findings of one kind
}

// A Review is a memory that has been read and judged.
type Review struct {
	*store.Store
	Docs     []*memory.Document
	Findings []*Finding
	// Entries are those in force, each once.
	Entries []*Entry
	Usage   *Usage
	// Counts holds what View.Firings does.
	Counts map[entry.ID]int

	byID map[entry.ID]*Entry
}

// An Entry is an entry with what it says.
type Entry struct {
	*entry.Entry
	likeness.Wording
	doc *memory.Document
}

// Run reviews what the store's user can reach. It changes nothing.
func Run(s *store.Store, progress func(done, of int)) *Review {
	r := &Review{Store: s, Docs: s.View.Documents(s.Project.Reach(), progress), Usage: ReadUsage(s.Project), Counts: s.View.Firings()}
	r.gather()
	finders := []func() []*Finding{
		r.patterns, r.oversized, r.lessons, r.secrets, r.repeats, r.common, r.copies, r.indexes,
		r.waiting, r.queued, r.corrections, r.pace, r.aged, r.worthKeeping, r.neglected, r.failingSync, r.conflicts,
	}
	s.Memory.Agents() // the finders share the listing, and must not each make it
	found := make([][]*Finding, len(finders))
	memory.Parallel(len(finders), func(i int) { found[i] = finders[i]() })
	dismissed := dismissedKeys(s.Project.Journal)
	r.Findings = slices.DeleteFunc(slices.Concat(found...), func(f *Finding) bool {
		listed := dismissed[f.Key]
		dismissed[f.Key] = true
		return listed
	})
	slices.SortStableFunc(r.Findings, func(a, b *Finding) int {
		if a.Kind != b.Kind {
			return rank(a.Kind) - rank(b.Kind)
		}
		return cmp.Or(b.weight-a.weight, strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	return r
}

func (r *Review) gather() {
	total := 0
	for _, doc := range r.Docs {
		total += len(doc.Entries)
	}
	all := make([]Entry, 0, total)
	r.byID = make(map[entry.ID]*Entry, total)
	for _, doc := range r.Docs {
		for i := range doc.Entries {
			if e := &doc.Entries[i]; !e.Archived && r.byID[e.ID] == nil && !doc.File.Carried {
				all = append(all, Entry{Entry: e, doc: doc})
				r.byID[e.ID], r.Entries = &all[len(all)-1], append(r.Entries, &all[len(all)-1])
			}
		}
	}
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

func dismissedKeys(j journal.Journal) map[string]bool {
	keys := map[string]bool{}
	for _, key := range j.Dismissed().Read() {
		keys[key] = true
	}
	return keys
}

// Dismiss keeps a finding out of later reviews.
func (r *Review) Dismiss(f *Finding) error { return r.Project.Journal.Dismissed().Append(f.Key) }

func key(kind string, parts ...string) string { return disk.Key(append(parts, kind)...) }

// about returns a finding about an entry.
func about(kind string, e *entry.Entry, summary string) *Finding {
	return &Finding{Kind: kind, Agent: e.Scope, ID: e.ID.String(), Path: e.Path, Line: e.Line, Summary: summary, Key: key(kind, e.ID.String())}
}

// aboutFile returns a finding that a person resolves in an editor.
func aboutFile(kind string, f *memory.File, line int, summary string) *Finding {
	fix := "${EDITOR:-vi} +" + strings.ReplaceAll(plain.Number(line), ",", "") + " " + shell.Quote("./"+f.Path)
	return &Finding{Kind: kind, Agent: f.Scope, Path: f.Path, Line: line, Summary: summary, Fix: fix, Key: key(kind, f.Path)}
}

// fixedBy gives a finding its heed command.
func (r *Review) fixedBy(f *Finding, args ...string) *Finding {
	f.Args, f.Fix = args, shell.Quote(r.Project.Program)
	for _, arg := range args {
		f.Fix += " " + shell.Quote(arg)
	}
	return f
}

// drafted gives a finding a command that saves a text in a scope.
func (r *Review) drafted(f *Finding, command, text, scope string, flags ...string) *Finding {
	args := append([]string{command, strings.TrimLeft(plain.Line(text), "- ")}, flags...)
	if _, known := r.Memory.Agent(scope); known {
		args = append(args, "--agent="+scope)
	} else if scope == entry.Shared {
		args = append(args, "--shared")
	}
	f.Draft = true
	return r.fixedBy(f, args...)
}

func quote(e *entry.Entry) string { return "“" + plain.Clip(plain.Line(e.Title()), 120) + "”" }

func cite(e *entry.Entry) string { return e.Place() + " " + quote(e) }
