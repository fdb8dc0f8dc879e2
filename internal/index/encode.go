package index

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"heed/pkg/memory"
)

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
		entries += len(p.entries)
		weight += recordWeight + p.next.size
		if p.grown != nil {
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
