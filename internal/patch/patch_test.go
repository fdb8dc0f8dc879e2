package patch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRevertUndoesAnyChange(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var before, after string
		for i := range rng.IntN(30) {
			line, fate := fmt.Sprintf("- line %d\n", i), rng.IntN(5)
			if fate != 0 {
				before += line
			}
			if fate != 1 {
				after += line
			}
		}
		if got, _, left := Revert(after, Make(before, after)); got != before || left != nil {
			t.Fatalf("from %q to %q and back gives %q", before, after, got)
		}
	}
}

func TestRevertKeepsWhatOthersWrote(t *testing.T) {
	hunks := Make("- a\n", "- a\n- mine\n- edited\n")
	got, _, left := Revert("- theirs\n- a\n- mine\n- edited since\n", hunks)
	if got != "- theirs\n- a\n- edited since\n" || !slices.Equal(left, []string{"- edited"}) {
		t.Errorf("got %q, and left %q", got, left)
	}
}

func TestAPatchHoldsNoSecret(t *testing.T) {
	key := "ghp_" + strings.Repeat("aB3x", 9)
	if hunks := fmt.Sprint(Make("", "- use "+key+"\n")); strings.Contains(hunks, key) {
		t.Errorf("the patch is %s", hunks)
	}
}
