package index

import (
	"cmp"
	"os"
	"slices"

	"heed/internal/model"
	"heed/pkg/memory/entry"
)

// Vectors are the estimated meanings of an index's entries. They are cached
// beside its layers, and only for those who ask, so that an event which does
// not rank never pays for them.
type Vectors struct {
	index *Index
	model *model.Model
	// files has one for each layer, which is nil where the layer has no vectors.
	files []*vectorFile
	// allowance is how many more vectors may be made.
	allowance int
	room      [vectorRowSize + sumSize]byte
}

// copiesForOne is about how many vectors can be copied in the time that making one takes.
const copiesForOne = 20

// Vectors returns the entries' vectors. Those that the cache lacks are made, but
// at most so many: the other entries are close to nothing until a later call.
func (x *Index) Vectors(m *model.Model, most int) *Vectors {
	return &Vectors{index: x, model: m, allowance: most}
}

// Close releases the cache's files.
func (v *Vectors) Close() {
	for _, f := range v.files {
		f.close()
	}
	v.files = nil
}

// use runs a read on files that match the layers, and again if either was damaged.
func (v *Vectors) use(read func()) {
	v.index.heal(func() { v.update(false) })
	if !intact(read) {
		v.index.heal(func() { v.update(true) })
		intact(read)
	}
}

// update gives each layer its file. A file that is damaged is written again from its good rows.
func (v *Vectors) update(damaged bool) {
	x := v.index
	whole := func(f *vectorFile, l *layer) bool {
		return f != nil && f.layerID == l.id && (f.missing == 0 || v.allowance == 0) && !damaged
	}
	if slices.EqualFunc(v.files, x.layers, whole) {
		return
	}
	v.Close()
	for level := range x.layers {
		v.files = append(v.files, x.openVectorFile(level, v.model.ID()))
	}
	var stale []int
	entries := 0
	for level, l := range x.layers {
		if !whole(v.files[level], l) && l.entries/copiesForOne <= v.allowance {
			stale, entries = append(stale, level), entries+l.entries
		}
	}
	if stale == nil {
		return
	}
	known := v.known(entries * copiesForOne)
	for _, level := range stale {
		v.files[level].close()
		v.files[level] = v.build(level, known)
	}
	for level := len(x.layers); x.prefix != "" && level < maxLayers; level++ {
		_ = os.Remove(x.vectorPath(level)) // that layer was merged into a lower one
	}
}

// known returns the rows of the files on disk that have at most so many. A
// larger file would take longer to read than the vectors take to make.
func (v *Vectors) known(most int) map[entry.ID]*vectorRow {
	known := map[entry.ID]*vectorRow{}
	for level := range maxLayers {
		f := v.index.openVectorFile(level, v.model.ID())
		if f != nil && f.entries <= most {
			f.rowsByID(known)
		}
		f.close()
	}
	return known
}

func (v *Vectors) build(level int, known map[entry.ID]*vectorRow) *vectorFile {
	l, none := v.index.layers[level], new(vectorRow)
	h := vectorHeader{modelID: v.model.ID(), layerID: l.id, entries: l.entries}
	rows := make([]*vectorRow, l.entries)
	for n := range rows {
		var meta EntryMeta
		meta.decode(l.row(n))
		switch {
		case known[meta.ID] != nil:
			rows[n] = known[meta.ID]
		case v.allowance > 0:
			stored := l.read(meta.stored) // which begins with the text
			rows[n] = newVectorRow(meta.ID, v.model.Estimate(stored.string()))
			v.allowance--
			if v.model.Err() != nil {
				v.allowance = 0
				return nil
			}
		default:
			rows[n] = none
			h.missing++
		}
	}
	return v.index.writeVectorFile(level, h, rows)
}

// A Neighbour is an entry with its similarity to what was sought.
type Neighbour struct {
	Number     int
	Similarity float32
}

// A place is where an entry's vector is.
type place struct {
	file        *vectorFile
	row, number int32
	// distance counts the signs that differ from those sought.
	distance int32
}

// Nearest returns about the n entries that are closest to a vector, closest
// first. They are picked by their signs alone, so ask for more than is needed.
func (v *Vectors) Nearest(to *model.Vector, n int) (nearest []Neighbour) {
	v.use(func() {
		var found []Neighbour
		for _, p := range v.shortlist(to.Signs(), n) {
			found = append(found, Neighbour{int(p.number), v.row(p.file, int(p.row)).similarity(to)})
		}
		slices.SortStableFunc(found, func(a, b Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
		nearest = found
	})
	return nearest
}

func (v *Vectors) shortlist(signs model.Signs, n int) []place {
	best, farthest := make([]place, 0, 2*n), int32(model.Width)
	trim := func() {
		slices.SortFunc(best, func(a, b place) int { return int(cmp.Or(a.distance-b.distance, b.number-a.number)) })
		if len(best) > n {
			best, farthest = best[:n], best[n-1].distance
		}
	}
	room := make([]byte, signsBlockSize)
	for f, spans := range v.live {
		loaded := -1
		for _, s := range spans {
			for row := s.first; row < s.first+s.count; row++ {
				if block := row / signsBlockRows; block != loaded {
					f.check(room, signsAt(block))
					loaded = block
				}
				own := signsIn(room[row%signsBlockRows*signsSize:])
				if d := int32(signs.Distance(&own)); d <= farthest {
					best = append(best, place{f, int32(row), int32(s.number + row - s.first), d})
				}
				if len(best) == cap(best) {
					trim()
				}
			}
		}
	}
	trim()
	return best
}

// live yields each file that matches its layer, with the spans that are in use.
func (v *Vectors) live(yield func(*vectorFile, []liveSpan) bool) {
	for level, f := range v.files {
		if l := v.index.layers[level]; f != nil && f.layerID == l.id && !yield(f, l.live) {
			return
		}
	}
}

// Similarity returns how close an entry is to a vector, if its own has been made.
func (v *Vectors) Similarity(to *model.Vector, number int) (similarity float32, known bool) {
	v.use(func() {
		for f, spans := range v.live {
			for _, s := range spans {
				if s.number <= number && number < s.number+s.count {
					row := v.row(f, s.first+number-s.number)
					similarity, known = row.similarity(to), row.id() != 0
				}
			}
		}
	})
	return similarity, known
}

// row is valid until the next one is read.
func (v *Vectors) row(f *vectorFile, n int) *vectorRow {
	return (*vectorRow)(f.check(v.room[:], f.rowAt(n)))
}
