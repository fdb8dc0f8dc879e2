package index

import (
	"encoding/binary"
	"io"
	"os"
	"sort"

	"github.com/cespare/xxhash/v2"

	"heed/internal/disk"
)

// A layer is one immutable cache file: the entries of the files, and ends of
// files, that changed since the layers below it were written. It is a run of
// blobs, each with a checksum, so that an event reads and checks only what it
// needs. The last bytes say how long the root blob is.
type layer struct {
	data io.ReaderAt
	size int
	// id is random. A layer names the id of the one below it, and the lowest that
	// of the program, since another version may read files differently.
	id uint64
	// weight is what it would cost to build the layer again, in bytes to parse.
	weight     int
	entries    int
	meta       int // where the first block of meta begins
	dictionary ref
	records    []record

	directory decoder
	// blobs are those that were read to be kept, by offset.
	blobs map[int]decoder
	live  []liveSpan
}

// A ref locates a blob, checksum included.
type ref struct{ offset, length int }

const sumSize = 4

func checksum(blob []byte, offset int) uint32 { return uint32(xxhash.Sum64(blob)) + uint32(offset) }

// seal makes a blob of the bytes from start on.
func (e *encoder) seal(start int) ref {
	*e = binary.LittleEndian.AppendUint32(*e, checksum((*e)[start:], start))
	return ref{start, len(*e) - start}
}

func (l *layer) read(r ref) decoder { return l.readInto(new([]byte), r) }

// readOnce is read for a blob that is likely to be wanted again.
func (l *layer) readOnce(r ref) decoder {
	if l.blobs[r.offset] == "" {
		l.blobs[r.offset] = l.read(r)
	}
	return l.blobs[r.offset]
}

// readInto returns a blob that is valid until the buffer is used again.
func (l *layer) readInto(buffer *[]byte, r ref) decoder {
	if r.offset < 0 || r.length < sumSize || r.offset+r.length > l.size {
		panic(damage{})
	}
	if cap(*buffer) < r.length {
		*buffer = make([]byte, r.length)
	}
	return verify(l.fill((*buffer)[:r.length], r.offset), r.offset)
}

func (l *layer) fill(buffer []byte, offset int) []byte {
	if n, _ := l.data.ReadAt(buffer, int64(offset)); n != len(buffer) {
		panic(damage{})
	}
	return buffer
}

func verify(blob []byte, offset int) decoder {
	end := len(blob) - sumSize
	if binary.LittleEndian.Uint32(blob[end:]) != checksum(blob[:end], offset) {
		panic(damage{})
	}
	return decoder(disk.String(blob[:end]))
}

// openLayer returns nil unless the file is whole and stands on parent.
func openLayer(path string, level int, parent uint64) (l *layer) {
	f, err := disk.Open(path, os.O_RDONLY)
	if err != nil {
		return nil
	}
	size, _ := f.Seek(0, io.SeekEnd)
	if !intact(func() { l = readLayer(f, int(size), level, parent) }) {
		_ = f.Close()
		return nil
	}
	return l
}

func readLayer(data io.ReaderAt, size, level int, parent uint64) *layer {
	const footer = 8 + sumSize
	l := &layer{data: data, size: size, blobs: map[int]decoder{}}
	end := l.read(ref{size - footer, footer})
	length := int(end.hash())
	d := l.read(ref{size - footer - length, length})
	if d.hash() != parent {
		panic(damage{})
	}
	l.id, l.weight, l.entries, l.meta, l.dictionary = d.hash(), d.int(), d.int(), d.int(), d.ref()
	l.records = make([]record, d.int())
	spans := make([]span, 0, len(l.records)+8)
	for i := range l.records {
		spans = l.records[i].decode(&d, level, spans)
	}
	return l
}

func (l *layer) close() {
	if f, ok := l.data.(io.Closer); ok {
		_ = f.Close()
	}
}

// intact reports whether do met no damage.
func intact(do func()) (ok bool) {
	defer func() {
		if p := recover(); p != nil && p != (damage{}) {
			panic(p)
		}
	}()
	do()
	return true
}

// The dictionary is blocks of sorted terms. Its directory has, for each block,
// the first term and the block's place. The directory ends in a table of where
// each of those begins, and their number, so that it is searched as it lies.
func (l *layer) blockCount() int { return l.directoryWord(1) }

// directoryWord returns the nth number from the directory's end.
func (l *layer) directoryWord(n int) int {
	if l.directory == "" {
		l.directory = l.read(l.dictionary)
	}
	return int(binary.LittleEndian.Uint32([]byte(l.directory[len(l.directory)-4*n:][:4])))
}

func (l *layer) termBlock(i int) (first string, at ref) {
	d := l.directory[l.directoryWord(1+l.blockCount()-i):]
	return d.string(), d.ref()
}

// scan calls found with each term from the given one on, and the place of its
// postings, until it returns false.
func (l *layer) scan(from string, found func(term string, postings ref) bool) {
	after := sort.Search(l.blockCount(), func(i int) bool {
		first, _ := l.termBlock(i)
		return first > from
	})
	for i := max(after-1, 0); i < l.blockCount(); i++ {
		_, at := l.termBlock(i)
		d := l.readOnce(at)
		for postings := (ref{offset: d.int()}); d != ""; postings.offset += postings.length {
			term := d.string()
			postings.length = d.int()
			if term >= from && !found(term, postings) {
				return
			}
		}
	}
}
