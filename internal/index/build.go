package index

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"heed/internal/disk"
	"heed/internal/problem"
	"heed/pkg/budget"
	"heed/pkg/guard"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A part is what one file adds to a new layer.
type part struct {
	*change
	listed  int
	details *Details
	entries []entry.Entry
	// before is how many entries of the file lower layers hold.
	before int
	err    error
}

// build adds a layer for the changes, and for the files whose records were in
// dropped layers. It points records at the result.
func (x *Index) build(records []*record, changes map[int]*change, now time.Time) {
	level, surviving := len(x.layers), x.recordsByKey()
	var parts []*part
	size := 0
	for i, r := range records {
		c := changes[i]
		if c == nil && (r == nil || r.level < level) {
			continue
		}
		if c == nil {
			c = &change{file: x.listed[i], next: *r, grown: r}
		}
		p := &part{change: c, listed: i}
		if base := surviving[c.next.key]; base != nil && c.grown != nil && base.lineage == c.grown.lineage {
			p.grown, p.details = base, x.details(base, c.file.Path)
			size -= base.size
		}
		parts, size = append(parts, p), size+c.next.size
	}
	if size > large {
		// Nearly all that a build allocates is live until its end.
		defer debug.SetGCPercent(debug.SetGCPercent(800))
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(400<<20 + 8*int64(size)))
	}
	memory.Parallel(len(parts), func(i int) {
		if p := parts[i]; p.details == nil || !p.extend() {
			p.parse(now)
		}
	})
	parts = slices.DeleteFunc(parts, func(p *part) bool {
		if p.err != nil {
			records[p.listed], x.unreadable = nil, append(x.unreadable, p.err)
		}
		return p.err != nil
	})

	parent := Program()
	if level > 0 {
		parent = x.layers[level-1].id
	}
	data := encodeLayer(parts, level, parent, size)
	l := readLayer(bytes.NewReader(data), len(data), level, parent)
	x.layers = append(x.layers, l)
	for i, p := range parts {
		records[p.listed] = &l.records[i]
	}
	if x.prefix != "" && len(parts) > 0 {
		// The index works without its cache, so a failure here only costs time.
		_ = disk.Replace(x.path(level), disk.String(data), true)
		for above := level + 1; os.Remove(x.path(above)) == nil; {
			above++
		}
	}
}

// extend reads only what was appended since p.grown, if the reader can.
func (p *part) extend() bool {
	base := p.grown
	if p.next.size > base.size {
		// These are also kept as written, or are not read by their kind alone.
		if base.role == entry.Core || base.role == entry.Rule || base.role == entry.Archive {
			return false
		}
		f, err := p.file.Open()
		if err != nil {
			return false
		}
		defer f.Close()
		added := make([]byte, p.next.size-base.size)
		if _, err := f.ReadAt(added, int64(base.size)); err != nil || p.file.Misencoded(disk.String(added)) != nil {
			return false
		}
		source := p.file.Source(disk.String(added))
		source.Role = base.role
		var ok bool
		if p.entries, p.details.Tail, ok = p.details.Tail.Extend(source, base.size); !ok {
			return false
		}
		p.file.Finish(p.entries)
	}
	next := *base
	next.stamp, next.settled, next.size, next.sum = p.next.stamp, p.next.settled, p.next.size, p.next.sum
	p.next = next
	for _, s := range base.spans {
		p.before += s.count
	}
	p.noteGuards()
	return true
}

