package model

import (
	"math"
	"unsafe"
)

// The shape of all-MiniLM-L6-v2, which is a small BERT.
const (
	positions  = 256
	heads      = 12
	headWidth  = Width / heads
	innerWidth = 4 * Width
)

// A network is the weights of the model. It lies in the file as it does in memory.
type network struct {
	*input
	layers []layer
}

type input struct {
	positions [positions]Vector
	norm      layerNorm
}

// A layer's matrices are packed for [multiply].
type layer struct {
	query, key, value, attended [(Width + 1) * Width]float32
	attendedNorm                layerNorm
	widen                       [(Width + 1) * innerWidth]float32
	narrow                      [(innerWidth + 1) * Width]float32
	outputNorm                  layerNorm
}

type layerNorm struct{ weight, bias Vector }

const inputSize, layerSize = int(unsafe.Sizeof(input{}) / 4), int(unsafe.Sizeof(layer{}) / 4)

// networkSize returns the number of weights.
func networkSize(layers int) int { return inputSize + layers*layerSize }

// networkIn returns the network that so many weights are, without copying them.
func networkIn(weights []float32, layers int) *network {
	n := &network{input: (*input)(unsafe.Pointer(&weights[:networkSize(layers)][0]))}
	if layers > 0 {
		n.layers = unsafe.Slice((*layer)(unsafe.Pointer(&weights[inputSize])), layers)
	}
	return n
}

// A workspace is the memory for one run at a time.
type workspace struct {
	states, query, key, value, change, inner, scores matrix
	packed                                           []float32
}

// run returns the last state of each token of each text, which is valid until
// w is used again.
func (n *network) run(w *workspace, texts [][]Vector) [][]Vector {
	rows := 0
	for _, text := range texts {
		rows += len(text)
	}
	for _, m := range []*matrix{&w.states, &w.query, &w.key, &w.value, &w.change} {
		m.resize(rows, Width)
	}
	w.inner.resize(rows, innerWidth)

	states, rest := make([][]Vector, len(texts)), w.states.vectors()
	for i, text := range texts {
		states[i], rest = rest[:len(text)], rest[len(text):]
		copy(states[i], text)
		n.norm.addAndApply(states[i], n.positions[:])
	}
	for i := range n.layers {
		l := &n.layers[i]
		multiply(w.query, w.states, l.query[:])
		multiply(w.key, w.states, l.key[:])
		multiply(w.value, w.states, l.value[:])
		first := 0
		for _, text := range texts {
			for head := range heads {
				w.attend(first, len(text), head)
			}
			first += len(text)
		}
		multiply(w.query, w.change, l.attended[:])
		l.attendedNorm.addAndApply(w.states.vectors(), w.query.vectors())

		multiply(w.inner, w.states, l.widen[:])
		gelu(w.inner.values[:rows*innerWidth])
		multiply(w.change, w.inner, l.narrow[:])
		l.outputNorm.addAndApply(w.states.vectors(), w.change.vectors())
	}
	return states
}

// attend writes into w.change one head's mix of values, for each token of one text.
// The texts must come in order, since multiply writes past the last row.
func (w *workspace) attend(first, tokens, head int) {
	own := func(m matrix) matrix { return m.part(first, tokens, head*headWidth, headWidth) }
	w.scores.resize(tokens, tokens)
	w.packed = packTransposed(w.packed, own(w.key), nil)
	multiply(w.scores, own(w.query), w.packed)
	for i := range tokens {
		softmax(w.scores.row(i), float32(1/math.Sqrt(headWidth)))
	}
	w.packed = pack(w.packed, own(w.value))
	multiply(own(w.change), w.scores, w.packed)
}

// addAndApply adds a change to each state, and normalizes the sum.
func (n *layerNorm) addAndApply(states, changes []Vector) {
	for i := range states {
		state := &states[i]
		state.add(&changes[i])
		var sum float32
		for _, value := range state {
			sum += value
		}
		mean := sum / Width
		variance := max(state.Similarity(state)/Width-mean*mean, 0)
		factor := float32(1 / math.Sqrt(float64(variance)+1e-12))
		for j, value := range state {
			state[j] = (value-mean)*factor*n.weight[j] + n.bias[j]
		}
	}
}
