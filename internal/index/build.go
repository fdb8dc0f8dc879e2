package index

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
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
		entries, tail, ok := p.details.Tail.Extend(source, base.size)
		if !ok {
			return false
		}
		p.entries, p.details.Tail = entries, tail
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
	if err != nil {
		p.err = err
		return
	}
	p.next = record{
		key: p.next.key, stamp: p.file.Stamp.Sum(), settled: p.file.Stamp.Settled(now),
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
				const hint = "mend the line; the other guards still work"
				fault := problem.At(p.file.Path, g.Line, hint, "this guard is off: "+err.Error())
				p.details.Faults = append(p.details.Faults, fault)
			} else {
				p.details.Guards = append(p.details.Guards, Guard{g, p.before + i})
			}
		}
	}
}
