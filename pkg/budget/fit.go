package budget

import (
	"maps"
	"strings"
	"unicode/utf16"
)

// MaxUnits is the client's cap on one injection, in UTF-16 units. Past it the
// model is shown only the first 2,000.
const MaxUnits = 10_000

// A Size is what a text costs. The sizes of texts that end in a newline and do
// not begin with a blank line add up to the size of the whole, exactly.
type Size struct{ Tokens, Units int }

// Plus returns the sum of two sizes.
func (s Size) Plus(t Size) Size { return Size{s.Tokens + t.Tokens, s.Units + t.Units} }

// Minus returns the difference of two sizes.
func (s Size) Minus(t Size) Size { return Size{s.Tokens - t.Tokens, s.Units - t.Units} }

// Units returns the length of text as the client measures it.
func Units(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// A Budget is room that is spent on lines in order of rank.
type Budget struct {
	counter *Counter
	left    Size
	paid    map[string]bool
}

// New returns a budget of so many tokens, and never more than [MaxUnits].
func New(counter *Counter, tokens int) *Budget {
	return &Budget{counter: counter, left: Size{tokens, MaxUnits}, paid: map[string]bool{}}
}

// Left returns the room that remains.
func (b *Budget) Left() Size { return b.left }

// Measure returns the size of text. What can never fit is not tokenised.
func (b *Budget) Measure(text string) Size {
	units := Units(text)
	if units > MaxUnits {
		return Size{units, units}
	}
	return Size{b.counter.Tokens(text), units}
}

// Spend takes size from the budget if it fits. A negative size gives room back.
func (b *Budget) Spend(size Size) bool {
	left := b.left.Minus(size)
	if left.Tokens < 0 || left.Units < 0 {
		return false
	}
	b.left = left
	return true
}

// Refund gives back what was spent.
func (b *Budget) Refund(size Size) { b.left = b.left.Plus(size) }

// Fit spends size if it fits along with the labels that it stands under,
// outermost first. Only the first line under a label pays for it.
func (b *Budget) Fit(size Size, labels ...string) bool {
	var unpaid []string
	for i, label := range labels {
		if key := strings.Join(labels[:i+1], "\x00"); !b.paid[key] {
			size, unpaid = size.Plus(b.Measure(label)), append(unpaid, key)
		}
	}
	if !b.Spend(size) {
		return false
	}
	for _, key := range unpaid {
		b.paid[key] = true
	}
	return true
}

// Clone returns a copy to go back to, should a set of lines not fit as a whole.
func (b *Budget) Clone() *Budget { return &Budget{b.counter, b.left, maps.Clone(b.paid)} }
