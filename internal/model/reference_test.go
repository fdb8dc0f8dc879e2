package model_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"heed/internal/model"
	"heed/internal/model/modeltest"
)

// A reference is what the model's own tokenizer and network make of a text.
// testdata/reference.py writes them.
type reference struct {
	Text   string
	Tokens []model.Token
	Vector []byte
}

func references(t *testing.T) (all []reference) {
	data, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTokensEqualTheReference(t *testing.T) {
	m := modeltest.Real(t)
	for _, want := range references(t) {
		if got := m.Tokens(want.Text, model.MaxTokens); !slices.Equal(got, want.Tokens) {
			t.Errorf("%+q:\n got %v\nwant %v", want.Text, got, want.Tokens)
		}
	}
}

func TestVectorsEqualTheReference(t *testing.T) {
	m := modeltest.Real(t)
	all := slices.DeleteFunc(references(t), func(r reference) bool { return r.Vector == nil })
	var texts [][]model.Token
	for _, r := range all {
		texts = append(texts, m.Tokens(r.Text, model.MaxTokens))
	}
	together := m.Encode(texts...)
	for i, r := range all {
		var want model.Vector
		if _, err := binary.Decode(r.Vector, binary.LittleEndian, &want); err != nil {
			t.Fatal(err)
		}
		if alone := m.Encode(texts[i])[0]; alone != together[i] {
			t.Errorf("%q: the vector depends on the other texts", r.Text)
		}
		for j := range want {
			if !(math.Abs(float64(together[i][j]-want[j])) < 1e-5) {
				t.Fatalf("%q: value %d is %v, want %v", r.Text, j, together[i][j], want[j])
			}
		}
	}
}

func TestEstimatesFollowMeaning(t *testing.T) {
	m := modeltest.Real(t)
	pairs := [][2]string{
		{"my physician prescribed pills", "The doctor changed the medication."},
		{"the automobile needs fuel", "Fill the car with petrol."},
		{"erase that directory", "Deleting a folder cannot be undone."},
	}
	for i, pair := range pairs {
		query := m.Estimate(pair[0])
		own := query.Similarity(m.Estimate(pair[1]))
		if other := query.Similarity(m.Estimate(pairs[(i+1)%len(pairs)][1])); own < other+0.2 {
			t.Errorf("%q is %.2f like its own note, and %.2f like another", pair[0], own, other)
		}
	}
}

func TestKnowsOnlyEnglish(t *testing.T) {
	m := modeltest.Real(t)
	for text, want := range map[string]bool{
		"Never deploy on a Friday afternoon.":                   true,
		"the webhook handler must ignore an event it has seen":  true,
		"Niemals am Freitagnachmittag ausliefern.":              false,
		"Les sauvegardes sont conservées pendant trente jours.": false,
		"Nunca despliegues los viernes por la tarde.":           false,
		"Никогда не выкладывайте в пятницу":                     false,
		"本番環境では backup を必ず取る":                                   false,
		"12345 !?": false,
	} {
		if got := m.Knows(text); got != want {
			t.Errorf("Knows(%q) = %v", text, got)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	m := modeltest.Real(b)
	text := m.Tokens("The pool is capped at 20 connections, and requests queue until one is free again.", 99)
	for b.Loop() {
		m.Encode(slices.Repeat([][]model.Token{text}, 8)...)
	}
}
