package search_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heed/internal/index"
	"heed/internal/model/modeltest"
	"heed/internal/search"
	"heed/pkg/memory"
)

type meaningRig struct {
	index   *index.Index
	meaning *search.Meaning
}

// withMeaning ranks notes with a model that knows a few groups of like words.
func withMeaning(t *testing.T, notes ...string) meaningRig {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "notes.md"), []byte(strings.Join(notes, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	m, err := memory.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	files, _ := m.Files("", nil, true)
	x := index.Open("", files)
	toy := modeltest.Toy(t, "seafood shellfish prawns lobster oysters mussels crab", "car automobile sedan garage",
		"allergic", "rent landlord lease", "table", "error", "dinner", "tonight", "booking")
	return meaningRig{x, search.NewMeaning(x, toy, math.MaxInt32)}
}

func everyEntry(*index.EntryMeta) bool { return true }

func (r meaningRig) texts(hits []search.Hit) (texts []string) {
	for _, hit := range hits {
		texts = append(texts, r.index.Entry(hit.Number).Text)
	}
	return texts
}

func (r meaningRig) search(t *testing.T, text string, keep func(*index.EntryMeta) bool) []string {
	q := search.NewQuery(text, 0)
	hits := r.meaning.Search(search.Rank(r.index, q), q, 10, search.Age{}, keep)
	for i := 1; i < len(hits); i++ {
		if hits[i].Score > hits[i-1].Score {
			t.Errorf("%q: the scores rise at hit %d", text, i)
		}
	}
	return r.texts(hits)
}

func (r meaningRig) relevant(text string) []string {
	q := search.NewQuery(text, 0)
	return r.texts(r.meaning.Relevant(search.Rank(r.index, q), q, search.Age{}, everyEntry))
}

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMeaningFindsANoteWithNoWordOfTheQuery(t *testing.T) {
	r := withMeaning(t, "- allergic shellfish", "- sedan garage", "- rent lease")
	wantTexts(t, r.search(t, "seafood", everyEntry), "allergic shellfish")
	wantTexts(t, r.relevant("seafood"), "allergic shellfish")
	wantTexts(t, r.texts(r.meaning.Related(search.NewQuery("automobile", 0), everyEntry)), "sedan garage")
	wantTexts(t, r.search(t, "seafood", func(m *index.EntryMeta) bool { return m.Number != 0 }))
	wantTexts(t, r.search(t, "dinner", everyEntry))
	wantTexts(t, r.relevant("dinner"))
}

func TestNoModelMeansWordsAlone(t *testing.T) {
	r := withMeaning(t, "- allergic shellfish", "- seafood table")
	r.meaning = search.NewMeaning(r.index, nil, 0)
	wantTexts(t, r.search(t, "seafood", everyEntry), "seafood table")
	wantTexts(t, r.relevant("seafood"), "seafood table")
}

// The query's one rare word is a weak match, which "oysters" outranks by meaning.
func TestHitsThatTheModelCannotJudgeKeepTheirPlace(t *testing.T) {
	const rest = "seafood prawns lobster mussels crab "
	for _, c := range []struct{ word, note, first string }{
		{"error", "- error sedan garage", "oysters"},
		{"E4021", "- E4021 sedan garage", "E4021 sedan garage"},
		{"error", "- error Kraftfahrzeug Werkstatt", "error Kraftfahrzeug Werkstatt"},
		{"error", "- sedan garage <!-- also:error -->", "sedan garage"},
		{"error", "\n## error\n\n- sedan garage", "sedan garage"},
	} {
		got := withMeaning(t, "- oysters", c.note).search(t, rest+c.word, everyEntry)
		if len(got) != 2 || got[0] != c.first {
			t.Errorf("with %q: got %q, want %q first", c.note, got, c.first)
		}
	}
}

func TestAPromptNeedsAnEntryThatLeads(t *testing.T) {
	r := withMeaning(t, "- shellfish", "- prawns", "- lobster", "- oysters", "- mussels", "- crab")
	wantTexts(t, r.relevant("seafood"))
}

func TestAChanceWordIsNoReasonToSpeak(t *testing.T) {
	const note = "table sedan garage automobile car sedan garage automobile car"
	r := withMeaning(t, "- "+note)
	wantTexts(t, r.relevant("seafood shellfish table"))
	r.meaning = nil
	wantTexts(t, r.relevant("seafood shellfish table"), note)

	r = withMeaning(t, "- sedan garage <!-- also:table -->")
	wantTexts(t, r.relevant("seafood shellfish table"), "sedan garage")
}

func TestRestatedFindsAnotherEntryOfTheKind(t *testing.T) {
	r := withMeaning(t, "- allergic shellfish", "- rent lease", "- allergic prawns")
	if got := r.meaning.Restated(r.index.Entry(2), everyEntry); got == nil || got.Text != "allergic shellfish" {
		t.Errorf("got %v", got)
	}
	if got := r.meaning.Restated(r.index.Entry(1), everyEntry); got != nil {
		t.Errorf("got %q", got.Text)
	}
}
