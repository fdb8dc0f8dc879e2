package model

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomMatrix(random *rand.Rand, rows, columns int) (m matrix) {
	m.resize(rows, columns)
	for i := range m.values {
		m.values[i] = float32(random.NormFloat64())
	}
	return m
}

func near(got float32, want, within float64) bool { return math.Abs(float64(got)-want) <= within }

func TestProductsOfAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		rows, depth, columns := 1+random.IntN(20), 1+random.IntN(70), 1+random.IntN(40)
		left, right := randomMatrix(random, rows, depth), randomMatrix(random, columns, depth)
		bias, out := randomMatrix(random, 1, columns).row(0), randomMatrix(random, rows, columns)
		packed := packTransposed(nil, right, bias)
		multiply(out, left, packed)
		plain := randomMatrix(random, rows, columns)
		plainTile(plain.values, left.values, packed, plain.stride, left.stride, depth)
		for i := range rows {
			for j := range columns {
				want := float64(bias[j])
				for k := range depth {
					want += float64(left.row(i)[k] * right.row(j)[k])
				}
				if !near(out.row(i)[j], want, 1e-4) {
					t.Fatalf("%dx%dx%d: (%d, %d) is %v, want %v", rows, depth, columns, i, j, out.row(i)[j], want)
				}
				if i < tileRows && j < tileColumns && !near(plain.row(i)[j], want, 1e-4) {
					t.Fatalf("without a vector unit, (%d, %d) is %v, want %v", i, j, plain.row(i)[j], want)
				}
			}
		}
	}
}

func TestCurvesMatchTheExactOnes(t *testing.T) {
	for x := float32(-100); x < 100; x += 0.0137 {
		values := []float32{x}
		gelu(values)
		if want := float64(x) * (1 + math.Erf(float64(x)/math.Sqrt2)) / 2; !near(values[0], want, 2e-6) {
			t.Fatalf("gelu(%v) = %v, want %v", x, values[0], want)
		}
		if want := math.Exp(float64(x)); x <= 0 && !near(exp(x), want, 1e-6) {
			t.Fatalf("exp(%v) = %v, want %v", x, exp(x), want)
		}
	}
}
