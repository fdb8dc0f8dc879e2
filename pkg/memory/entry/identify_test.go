package entry

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/cespare/xxhash/v2"
)

// Ids stand in journals and in people's notes, so this spells out what they hash.
func TestAnIDHashesTheLowerCaseWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("aZA@[Éİ語  \t\x01\x7f\u00a0\u0085\xff", "")
	for range 20_000 {
		e := Entry{Scope: "ops", Kind: Knowledge}
		for range random.IntN(7) {
			e.Text += pieces[random.IntN(len(pieces))]
		}
		key := "ops\x00" + string(rune(Knowledge))
		for word := range strings.FieldsFuncSeq(e.Text, func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }) {
			key += " " + strings.Map(unicode.ToLower, word)
		}
		if e.Identify() != ID(xxhash.Sum64String(key)>>16) {
			t.Fatalf("%q is not hashed as %q", e.Text, key)
		}
	}
}