func (p *part) parse(now time.Time) {
	raw, err := p.file.Raw()
	if p.err = err; err != nil {
		return
	}
	p.next = record{
		key: p.next.key, stamp: stampOf(p.file.Stamp), settled: p.file.Stamp.Settled(now),
		size: len(raw), sum: xxhash.Sum64String(raw), lineage: rand.Uint64(), role: p.file.Role,
	}
	p.details, p.entries, p.grown = &Details{}, nil, nil
	text, err := p.file.Decode(raw)
	if fault, ok := errors.AsType[*problem.Problem](err); ok {
		p.details.Faults = append(p.details.Faults, fault)
		return
	}
	doc := p.file.Parse(text)
	p.entries, p.next.role, p.next.newestFirst = doc.Searchable(), doc.Role, doc.NewestFirst
	p.details = &Details{Topic: doc.Topic, Tail: doc.Tail}
	p.details.Tail.Open = doc.Tail.Open && strings.HasSuffix(raw, text) // not UTF-16
	if doc.Role == entry.Core || doc.Role == entry.Rule {
		p.details.Characters = utf8.RuneCountInString(text)
		if budget.Units(doc.Body) <= budget.MaxUnits {
			p.details.Body = doc.Body
		}
	}
	for _, found := range doc.AllProblems() {
		if !found.Minor {
			p.details.Faults = append(p.details.Faults, found)
		}
	}
	p.noteGuards()
}

// noteGuards sorts the new entries' guards into those that work and faults.
func (p *part) noteGuards() {
	for i := range p.entries {
		for _, g := range p.entries[i].Guards {
			if p.entries[i].Archived {
				break
			}
			if err := guard.Check(g); err != nil {
				fault := problem.At(p.file.Path, g.Line, "mend the line; the other guards still work", "this guard is off: "+err.Error())
				p.details.Faults = append(p.details.Faults, fault)
			} else {
				p.details.Guards = append(p.details.Guards, Guard{g, p.before + i})
			}
		}
	}
}

// large is the size of text from which a build is worth several processors.
const large = 128 << 10

// invert returns the sorted postings of the parts, in stretches, and counts each part's terms.
func invert(parts []*part, count, size int) [][]*postingList {
	// Each stretch stems its own vocabulary, so more of them gain little.
	stretches := make([][]*postingList, min(1+size/large, runtime.GOMAXPROCS(0), 4))
	var counting sync.Mutex
	memory.Parallel(len(stretches), func(i int) {
		own := stretch{int32(i * count / len(stretches)), int32((i + 1) * count / len(stretches))}
		v, first := newInverter(size/len(stretches)), 0
		for _, p := range parts {
			terms := v.addFile(p, first, own)
			counting.Lock()
			p.next.terms, first = p.next.terms+terms, first+len(p.entries)
			counting.Unlock()
		}
		stretches[i] = v.sorted()
	})
	return stretches
}

func encodeLayer(parts []*part, level int, parent uint64, size int) encoder {
	count := 0
	for _, p := range parts {
		count += len(p.entries)
	}
	stretches := invert(parts, count, size)
	e, rows := make(encoder, 0, 5*size/2+1024), make(encoder, 0, count*rowSize)
	for _, p := range parts {
		for i := range p.entries {
			meta := MetaOf(&p.entries[i])
			meta.stored = e.entry(&p.entries[i])
			rows.meta(&meta)
		}
	}
	entries, weight := 0, 0
	for _, p := range parts {
		if len(p.entries) > 0 {
			p.next.spans = append(slices.Clip(p.next.spans), span{level, entries, len(p.entries)})
		}
		if entries, weight = entries+len(p.entries), weight+recordWeight+p.next.size; p.grown != nil {
			weight -= p.grown.size
		}
		start := len(e)
		p.details.encode(&e)
		p.next.details = e.seal(start)
		p.next.hasGuards, p.next.hasFaults = len(p.details.Guards) > 0, len(p.details.Faults) > 0
	}
	meta := len(e)
	for block := range slices.Chunk(rows, blockRows*rowSize) {
		e.put(block)
	}
	dictionary := e.postings(stretches)

	root := len(e)
	e.hash(parent)
	e.hash(rand.Uint64())
	e.int(weight)
	e.int(entries)
	e.int(meta)
	e.ref(dictionary)
	e.int(len(parts))
	for _, p := range parts {
		p.next.encode(&e)
	}
	length := e.seal(root).length
	footer := len(e)
	e.hash(uint64(length))
	e.seal(footer)
	return e
}
