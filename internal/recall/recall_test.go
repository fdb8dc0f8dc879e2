package recall

import (
	"fmt"
	"strings"
	"testing"

	"heed/internal/index/indextest"
	"heed/internal/search"
	"heed/pkg/memory/entry"
)

func request(t *testing.T, tokens int, files map[string]string) Request {
	age := search.Age{Today: entry.NewDate(2027, 1, 6), StaleDays: 60}
	return Request{Index: indextest.New(t, files).Index(), Budget: tokens, Age: age, Program: "heed"}
}

func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

func TestAPinnedCorrectionOutlastsAnyNumberOfNewerOnes(t *testing.T) {
	text := "- 2020-01-01: Never push to main <!-- pinned -->\n" + numbered(2000, "- 2027-01-02: Avoid mistake %d")
	in := Brief(&Briefing{Request: request(t, 300, map[string]string{"corrections.md": text})})
	if !strings.Contains(in.Text, "Never push") || !strings.Contains(in.Text, "mistake 1999\n") ||
		len(in.Shown)+in.LeftOut[entry.Correction] != 2001 {
		t.Error(in.Text)
	}
}

func TestWhatHasExpiredIsLeftOutAndWhatIsStaleSaysSo(t *testing.T) {
	in := Brief(&Briefing{Request: request(t, 500, map[string]string{"knowledge-base.md": "" +
		"- 2026-01-06: The courier is Hermes\n- 2027-01-01: The sale is on <!-- until:2027-01-05 -->\n"})})
	if !strings.Contains(in.Text, "Hermes (365 days old, may be stale)") || strings.Contains(in.Text, "sale") {
		t.Error(in.Text)
	}
}

func TestAPromptGetsThreeEntriesAtMostAndNoneTwice(t *testing.T) {
	r := request(t, 500, map[string]string{
		"atlas.md":          numbered(9, "- 2027-01-02: Rollout of region %d is done"),
		"knowledge-base.md": numbered(300, "- Warehouse aisle %d stores crates"),
	})
	r.Seen = map[entry.ID]bool{}
	for _, want := range []int{3, 0} {
		query := search.NewQuery("how is the Atlas rollout to region 2?", 0)
		in := (&Update{Request: r, Query: query, Ranking: search.Rank(r.Index, query)}).Inject()
		if len(in.Shown) != want || want > 0 && !strings.Contains(in.Text, "region 8") {
			t.Errorf("want %d entries, the newest among them:\n%s", want, in.Text)
		}
		for _, shown := range in.Shown {
			r.Seen[shown.ID] = shown.Whole
		}
	}
}
