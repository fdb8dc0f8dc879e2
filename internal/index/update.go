package index

import (
	"io"
	"time"

	"github.com/cespare/xxhash/v2"

	"heed/internal/problem"
	"heed/pkg/memory"
)

// A layer is built again along with a change unless it is several times the
// change's size. So a small change costs little, and the layers stay few.
const (
	maxLayers   = 8
	layerRatio  = 4
	leastWeight = 4 << 10
	// recordWeight is a file's record, as bytes of parsing.
	recordWeight = 64
)

// A change is a file as it is now, where its record no longer says so.
type change struct {
	file *memory.File
	next record
	// grown is the record of a beginning of the file, if there is one.
	grown *record
}

// update adds one layer with whatever differs from the cache, unless that
// takes parsing more than so many bytes.
func (x *Index) update(most int) bool {
	now, newest := time.Now(), x.recordsByKey()
	records := make([]*record, len(x.listed))
	changes := map[int]*change{}
	x.unreadable = nil
	weight := 0
	for i, file := range x.listed {
		key := keyOf(file)
		r := newest[key]
		records[i] = r
		if r != nil && r.settled && r.stamp == file.Stamp.Sum() {
			continue
		}
		c, err := examine(file, key, r, now)
		switch {
		case err != nil:
			records[i] = nil
			fault := problem.In(file.Path, "make it readable; it is left out until then", err)
			x.unreadable = append(x.unreadable, fault)
		case c.grown == nil:
			changes[i], weight = c, weight+recordWeight+c.next.size
		case c.next.size > r.size || c.next.settled:
			changes[i], weight = c, weight+recordWeight+c.next.size-r.size
		}
	}
	if len(changes) > 0 {
		level := len(x.layers)
		for level > 0 && (level == maxLayers || x.layers[level-1].weight < max(weight*layerRatio, leastWeight)) {
			level--
			weight += x.layers[level].weight
		}
		if weight > most {
			return false
		}
		x.drop(level)
		x.build(records, changes, now)
	}
	x.number(records)
	return true
}

func (x *Index) recordsByKey() map[uint64]*record {
	newest := make(map[uint64]*record, len(x.listed))
	for _, l := range x.layers {
		for i := range l.records {
			newest[l.records[i].key] = &l.records[i]
		}
	}
	return newest
}

func keyOf(f *memory.File) uint64 {
	key := xxhash.Sum64String(f.Path)*31 + xxhash.Sum64String(f.Scope) + uint64(f.Role)<<2
	if f.Archived {
		key++
	}
	if f.Carried {
		key += 2
	}
	for _, id := range f.Forgotten {
		key = key*31 + uint64(id)
	}
	return key
}

// examine finds out whether the file still begins with what old describes.
func examine(file *memory.File, key uint64, old *record, now time.Time) (*change, error) {
	c := &change{file: file, next: record{key: key, size: int(file.Stamp.Size)}}
	if old == nil || old.size > c.next.size || file.Carried {
		return c, nil
	}
	f, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer f.Close()
	digest, buffer := xxhash.New(), make([]byte, min(c.next.size+1, 64<<10))
	_, err = io.CopyBuffer(digest, io.LimitReader(f, int64(old.size)), buffer)
	if err != nil || digest.Sum64() != old.sum {
		return c, err
	}
	if _, err := io.CopyBuffer(digest, io.LimitReader(f, int64(c.next.size-old.size)), buffer); err != nil {
		return nil, err
	}
	c.grown, c.next.sum = old, digest.Sum64()
	c.next.stamp, c.next.settled = file.Stamp.Sum(), file.Stamp.Settled(now)
	return c, nil
}
