package model

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/internal/disk"
)

// Published is the model as its authors publish it.
type Published struct {
	// Vocabulary has a line for each token. Weights is a safetensors file.
	Vocabulary, Weights []byte
}

// Prepare writes the file that [Open] reads. That runs the network once for
// each token, which takes about half a minute of one processor. Whatever was
// at path stays until the new file is whole. progress may be nil.
func Prepare(path string, from Published, progress func(done, of int)) error {
	pieces := strings.Split(strings.TrimSuffix(string(from.Vocabulary), "\n"), "\n")
	if len(pieces) <= int(firstWord) {
		return errors.New("the vocabulary is not BERT's")
	}
	vocabulary, err := hashVocabulary(pieces)
	if err != nil {
		return err
	}
	t, err := readTensors(from.Weights)
	if err != nil {
		return err
	}
	layers := t.countLayers()
	weights, embeddings := make([]float32, networkSize(layers)), make([]Vector, len(pieces))
	n := networkIn(weights, layers)
	t.fillNetwork(n)
	t.fillVectors(embeddings, "embeddings.word_embeddings.weight")
	if t.err != nil {
		return t.err
	}
	table := distil(n, pieces, embeddings, progress)

	id := xxhash.Sum64(from.Weights) + xxhash.Sum64(from.Vocabulary) + version
	h := header{version: version, id: id, tokens: uint64(len(pieces)), layers: uint64(layers)}
	l := layoutOf(h)
	file := make([]byte, l.weights.end())
	put := func(s section, i int, record []byte) {
		copy(file[s.at(i):], record)
		binary.NativeEndian.PutUint64(file[s.at(i+1)-sumSize:], checksum(record, s.at(i)))
	}
	put(section{size: headerSize}, 0, bytesOf(h.fields()))
	for i := range vocabulary {
		put(l.vocabulary, i, bytesOf(vocabulary[i][:]))
	}
	var row [rowSize]byte
	for i := range pieces {
		table[i].Pack(&row)
		put(l.table, i, row[:])
		put(l.embeddings, i, bytesOf(embeddings[i][:]))
	}
	put(l.weights, 0, bytesOf(weights))
	return disk.Replace(path, disk.String(file), false)
}
