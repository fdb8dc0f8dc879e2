package merge

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
	"heed/test/rig"
)

// TestFilesAsPeopleWriteThemMergeByEntry lets both sides add to each shape as
// heed does, while one deletes an entry and the other confirms another.
func TestFilesAsPeopleWriteThemMergeByEntry(t *testing.T) {
	shapes, _ := filepath.Glob(filepath.Join(rig.Checkout, "testdata/shapes/*/expect.json"))
	if len(shapes) == 0 {
		t.Fatal("there are no shapes")
	}
	random := rand.New(rand.NewPCG(1, 4))
	for _, shape := range shapes {
		dir, err := filepath.Abs(filepath.Dir(shape))
		rig.Must(t, err)
		m, err := memory.Open(dir)
		rig.Must(t, err)
		files, _ := m.Files(memory.Everyone, nil, true)
		for _, f := range files {
			t.Run(filepath.Base(dir)+"/"+f.Name(), func(t *testing.T) { mergeShape(t, f, random) })
		}
		m.Close()
	}
}

func mergeShape(t *testing.T, f *memory.File, random *rand.Rand) {
	doc, err := f.Read()
	rig.Must(t, err)
	ours, theirs := doc.Text, doc.Text
	if n := len(doc.Entries); n >= 2 {
		picked := random.Perm(n)
		ours = doc.Cut(ours, func(e *entry.Entry) bool { return e == &doc.Entries[picked[0]] })
		e := &doc.Entries[picked[1]]
		theirs, err = reader.SetComment(f.Source(theirs), e, e.Comment.With(entry.Confirmed, "9"))
		rig.Must(t, err)
	}
	add := func(text, words string) string {
		e := &entry.Entry{Kind: doc.Role, Date: entry.ParseDate("2027-06-01"), Text: words, Comment: "10:00 by:user"}
		at, lines, err := reader.Insert(f.Source(text), e)
		rig.Must(t, err)
		return text[:at] + lines + text[at:]
	}
	ours, theirs = add(ours, "Quinces ripen late"), add(theirs, "Zebras sleep standing")
	count := func(text string, into map[string]int, sign int) {
		for _, e := range f.Parse(text).Entries {
			into[e.Text+e.Date.String()+string(e.Comment)+e.GuardList()+strconv.FormatBool(e.Archived)] += sign
		}
	}
	// The merge must hold what the base does, plus the changes of each side.
	merged, wrong := File(f.Source(doc.Text), ours, theirs), map[string]int{}
	count(ours, wrong, 1)
	count(theirs, wrong, 1)
	count(doc.Text, wrong, -1)
	count(merged, wrong, -1)
	maps.DeleteFunc(wrong, func(_ string, n int) bool { return n == 0 })
	if len(wrong) > 0 {
		t.Errorf("lacking (1) or too many (-1): %v", wrong)
	}
}
