package index_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heed/internal/index"
	"heed/internal/model"
	"heed/internal/model/modeltest"
	"heed/pkg/memory"
)

// A vectorRig is a memory of notes on many subjects, with a cache and a model.
type vectorRig struct {
	t             *testing.T
	model         *model.Model
	notes, prefix string
}

func newVectorRig(t *testing.T, entries int) *vectorRig {
	toy := modeltest.Toy(t, "seafood shellfish", "car automobile")
	r := &vectorRig{t, toy, filepath.Join(t.TempDir(), "decision-log.md"), filepath.Join(t.TempDir(), "index")}
	var text strings.Builder
	for i := range entries {
		fmt.Fprintf(&text, "- 2026-01-02: unrelated%d unrelated%d\n", i%300, i/300)
	}
	r.write(text.String() + "- 2026-01-02: no shellfish\n")
	return r
}

func (r *vectorRig) write(text string) {
	if err := os.WriteFile(r.notes, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *vectorRig) read() string {
	text, _ := os.ReadFile(r.notes)
	return string(text)
}

// close returns the texts that are close to a word, as a new process finds them that may make so many vectors.
func (r *vectorRig) close(word string, most int) (texts []string) {
	m, err := memory.Open(filepath.Dir(r.notes))
	if err != nil {
		r.t.Fatal(err)
	}
	defer m.Close()
	files, _ := m.Files("", nil, true)
	x := index.Open(r.prefix, files)
	defer x.Close()
	vectors, sought := x.Vectors(r.model, most), r.model.Estimate(word)
	defer vectors.Close()
	for _, near := range vectors.Nearest(sought, 5) {
		if direct, _ := vectors.Similarity(sought, near.Number); direct != near.Similarity {
			r.t.Errorf("entry %d has the similarities %v and %v", near.Number, direct, near.Similarity)
		}
		if near.Similarity > 0.9 {
			texts = append(texts, x.Entry(near.Number).Text)
		}
	}
	return texts
}

func (r *vectorRig) want(word string, most int, want ...string) {
	r.t.Helper()
	if got := r.close(word, most); !slices.Equal(got, want) {
		r.t.Errorf("close to %q: got %q, want %q", word, got, want)
	}
}

func TestOnlyChangedEntriesGetNewVectors(t *testing.T) {
	r := newVectorRig(t, 15)
	r.want("seafood", math.MaxInt32, "no shellfish")
	r.want("seafood", 0, "no shellfish")

	r.write(r.read() + "- 2026-01-03: one automobile\n")
	r.want("car", 1, "one automobile")

	r.write("- two automobile\n" + strings.Replace(r.read(), "- 2026-01-03: one automobile\n", "", 1))
	r.want("car", 1, "two automobile")
	r.want("seafood", 0, "no shellfish")
}

func TestAnAppendLeavesTheLargeFileAlone(t *testing.T) {
	r := newVectorRig(t, 2000)
	r.want("seafood", math.MaxInt32, "no shellfish")
	before, _ := os.Stat(r.prefix + ".v0")
	r.write(r.read() + "- 2026-01-03: one automobile\n")
	r.want("car", 1, "one automobile")
	r.want("seafood", 0, "no shellfish")
	if after, _ := os.Stat(r.prefix + ".v0"); !os.SameFile(before, after) {
		t.Error("the vectors were written again")
	}
}

func TestAColdBuildGoesOnWhereItStopped(t *testing.T) {
	r := newVectorRig(t, 600)
	r.want("seafood", 0)
	r.want("seafood", 300)
	r.want("seafood", 300)
	r.want("seafood", 300, "no shellfish")
}

func TestDamagedVectorsAreMadeAgain(t *testing.T) {
	r := newVectorRig(t, 600)
	r.want("seafood", math.MaxInt32, "no shellfish")
	whole, _ := os.ReadFile(r.prefix + ".v0")
	flipped := func(at int) []byte {
		data := slices.Clone(whole)
		data[at] ^= 0x80
		return data
	}
	for _, damaged := range [][]byte{nil, whole[:len(whole)/2], flipped(9), flipped(100), flipped(len(whole) - 200)} {
		if err := os.WriteFile(r.prefix+".v0", damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		r.want("seafood", math.MaxInt32, "no shellfish")
	}
}

func TestAnotherModelGetsItsOwnVectors(t *testing.T) {
	r := newVectorRig(t, 15)
	r.want("seafood", math.MaxInt32, "no shellfish")
	r.model = modeltest.Toy(t, "seafood", "car shellfish")
	r.want("seafood", math.MaxInt32)
	r.want("car", math.MaxInt32, "no shellfish")
}

func TestVectorsWorkWithoutACache(t *testing.T) {
	r := newVectorRig(t, 15)
	r.prefix = ""
	r.want("seafood", math.MaxInt32, "no shellfish")
}
