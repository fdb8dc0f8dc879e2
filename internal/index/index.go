// Package index is the cache of parsed entries and their postings.
//
// It holds nothing that the files do not, and answers the same whether it was
// warm, missing or damaged. Any number of processes may use one cache at once,
// with no lock: each of its files is written whole and never changed.
package index

import (
	"math"
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"heed/internal/disk"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// An Index answers for a list of files. Their entries are numbered in order,
// from zero, however the cache happens to store them.
type Index struct {
	Files []File
	// Entries counts the entries, Terms the terms in them.
	Entries, Terms int

	listed     []*memory.File
	unreadable []error
	prefix     string
	layers     []*layer
	// buffer is read into again and again, since fresh memory costs more than the read.
	buffer []byte
	// only, if set, is the one kind of entry that has postings.
	only *entry.Kind
}

// A File is a file with the numbers of its entries.
type File struct {
	*memory.File
	First, Count int
	record       *record
}

// Kind returns the kind of the file's entries, which frontmatter can change.
func (f *File) Kind() entry.Kind { return f.record.role }

// BearsOnCalls reports whether the file has corrections, guards or faults.
func (f *File) BearsOnCalls() bool {
	return f.record.role == entry.Correction || f.record.hasGuards || f.record.hasFaults
}

// Settled reports whether any later write is sure to change the file's stamp.
func (f *File) Settled() bool { return f.record.settled }

// NewestFirst reports the direction of a log.
func (f *File) NewestFirst() bool { return f.record.newestFirst }

// Sum returns a hash of the file's place and content.
func (f *File) Sum() uint64 { return f.record.key ^ f.record.sum }

// A liveSpan is a span that a file still uses, with its first entry's number.
type liveSpan struct {
	span
	number int
}

// Open brings the cache up to date with the files. Its own files begin with
// prefix; if that is empty or cannot be written, the index lives in memory.
func Open(prefix string, files []*memory.File) *Index { return OpenWithin(prefix, files, math.MaxInt) }

// OpenWithin is [Open] if that takes parsing at most so many bytes, and otherwise returns nil.
func OpenWithin(prefix string, files []*memory.File, most int) *Index {
	x := &Index{listed: files, prefix: prefix}
	for parent := Program(); prefix != "" && len(x.layers) < maxLayers; {
		l := openLayer(x.path(len(x.layers)), len(x.layers), parent)
		if l == nil {
			break
		}
		x.layers, parent = append(x.layers, l), l.id
	}
	updated := true
	if !intact(func() { updated = x.update(most) }) {
		x.rebuild()
	}
	if !updated {
		x.Close()
		return nil
	}
	return x
}

// Program identifies the running build, for anything cached from its work.
func Program() uint64 {
	program.once.Do(func() {
		path, _ := os.Executable()
		stamp := disk.StampAt(path)
		program.id = disk.Stamp{Size: stamp.Size, Modified: stamp.Modified}.Sum()
	})
	return program.id
}

var program struct {
	once sync.Once
	id   uint64
}

func (x *Index) path(level int) string { return x.prefix + "." + strconv.Itoa(level) }

// Close releases the cache's files.
func (x *Index) Close() { x.drop(0) }

func (x *Index) drop(level int) {
	for _, l := range x.layers[level:] {
		l.close()
	}
	x.layers = x.layers[:level]
}

func (x *Index) rebuild() {
	x.drop(0)
	x.update(math.MaxInt)
}

// heal runs a read, and runs it again on a new index if the cache is damaged.
func (x *Index) heal(read func()) {
	if !intact(read) {
		x.rebuild()
		read()
	}
}

// number gives the entries their numbers.
func (x *Index) number(records []*record) {
	x.Files, x.Entries, x.Terms = slices.Grow(x.Files[:0], len(records)), 0, 0
	for _, l := range x.layers {
		l.live = make([]liveSpan, 0, len(l.records))
	}
	for i, r := range records {
		if r == nil {
			continue
		}
		first := x.Entries
		for _, s := range r.spans {
			if x.only == nil || *x.only == r.role {
				x.layers[s.level].live = append(x.layers[s.level].live, liveSpan{s, x.Entries})
			}
			x.Entries += s.count
		}
		x.Terms += r.terms
		x.Files = append(x.Files, File{x.listed[i], first, x.Entries - first, r})
	}
	for _, l := range x.layers {
		slices.SortFunc(l.live, func(a, b liveSpan) int { return a.first - b.first })
	}
}

// Only limits the postings to those of one kind of entry, and returns x.
func (x *Index) Only(kind entry.Kind) *Index {
	x.only = &kind
	for _, l := range x.layers {
		l.live = slices.DeleteFunc(l.live, func(s liveSpan) bool { return x.FileOf(s.number).Kind() != kind })
	}
	return x
}

// FileOf returns the file that holds an entry.
func (x *Index) FileOf(number int) *File {
	return &x.Files[sort.Search(len(x.Files), func(i int) bool { return x.Files[i].First+x.Files[i].Count > number })]
}

func (x *Index) locate(number int) (*File, *layer, EntryMeta) {
	file := x.FileOf(number)
	n := number - file.First
	for _, s := range file.record.spans {
		if n < s.count {
			meta := EntryMeta{Number: number}
			meta.decode(x.layers[s.level].row(s.first + n))
			return file, x.layers[s.level], meta
		}
		n -= s.count
	}
	panic(damage{})
}

// Meta returns the metadata of an entry.
func (x *Index) Meta(number int) (meta EntryMeta) {
	x.heal(func() { _, _, meta = x.locate(number) })
	return meta
}

// Scan calls visit with the metadata of each entry of a file. They are valid
// during the call only.
func (x *Index) Scan(file *File, visit func(*EntryMeta)) {
	meta := EntryMeta{Number: file.First}
	var buffer []byte
	x.heal(func() {
		done := meta.Number - file.First // after damage, go on where it struck
		for _, s := range file.record.spans {
			skip := min(done, s.count)
			s.first, s.count, done = s.first+skip, s.count-skip, done-skip
			x.layers[s.level].rows(s, &buffer, func(row string) {
				meta.decode(row)
				visit(&meta)
				meta.Number++
			})
		}
	})
}

// Entry returns an entry, without its offsets.
func (x *Index) Entry(number int) (e *entry.Entry) {
	x.heal(func() {
		file, l, meta := x.locate(number)
		d := l.read(meta.stored)
		e = &entry.Entry{
			ID: meta.ID, Kind: meta.Kind, Archived: meta.Archived, Date: meta.Date, Path: file.Path, Scope: file.Scope,
			Text: d.string(), Short: d.string(), Caption: d.string(),
			Comment: entry.Comment(d.string()), Headings: d.strings(), Line: d.int(),
		}
		for n := d.int(); n > 0; n-- {
			e.Guards = append(e.Guards, d.guard())
		}
		if file.Carried {
			e.Line = 0
		}
	})
	return e
}

func (e *encoder) entry(of *entry.Entry) ref {
	start := len(*e)
	e.string(of.Text)
	e.string(of.Short)
	e.string(of.Caption)
	e.string(string(of.Comment))
	e.strings(of.Headings)
	e.int(of.Line)
	e.int(len(of.Guards))
	for _, g := range of.Guards {
		e.guard(g)
	}
	return e.seal(start)
}

// Details returns what is known of a file besides its entries.
func (x *Index) Details(file *File) (details *Details) {
	x.heal(func() { details = x.details(file.record, file.Path) })
	return details
}

func (x *Index) details(r *record, path string) *Details {
	return decodeDetails(x.layers[r.level].read(r.details), path)
}

// Unreadable returns why some of the files are left out.
func (x *Index) Unreadable() []error { return x.unreadable }

// Guards returns the guards in force, each with its entry's number.
func (x *Index) Guards() (guards []Guard) {
	for i := range x.Files {
		if file := &x.Files[i]; file.record.hasGuards {
			for _, g := range x.Details(file).Guards {
				g.Entry += file.First
				guards = append(guards, g)
			}
		}
	}
	return guards
}

// Faults returns what keeps files, or parts of them, from working.
func (x *Index) Faults() []error {
	faults := slices.Clone(x.unreadable)
	for i := range x.Files {
		if file := &x.Files[i]; file.record.hasFaults {
			for _, fault := range x.Details(file).Faults {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// Postings appends the entries that have a term, in no order.
func (x *Index) Postings(to []Posting, term string) (postings []Posting) {
	x.heal(func() {
		postings = to
		for _, l := range x.layers {
			l.scan(term, func(found string, at ref) bool {
				if found == term {
					postings = l.appendLive(postings, at, &x.buffer)
				}
				return false
			})
		}
	})
	return postings
}

// Completions returns the terms that begin with prefix, sorted. Some may be
// left over from entries that are gone, and have no postings.
func (x *Index) Completions(prefix string) (found []string) {
	x.heal(func() {
		found = nil
		for _, l := range x.layers {
			l.scan(prefix, func(term string, _ ref) bool {
				if !strings.HasPrefix(term, prefix) {
					return false
				}
				found = append(found, term)
				return true
			})
		}
	})
	slices.Sort(found)
	return slices.Compact(found)
}
