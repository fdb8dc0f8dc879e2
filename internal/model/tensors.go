package model

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// tensors reads a safetensors file: the length of a JSON header, the header, and the values.
type tensors struct {
	places map[string]tensorPlace
	data   []byte
	// err is about the first tensor that was wanted and is not there.
	err error
}

type tensorPlace struct {
	Type    string    `json:"dtype"`
	Offsets [2]uint64 `json:"data_offsets"`
}

func readTensors(file []byte) (*tensors, error) {
	if len(file) < 8 || binary.LittleEndian.Uint64(file) > uint64(len(file)-8) {
		return nil, errors.New("the weights are not a safetensors file")
	}
	end := 8 + binary.LittleEndian.Uint64(file)
	t := &tensors{data: file[end:]}
	if err := json.Unmarshal(file[8:end], &t.places); err != nil {
		return nil, fmt.Errorf("the weights are not a safetensors file: %w", err)
	}
	return t, nil
}

// fill copies the first values of a tensor, and returns them.
func (t *tensors) fill(values []float32, name string) []float32 {
	place, size := t.places[name], 4*uint64(len(values))
	start, end := place.Offsets[0], place.Offsets[1]
	if place.Type != "F32" || start > end || end > uint64(len(t.data)) || end-start < size {
		t.err = cmp.Or(t.err, fmt.Errorf("the weights lack %s", name))
		return values
	}
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(t.data[start+4*uint64(i):]))
	}
	return values
}

func (t *tensors) fillVectors(vectors []Vector, name string) {
	t.fill(floatsOf(bytesOf(vectors)), name)
}

func (t *tensors) fillNorm(n *layerNorm, name string) {
	t.fill(n.weight[:], name+".LayerNorm.weight")
	t.fill(n.bias[:], name+".LayerNorm.bias")
}

// fillPacked packs the weights and biases of a dense layer that has so many inputs.
func (t *tensors) fillPacked(packed []float32, inputs int, name string) {
	outputs := len(packed) / (inputs + 1)
	weights := matrix{t.fill(make([]float32, outputs*inputs), name+".weight"), outputs, inputs, inputs}
	copy(packed, packTransposed(nil, weights, t.fill(make([]float32, outputs), name+".bias")))
}

func layerName(i int) string { return "encoder.layer." + strconv.Itoa(i) + "." }

func (t *tensors) countLayers() (layers int) {
	for t.places[layerName(layers)+"output.dense.bias"].Type != "" {
		layers++
	}
	return layers
}

// fillNetwork takes the weights by the names that BERT gives them.
func (t *tensors) fillNetwork(n *network) {
	// Every text is of the first of BERT's two types, so that type's row can be added here.
	var textType Vector
	t.fill(textType[:], "embeddings.token_type_embeddings.weight")
	t.fillVectors(n.positions[:], "embeddings.position_embeddings.weight")
	for i := range n.positions {
		n.positions[i].add(&textType)
	}
	t.fillNorm(&n.norm, "embeddings")
	for i := range n.layers {
		l, name := &n.layers[i], layerName(i)
		t.fillPacked(l.query[:], Width, name+"attention.self.query")
		t.fillPacked(l.key[:], Width, name+"attention.self.key")
		t.fillPacked(l.value[:], Width, name+"attention.self.value")
		t.fillPacked(l.attended[:], Width, name+"attention.output.dense")
		t.fillNorm(&l.attendedNorm, name+"attention.output")
		t.fillPacked(l.widen[:], Width, name+"intermediate.dense")
		t.fillPacked(l.narrow[:], innerWidth, name+"output.dense")
		t.fillNorm(&l.outputNorm, name+"output")
	}
}
