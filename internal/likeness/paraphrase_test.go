package likeness_test

import (
	"fmt"
	"testing"

	"heed/internal/likeness"
	"heed/internal/model/modeltest"
)

func TestParaphrasesPairsTheNewestWithAll(t *testing.T) {
	m := modeltest.Toy(t, "brief short", "answers replies", "deploy", "friday")
	texts := []string{"short answers", "deploy friday", "kurze Antworten"}
	for i := range 2000 {
		texts = append(texts, fmt.Sprint(i))
	}
	texts = append(texts, "kurze Antworten", "short deploy", "brief replies")

	pairs := likeness.Paraphrases(m, texts, 0.8, func(_, _ int) bool { return true })
	if len(pairs) != 1 || pairs[0].Earlier != 0 || pairs[0].Later != len(texts)-1 {
		t.Errorf("got %v", pairs)
	}
	notTheFirst := func(earlier, _ int) bool { return earlier != 0 }
	if pairs := likeness.Paraphrases(m, texts, 0.8, notTheFirst); len(pairs) != 0 {
		t.Errorf("texts that are not comparable gave %v", pairs)
	}
}
