package model_test

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"heed/internal/model"
	"heed/internal/model/modeltest"
)

func prepared(t *testing.T) (path string, content []byte) {
	path = filepath.Join(t.TempDir(), "model.bin")
	if err := model.Prepare(path, modeltest.Published("seafood shellfish", "car", "##pet ##s"), nil); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func write(t *testing.T, path string, content []byte) {
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestBothKindsOfVectorAgree(t *testing.T) {
	m := modeltest.Toy(t, "seafood shellfish", "car")
	encoded := m.Encode(m.Tokens("Seafood", 9))[0]
	for _, query := range []*model.Vector{m.Estimate("SÉAFOOD!"), &encoded} {
		same, other := query.Similarity(m.Estimate("shellfish")), query.Similarity(m.Estimate("car"))
		if same < 0.9 || other > 0.2 {
			t.Errorf("the same meaning has a similarity of %v, and another of %v", same, other)
		}
	}
	if *m.Estimate("無 nothing known") != (model.Vector{}) {
		t.Error("unknown words have a vector")
	}
}

func TestWordsSplitIntoTheLongestPieces(t *testing.T) {
	m := modeltest.Toy(t, "car", "##p", "##pet", "##s")
	car := m.Tokens("car", 9)[0]
	want := []model.Token{car, car + 2, car + 3, 100} // the last is the unknown token
	if got := m.Tokens("Carpets carx car", 4); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPackingKeepsSimilarity(t *testing.T) {
	v := modeltest.Toy(t, "car").Estimate("car")
	var packed [model.PackedSize]byte
	var back model.Vector
	v.Pack(&packed)
	back.Unpack(&packed)
	if got := v.Similarity(&back); math.Abs(float64(got)-1) > 0.002 {
		t.Errorf("the similarity to itself is %v", got)
	}
}

func TestOpenRefusesWhatIsNoModel(t *testing.T) {
	path, content := prepared(t)
	if _, err := model.Open(path + ".none"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := model.Open(filepath.Dir(path)); err == nil {
		t.Error("a folder was opened")
	}
	for name, damaged := range map[string][]byte{
		"empty": nil, "cut off": content[:len(content)-1], "zeros": make([]byte, len(content)),
		"another version": append([]byte{content[0] + 1}, content[1:]...),
	} {
		write(t, path, damaged)
		if _, err := model.Open(path); !errors.Is(err, model.ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Wherever the damage is, a vector is either right, or zero with an error.
func TestDamageGivesNoWrongVector(t *testing.T) {
	path, content := prepared(t)
	vectors := func(m *model.Model) [2]model.Vector {
		return [2]model.Vector{*m.Estimate("seafood carpets"), m.Encode(m.Tokens("seafood carpets", 9))[0]}
	}
	want, met := vectors(modeltest.Open(t, path)), 0
	const stretch = 512 << 10
	for start := 100; start < len(content); start += stretch {
		damaged := slices.Clone(content)
		for i := start; i < min(start+stretch, len(content)); i += 50 {
			damaged[i] ^= 0x40
		}
		own := filepath.Join(t.TempDir(), "model.bin")
		write(t, own, damaged)
		m := modeltest.Open(t, own)
		for i, got := range vectors(m) {
			if got != want[i] && (got != model.Vector{} || m.Err() == nil) {
				t.Errorf("damage from byte %d on gave a wrong vector", start)
			}
		}
		if m.Err() != nil {
			met++
		}
		if !errors.Is(m.Verify(), model.ErrDamaged) {
			t.Errorf("Verify missed damage from byte %d on", start)
		}
	}
	if met == 0 {
		t.Error("no damage was met")
	}
}

func TestAFailedPrepareKeepsTheOldModel(t *testing.T) {
	path, _ := prepared(t)
	good := modeltest.Published("car")
	for name, bad := range map[string]model.Published{
		"no weights":    {Vocabulary: good.Vocabulary},
		"cut weights":   {Vocabulary: good.Vocabulary, Weights: good.Weights[:len(good.Weights)/2]},
		"no vocabulary": {Weights: good.Weights},
	} {
		if model.Prepare(path, bad, nil) == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if err := modeltest.Open(t, path).Verify(); err != nil {
		t.Error(err)
	}
}
