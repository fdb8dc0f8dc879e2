package budget

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

var fullEncoder = sync.OnceValue(func() *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	encoder, err := tiktoken.GetEncoding("cl100k_base")
	if err != nil {
		panic(err)
	}
	return encoder
})

func randomText(r *rand.Rand) string {
	parts := []string{
		" ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\u00a0", "\u3000", "\u0085", "'s", "'S",
		"'ll", "'Re", "'", "'ſ", "—", "…", "-", "- ", ":", ".", "`", "**", "-->",
		"the", "Deploy", "pnpm", "getUserByID", "snake_case",
		"2027-01-02", "1234567", "½", "٣", "<|endoftext|>", "naïve", "e\u0301",
		"沖縄に冷凍便で", "库存同步", "배송", "доставка", "مرحبا", "नमस्ते", "ส่งของ", "🙂", "👩‍💻", "\ufffd", "========", "@", "[",
	}
	var b strings.Builder
	for range r.IntN(30) {
		token := fullEncoder().Decode([]int{r.IntN(100_256)})
		switch {
		case r.IntN(10) == 0:
			b.WriteRune(r.Int32N(0x3000))
		case utf8.ValidString(token) && utf8.RuneCountInString(token) < len(token):
			b.WriteString(token)
		default:
			b.WriteString(parts[r.IntN(len(parts))])
		}
	}
	return b.String()
}

func TestCountsEqualTheFullEncoders(t *testing.T) {
	r, counter := rand.New(rand.NewPCG(1, 2)), new(Counter)
	for range 20_000 {
		text := randomText(r)
		if got, want := counter.Tokens(text), len(fullEncoder().EncodeOrdinary(text)); got != want {
			t.Fatalf("%q: %d tokens, want %d", text, got, want)
		}
	}
}

func TestLinesAddUpToTheWhole(t *testing.T) {
	r, b := rand.New(rand.NewPCG(3, 4)), New(new(Counter), 0)
	for range 3000 {
		var whole string
		var sum Size
		for range 4 {
			line := strings.TrimSpace(randomText(r)+"x") + randomText(r) + "\n"
			whole, sum = whole+line, sum.Plus(b.Measure(line))
		}
		if want := (Size{len(fullEncoder().EncodeOrdinary(whole)), Units(whole)}); sum != want {
			t.Fatalf("%q: lines add up to %v, want %v", whole, sum, want)
		}
	}
}

func TestTableHoldsEveryTokenInOrder(t *testing.T) {
	last := -1
	for id := range 100_256 {
		r, ok := rank(fullEncoder().Decode([]int{id}))
		if !ok || r <= last {
			t.Fatalf("token %d: rank %d after %d, found %v", id, r, last, ok)
		}
		last = r
	}
}

// A stretch of a piece is looked up whole, as a piece is, where the full encoder would merge it.
func TestEveryTokenCountsTheSameWithinAPiece(t *testing.T) {
	counter := new(Counter)
	for id := range 100_256 {
		if token := fullEncoder().Decode([]int{id}); utf8.ValidString(token) {
			for _, text := range []string{token + "龘", "龘" + token, token + token + "の"} {
				if got, want := counter.Tokens(text), len(fullEncoder().EncodeOrdinary(text)); got != want {
					t.Fatalf("%q: %d tokens, want %d", text, got, want)
				}
			}
		}
	}
}

func TestALabelIsPaidOnce(t *testing.T) {
	b := New(new(Counter), 8)
	line := b.Measure("one two\n")
	first, second, third := b.Fit(line, "Notes\n"), b.Fit(line, "Notes\n"), b.Fit(line, "Notes\n")
	if !first || !second || third || b.Left().Tokens != 0 {
		t.Errorf("left with %v", b.Left())
	}
}

func TestTheClientsCapHoldsAtAnyBudget(t *testing.T) {
	b := New(new(Counter), 1e9)
	if b.Fit(b.Measure(strings.Repeat("🙂 ", 3334))) || !b.Fit(b.Measure(strings.Repeat("🙂 ", 3333))) {
		t.Error("the cap is not at 10,000 UTF-16 units")
	}
}

func TestCountsAreHandedOn(t *testing.T) {
	first := Counter{Given: Counts{}}
	want := first.Tokens("Round the totals")
	for hash := range first.Given {
		first.Given[hash] += 100
	}
	second := Counter{Earlier: first.Given}
	if got, other := second.Tokens("Round the totals"), second.Tokens("Round"); got != want+100 || other != 1 {
		t.Errorf("counted %d and %d", got, other)
	}
}
