// Package budget counts cl100k_base tokens, offline, and fits ranked lines
// into a limit.
package budget

import (
	"github.com/cespare/xxhash/v2"
	"github.com/pkoukk/tiktoken-go"
)

// maxPiece bounds an unbroken run of letters, signs or spaces. Merging is
// quadratic, so a longer run counts one token a byte, which is never too few.
const maxPiece = 4096

// A Counter gives the counts of tiktoken-go's full encoder without loading
// the vocabulary. Most pieces of text are one token, which a lookup proves.
// tiktoken-go merges the others, knowing only the tokens that occur in them.
//
// The zero value is ready. It is not safe for concurrent use.
type Counter struct {
	// Earlier has counts that need not be made again. Given, if set, takes every count that is asked for.
	Earlier, Given Counts

	encoder *tiktoken.Tiktoken
	ranks   map[string]int
	merged  map[string]int
}

// Counts are numbers of tokens, by a hash of their text.
type Counts map[uint64]int

// Tokens returns the number of tokens in text. Special tokens are plain text.
func (c *Counter) Tokens(text string) int {
	hash := xxhash.Sum64String(text)
	n, known := c.Earlier[hash]
	if !known {
		n = c.count(text)
	}
	if c.Given != nil {
		c.Given[hash] = n
	}
	return n
}

func (c *Counter) count(text string) int {
	n := 0
	for text != "" {
		piece := text[:pieceLength(text)]
		text = text[len(piece):]
		if len(piece) == 1 {
			n++
		} else if _, ok := rank(piece); ok {
			n++
		} else {
			n += c.parts(piece)
		}
	}
	return n
}

// parts counts a piece in the stretches that no token spans. In a script
// without spaces a piece is a whole clause, and its stretches recur.
func (c *Counter) parts(piece string) int {
	n, start := 0, 0
	for i := 1; i < len(piece); i++ {
		if piece[i] >= 0xc0 && !maySpan(piece, i) {
			n, start = n+c.merge(piece[start:i]), i
		}
	}
	return n + c.merge(piece[start:])
}

func (c *Counter) merge(piece string) int {
	if len(piece) > maxPiece {
		return len(piece)
	}
	if n, ok := c.merged[piece]; ok {
		return n
	}
	if c.encoder == nil {
		c.ranks, c.merged = map[string]int{}, map[string]int{}
		core, err := tiktoken.NewCoreBPE(c.ranks, nil, `(?s).+`)
		if err != nil {
			panic(err) // the pattern is constant
		}
		c.encoder = tiktoken.NewTiktoken(core, nil, nil)
	}
	clear(c.ranks)
	for start := range len(piece) {
		for end := min(len(piece), start+longestFrom(piece[start])); end > start+1; end-- {
			if r, ok := rank(piece[start:end]); ok {
				c.ranks[piece[start:end]] = r
			}
		}
	}
	n := len(c.encoder.EncodeOrdinary(piece))
	c.merged[piece] = n
	return n
}
