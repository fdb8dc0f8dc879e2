// Package modeltest gives tests a model: a toy one that needs no download, or
// the real one where it has been prepared.
package modeltest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heed/internal/model"
)

// DataVariable names the data folder (an XDG_DATA_HOME) that holds the real model.
const DataVariable = "HEED_TEST_DATA_HOME"

// RealData returns the data folder that holds the real model. Without one it
// skips the test.
func RealData(t testing.TB) string {
	t.Helper()
	data := os.Getenv(DataVariable)
	if data == "" {
		t.Skipf("needs the model: run `XDG_DATA_HOME=DIR heed model`, and set %s=DIR", DataVariable)
	}
	return data
}

// PathIn returns where the model lies in a data folder.
func PathIn(data string) string { return filepath.Join(data, "heed", model.FileName) }

// Real opens the real model, as [RealData] finds it.
func Real(t testing.TB) *model.Model {
	t.Helper()
	return Open(t, PathIn(RealData(t)))
}

// Toy prepares and opens the model of [Published].
func Toy(t testing.TB, groups ...string) *model.Model {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.bin")
	if err := model.Prepare(path, Published(groups...), nil); err != nil {
		t.Fatal(err)
	}
	return Open(t, path)
}

// Open opens a model for the length of a test.
func Open(t testing.TB, path string) *model.Model {
	t.Helper()
	m, err := model.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

// Published returns a model with no layers that knows only the given words.
// Each group is words, between spaces, that mean the same.
func Published(groups ...string) model.Published {
	const markers, unrelated = 1996, 300 // BERT's first word, and enough others to have a mean of zero
	var pieces []string
	var rows []float32
	for range markers {
		pieces, rows = append(pieces, "[unused"+fmt.Sprint(len(pieces))+"]"), append(rows, filled(0)...)
	}
	all := make([]string, unrelated, unrelated+len(groups))
	for i := range all {
		all[i] = fmt.Sprint("unrelated", i)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, group := range append(all, groups...) {
		row := filled(0)
		for i := range row {
			row[i] = float32(random.NormFloat64())
		}
		for word := range strings.FieldsSeq(group) {
			pieces, rows = append(pieces, word), append(rows, row...)
		}
	}
	return model.Published{
		Vocabulary: []byte(strings.Join(pieces, "\n") + "\n"),
		Weights: safetensors([]tensor{
			{"embeddings.word_embeddings.weight", rows},
			{"embeddings.position_embeddings.weight", make([]float32, 256*model.Width)},
			{"embeddings.token_type_embeddings.weight", filled(0)},
			{"embeddings.LayerNorm.weight", filled(1)},
			{"embeddings.LayerNorm.bias", filled(0)},
		}),
	}
}

func filled(value float32) []float32 { return slices.Repeat([]float32{value}, model.Width) }

type tensor struct {
	name   string
	values []float32
}

func safetensors(tensors []tensor) []byte {
	type place struct {
		Type    string `json:"dtype"`
		Offsets [2]int `json:"data_offsets"`
	}
	places := map[string]place{}
	var data []byte
	for _, t := range tensors {
		places[t.name] = place{"F32", [2]int{len(data), len(data) + 4*len(t.values)}}
		data, _ = binary.Append(data, binary.LittleEndian, t.values)
	}
	header, _ := json.Marshal(places)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, data)
}
