package reader

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNoTextWithADateIsRuledOut(t *testing.T) {
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	pieces := []string{"2026", "1999", "20260102", "26", "02", "1", "/", ".", "-", " ", "Jan ", ", ", "年", "月"}
	for range 100_000 {
		var text strings.Builder
		for range 5 {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		if _, has := findDate(text.String()); has {
			found++
			if !mayHaveDate(text.String()) {
				t.Fatalf("%q has a date", text.String())
			}
		}
	}
	if found < 100 {
		t.Errorf("only %d texts had a date", found)
	}
}
