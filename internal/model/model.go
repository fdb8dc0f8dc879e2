// Package model turns English text into vectors that are close when the texts
// mean the same. The model is sentence-transformers/all-MiniLM-L6-v2.
//
// There are two ways to a vector. [Model.Encode] runs the whole network, which
// takes milliseconds for each text. [Model.Estimate] adds up one row of a table
// for each token, which takes microseconds and is rougher. The table is made
// from the network by [Prepare], so the two kinds of vector can be compared.
//
// A prepared model is one file of records, each with a checksum. It is read in
// place: an event reads and checks only the records of its own words.
package model

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"heed/internal/disk"
)

// Name is the model's name on the hub.
const Name = "sentence-transformers/all-MiniLM-L6-v2"

// ErrDamaged is the cause given for a file that is not as [Prepare] wrote it.
var ErrDamaged = errors.New("the model is damaged, or was prepared by another version of heed")

// FileName is the name of the prepared model in heed's data folder.
const FileName = "model.bin"

// A Model is an open, prepared model. It is not safe for concurrent use.
//
// Damage is found only when a record is read. From then on the vectors are
// zero, which is close to nothing, and [Model.Err] says why.
type Model struct {
	header
	layout
	file *os.File
	err  error

	// What has been read is kept, since the words of a memory repeat.
	buckets map[uint64]*bucket
	words   map[string][]Token
	rows    map[Token]*Vector
	network *network
	unmap   func()
}

// Open opens a prepared model. If there is none, the error is [fs.ErrNotExist].
func Open(path string) (*Model, error) {
	if path == "" {
		return nil, fs.ErrNotExist
	}
	file, err := disk.Open(path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	m := &Model{file: file, buckets: map[uint64]*bucket{}, words: map[string][]Token{}, rows: map[Token]*Vector{}}
	m.read(section{size: headerSize}, 0, bytesOf(m.fields()))
	m.layout = layoutOf(m.header)
	info, err := file.Stat()
	if err != nil || m.err != nil || m.version != version || info.Size() != m.weights.end() {
		_ = file.Close()
		return nil, ErrDamaged
	}
	return m, nil
}

// Close releases the model's file.
func (m *Model) Close() {
	if m.unmap != nil {
		m.unmap()
	}
	_ = m.file.Close()
}

// ID is the same for two models only if they give the same vectors.
func (m *Model) ID() uint64 { return m.id }

// Err returns [ErrDamaged] once a damaged record has been met.
func (m *Model) Err() error { return m.err }

// Verify reads the whole file, and returns [ErrDamaged] if any of it is.
func (m *Model) Verify() error {
	for _, s := range []section{m.vocabulary, m.table, m.embeddings} {
		record := make([]byte, s.size)
		for i := 0; i < s.count && m.err == nil; i++ {
			m.read(s, i, record)
		}
	}
	m.loadNetwork()
	return m.err
}

// version changes with the file's layout, and with the way the table is made.
const version = 1

// A header is the file's first record. Like all the file, it is in the byte
// order of the machine that prepared it.
type header struct{ version, id, tokens, layers uint64 }

const headerSize = int(unsafe.Sizeof(header{}))

func (h *header) fields() []header { return unsafe.Slice(h, 1) }

// A layout says where the parts of the file are. They follow the header in this order.
type layout struct {
	// vocabulary is a hash table from a piece of a word to its token.
	vocabulary section
	// table and embeddings have a row for each token: for Estimate, and for Encode.
	table, embeddings section
	// weights is one record with the rest of the network.
	weights section
}

func layoutOf(h header) (l layout) {
	l.vocabulary = section{section{size: headerSize, count: 1}.end(), bucketSize, buckets}
	l.table = section{l.vocabulary.end(), rowSize, int(h.tokens)}
	l.embeddings = section{l.table.end(), 4 * Width, int(h.tokens)}
	// Multiplying is quickest from the start of a cache line, and mapping needs that of a page.
	const page = 64 << 10
	l.weights = section{(l.embeddings.end()/page + 1) * page, 4 * networkSize(int(h.layers)), 1}
	return l
}

// A section is a run of records of one size, each followed by its checksum.
type section struct {
	offset      int64
	size, count int
}

const sumSize = 8

func (s section) at(i int) int64 { return s.offset + int64(i)*int64(s.size+sumSize) }
func (s section) end() int64     { return s.at(s.count) }

// checksum includes the offset, so that a record in the wrong place is damage too.
func checksum(record []byte, offset int64) uint64 { return xxhash.Sum64(record) + uint64(offset) }

// intact reports whether sealed is a record followed by its checksum.
func intact(sealed []byte, offset int64) bool {
	end := len(sealed) - sumSize
	return binary.NativeEndian.Uint64(sealed[end:]) == checksum(sealed[:end], offset)
}

// read fills record with record i of a section, or with zeros if it is damaged.
func (m *Model) read(s section, i int, record []byte) {
	var buffer [4*Width + sumSize]byte // the largest record but the weights
	sealed := buffer[:s.size+sumSize]
	if _, err := m.file.ReadAt(sealed, s.at(i)); err != nil || !intact(sealed, s.at(i)) {
		m.err = ErrDamaged
		clear(sealed)
	}
	copy(record, sealed)
}

// bytesOf returns the memory of values that hold no pointers.
func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}

// floatsOf is the inverse of [bytesOf].
func floatsOf(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}
