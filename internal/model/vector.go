package model

import (
	"math"
	"math/bits"
)

// Width is the number of values in a vector.
const Width = 384

// A Vector stands for the meaning of a text. Its length is one, or zero if the
// model could make nothing of the text.
type Vector [Width]float32

// Similarity is about 0 for unrelated texts, and 1 for equal ones.
func (v *Vector) Similarity(other *Vector) float32 {
	var a, b, c, d float32 // four sums, so that none waits for the last
	for i := 0; i < Width; i += 4 {
		a += v[i] * other[i]
		b += v[i+1] * other[i+1]
		c += v[i+2] * other[i+2]
		d += v[i+3] * other[i+3]
	}
	return a + b + c + d
}

func (v *Vector) add(other *Vector) {
	for i := 0; i < Width; i += 4 {
		v[i] += other[i]
		v[i+1] += other[i+1]
		v[i+2] += other[i+2]
		v[i+3] += other[i+3]
	}
}

func (v *Vector) scale(factor float32) {
	for i := range v {
		v[i] *= factor
	}
}

func (v *Vector) normalize() {
	if square := v.Similarity(v); square > 0 {
		v.scale(float32(1 / math.Sqrt(float64(square))))
	}
}

// PackedSize is the size of a packed vector: a byte for each value, and their scale.
const PackedSize = Width + 4

// Pack writes v in a quarter of the room. That moves a similarity by about 0.001.
func (v *Vector) Pack(packed *[PackedSize]byte) {
	var largest uint32 // without their signs, floats are ordered as their bits are
	for _, value := range v {
		largest = max(largest, math.Float32bits(value)&^(1<<31))
	}
	step := max(math.Float32frombits(largest)/127, 1e-20)
	perStep := 1 / step
	for i, value := range v {
		packed[i] = byte(int32(value*perStep+128.5) - 128)
	}
	copy(packed[Width:], bytesOf([]float32{step}))
}

// Unpack is the inverse of [Vector.Pack].
func (v *Vector) Unpack(packed *[PackedSize]byte) {
	var step [1]float32
	copy(bytesOf(step[:]), packed[Width:])
	for i := range v {
		v[i] = float32(int8(packed[i])) * step[0]
	}
}

// Signs has a bit for each value of a vector. Vectors that share more of them
// are closer, which is far quicker to tell than their similarity.
type Signs [Width / 64]uint64

// Signs returns which of v's values are negative.
func (v *Vector) Signs() (signs Signs) {
	for i, value := range v {
		signs[i/64] |= uint64(math.Float32bits(value)>>31) << (i % 64)
	}
	return signs
}

// Distance counts the signs that differ.
func (s *Signs) Distance(other *Signs) int {
	return bits.OnesCount64(s[0]^other[0]) + bits.OnesCount64(s[1]^other[1]) + bits.OnesCount64(s[2]^other[2]) +
		bits.OnesCount64(s[3]^other[3]) + bits.OnesCount64(s[4]^other[4]) + bits.OnesCount64(s[5]^other[5])
}
