package index

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"strconv"

	"heed/internal/disk"
	"heed/internal/model"
	"heed/pkg/memory/entry"
)

// A vectorFile holds a vector for each entry of one layer, in the layer's
// order. Like a layer, it is a run of blobs and never changes. After the header
// come the signs of all the vectors, in blocks, and then a row for each vector.
type vectorFile struct {
	blobs *layer // only its bytes
	vectorHeader
}

type vectorHeader struct {
	modelID, layerID uint64
	// missing counts the entries whose vector is still to be made. Their rows are zeros.
	entries, missing int
}

const (
	vectorHeaderSize = 4*8 + sumSize
	signsSize        = model.Width / 8
	signsBlockRows   = 256
	signsBlockSize   = signsBlockRows*signsSize + sumSize
	// A row is the entry's ID, the packed vector and, so that a row can be copied whole, its signs.
	vectorRowSize = 8 + model.PackedSize + signsSize
)

type vectorRow [vectorRowSize]byte

func (r *vectorRow) id() entry.ID                    { return entry.ID(binary.LittleEndian.Uint64(r[:])) }
func (r *vectorRow) packed() *[model.PackedSize]byte { return (*[model.PackedSize]byte)(r[8:]) }
func (r *vectorRow) signs() []byte                   { return r[8+model.PackedSize:] }

func (r *vectorRow) similarity(to *model.Vector) float32 {
	var own model.Vector
	own.Unpack(r.packed())
	return to.Similarity(&own)
}

func newVectorRow(id entry.ID, v *model.Vector) *vectorRow {
	row := new(vectorRow)
	binary.LittleEndian.PutUint64(row[:], uint64(id))
	v.Pack(row.packed())
	for i, word := range v.Signs() {
		binary.LittleEndian.PutUint64(row.signs()[8*i:], word)
	}
	return row
}

// signsIn returns the signs that a block begins with.
func signsIn(block []byte) model.Signs {
	b := (*[signsSize]byte)(block)
	word := binary.LittleEndian.Uint64
	return model.Signs{word(b[0:]), word(b[8:]), word(b[16:]), word(b[24:]), word(b[32:]), word(b[40:])}
}

func (x *Index) vectorPath(level int) string { return x.prefix + ".v" + strconv.Itoa(level) }

// openVectorFile returns nil unless the file is there and has the vectors of that model.
func (x *Index) openVectorFile(level int, modelID uint64) (file *vectorFile) {
	if x.prefix == "" {
		return nil
	}
	f, err := disk.Open(x.vectorPath(level), os.O_RDONLY)
	if err != nil {
		return nil
	}
	size, _ := f.Seek(0, io.SeekEnd)
	if !intact(func() { file = readVectorFile(f, int(size)) }) || file.modelID != modelID {
		_ = f.Close()
		return nil
	}
	return file
}

func readVectorFile(data io.ReaderAt, size int) *vectorFile {
	blobs := &layer{data: data, size: size}
	d := blobs.read(ref{0, vectorHeaderSize})
	return &vectorFile{blobs, vectorHeader{d.hash(), d.hash(), int(d.hash()), int(d.hash())}}
}

func (f *vectorFile) close() {
	if f != nil {
		f.blobs.close()
	}
}

// signsAt locates a block of signs. The last one is filled up with zeros.
func signsAt(block int) int { return vectorHeaderSize + block*signsBlockSize }

func (h *vectorHeader) rowAt(n int) int {
	return signsAt((h.entries+signsBlockRows-1)/signsBlockRows) + n*(vectorRowSize+sumSize)
}

// check returns the content of the blob at an offset, which it reads into room.
func (f *vectorFile) check(room []byte, offset int) []byte {
	verify(f.blobs.fill(room, offset), offset)
	return room[:len(room)-sumSize]
}

// rowsByID adds the file's rows to known, and leaves out the damaged ones.
func (f *vectorFile) rowsByID(known map[entry.ID]*vectorRow) {
	first := f.rowAt(0)
	data := make([]byte, max(f.blobs.size-first, 0))
	n, _ := f.blobs.data.ReadAt(data, int64(first))
	for at := 0; at+vectorRowSize+sumSize <= n; at += vectorRowSize + sumSize {
		row := (*vectorRow)(data[at:])
		if binary.LittleEndian.Uint32(data[at+vectorRowSize:]) == checksum(row[:], first+at) && row.id() != 0 {
			known[row.id()] = row
		}
	}
}

// writeVectorFile returns the file with these rows, and saves it if it can.
func (x *Index) writeVectorFile(level int, h vectorHeader, rows []*vectorRow) *vectorFile {
	e := make(encoder, 0, h.rowAt(len(rows)))
	for _, field := range [...]uint64{h.modelID, h.layerID, uint64(h.entries), uint64(h.missing)} {
		e.hash(field)
	}
	e.seal(0)
	for block := range slices.Chunk(rows, signsBlockRows) {
		start := len(e)
		for _, row := range block {
			e = append(e, row.signs()...)
		}
		e = append(e, make([]byte, (signsBlockRows-len(block))*signsSize)...)
		e.seal(start)
	}
	for _, row := range rows {
		e.put(row[:])
	}
	if x.prefix != "" {
		_ = disk.Replace(x.vectorPath(level), disk.String(e), true) // a failure only costs time
	}
	return readVectorFile(bytes.NewReader(e), len(e))
}
