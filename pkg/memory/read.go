package memory

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/secret"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A Document is a file read into entries. Its entries and body are safe to
// show and to cache: secrets are masked and invisible characters are gone.
type Document struct {
	*reader.Document
	File *File
	// Text is the file's own, unmasked. Entries' offsets point into it.
	Text     string
	Problems []*problem.Problem
}

// Read reads the file. A missing file has no entries.
func (f *File) Read() (*Document, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	return f.Parse(text), nil
}

// Source returns text as the reader takes it.
func (f *File) Source(text string) reader.File {
	source := reader.File{Name: f.Name(), Role: f.Role, Text: text}
	// The date in a name that heed made is the file's, not that of its decisions.
	if isPublishedName(source.Name) {
		source.Name = ""
	}
	return source
}

// Parse reads text as if it were the file's.
func (f *File) Parse(text string) *Document {
	d := &Document{Document: reader.Read(f.Source(text)), File: f, Text: text}
	d.Body = Safe(d.Body)
	d.Topic = reader.Topic{Name: Safe(d.Topic.Name), Description: Safe(d.Topic.Description), Type: d.Topic.Type}
	d.Tail.Headings = safeAll(d.Tail.Headings)
	f.Finish(d.Entries)
	f.Finish(d.Aside)
	tellApart(d.Entries)
	for _, p := range d.Document.Problems {
		found := problem.At(f.Path, p.Line, p.Hint, Safe(p.Text))
		found.Minor = !p.Fault
		d.Problems = append(d.Problems, found)
	}
	return d
}

// tellApart gives its own id to a text that recurs under other headings, where
// it says something else: "Port 8080" under Staging and under Production.
func tellApart(entries []entry.Entry) {
	first, recurs := map[entry.ID]*entry.Entry{}, map[entry.ID]bool{}
	undated := func(e *entry.Entry) bool { return e.Date == e.Verified && !e.Archived }
	for i := range entries {
		if e := &entries[i]; undated(e) && first[e.ID] == nil {
			first[e.ID] = e
		} else if undated(e) && !slices.Equal(first[e.ID].Headings, e.Headings) {
			recurs[e.ID] = true
		}
	}
	// The first gets one too, or removing it would hand its id to the next.
	for i := range entries {
		if e := &entries[i]; undated(e) && recurs[e.ID] {
			text := cmp.Or(e.FirstText, e.Text)
			placed := entry.Entry{Scope: e.Scope, Kind: e.Kind, Text: strings.Join(e.Headings, "\n") + "\n" + text}
			e.ID = placed.Identify()
		}
	}
}

// Searchable returns all that a search may find: what was set aside, then the entries.
func (d *Document) Searchable() []entry.Entry {
	if len(d.Aside) == 0 {
		return d.Entries
	}
	return slices.Concat(d.Aside, d.Entries)
}

// AllProblems returns the reader's problems, and that of a text that is not UTF-8.
func (d *Document) AllProblems() []*problem.Problem {
	if p := d.File.Misencoded(d.Text); p != nil {
		return append([]*problem.Problem{p}, d.Problems...)
	}
	return d.Problems
}

// Misencoded returns the problem of a text that is not UTF-8, or nil.
func (f *File) Misencoded(text string) *problem.Problem {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return nil
	}
	at := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
	line := 1 + strings.Count(text[:at], "\n")
	return problem.At(f.Path, line, "save it as UTF-8", "is not UTF-8, so some characters cannot be read")
}

// Finish makes entries that the reader found safe, and names them.
func (f *File) Finish(entries []entry.Entry) {
	const chunk = 1024
	Parallel((len(entries)+chunk-1)/chunk, func(n int) {
		var headings, safe []string
		for i := n * chunk; i < min(len(entries), (n+1)*chunk); i++ {
			e := &entries[i]
			if !slices.Equal(e.Headings, headings) {
				headings, safe = e.Headings, safeAll(e.Headings)
			}
			e.Text, e.Short, e.Headings = Safe(e.Text), Safe(e.Short), safe
			e.Caption, e.FirstText = Safe(e.Caption), Safe(e.FirstText)
			e.Comment = entry.Comment(Safe(string(e.Comment)))
			for j := range e.Guards {
				g := &e.Guards[j]
				g.Rule = Safe(g.Rule)
				for k := range g.Conditions {
					g.Conditions[k].Value = Safe(g.Conditions[k].Value)
				}
			}
			e.Path, e.Scope, e.Archived = f.Path, f.Scope, e.Archived || f.Archived
			e.ID = e.Identify()
			e.Archived = e.Archived || slices.Contains(f.Forgotten, e.ID)
		}
	})
}

// Safe returns text as heed may store or show it. Invisible characters go
// first, since one inside a key would hide it from the mask.
func Safe(text string) string { return secret.Mask(plain.Text(text)) }

// SafeLine is [Safe] on one line.
func SafeLine(text string) string { return secret.Mask(plain.Line(Safe(text))) }

func safeAll(texts []string) []string {
	safe := slices.Clone(texts)
	for i, text := range safe {
		safe[i] = Safe(text)
	}
	return safe
}

// Parallel calls do with each number below n, on all processors. A panic is
// raised again in the caller, where the hook can recover from it.
func Parallel(n int, do func(i int)) {
	if n == 1 {
		do(0)
		return
	}
	var next atomic.Int64
	var failure atomic.Pointer[any]
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if p := recover(); p != nil {
					failure.Store(&p)
				}
			}()
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				do(int(i))
			}
		})
	}
	workers.Wait()
	if p := failure.Load(); p != nil {
		panic(*p)
	}
}
