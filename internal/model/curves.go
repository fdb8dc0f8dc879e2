package model

import (
	"math"
	"slices"
	"sync"
)

func softmax(scores []float32, scale float32) {
	highest := slices.Max(scores)
	var sum float32
	for i, score := range scores {
		scores[i] = exp((score - highest) * scale)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// exp is math.Exp for x <= 0, to within a millionth and several times quicker.
// It splits x into a power of two and a small rest, and sums the rest's series.
func exp(x float32) float32 {
	const tiny = -80
	if x < tiny {
		return 0
	}
	power := int32(x*math.Log2E - 0.5)
	r := x - float32(power)*math.Ln2
	series := 1 + r*(1+r*(1.0/2+r*(1.0/6+r*(1.0/24+r*(1.0/120+r*(1.0/720))))))
	return series * math.Float32frombits(uint32(power+127)<<23)
}

// gelu multiplies each value by the normal distribution's share below it.
// math.Erf would take as long as all the rest of the network, so the share is
// interpolated, to within a millionth.
func gelu(values []float32) {
	shares := normalShares()
	for i, x := range values {
		at := (x + normalReach) * normalSteps
		step := min(max(int(at), 0), len(shares)-2)
		values[i] = x * (shares[step] + (at-float32(step))*(shares[step+1]-shares[step]))
	}
}

const normalReach, normalSteps = 8, 256 // standard deviations each way, and steps in each

var normal struct {
	once   sync.Once
	shares [2*normalReach*normalSteps + 1]float32
}

func normalShares() *[2*normalReach*normalSteps + 1]float32 {
	normal.once.Do(func() {
		for i := range normal.shares {
			normal.shares[i] = float32((1 + math.Erf((float64(i)/normalSteps-normalReach)/math.Sqrt2)) / 2)
		}
	})
	return &normal.shares
}
