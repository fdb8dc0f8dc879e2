package budget

import (
	_ "embed"

	"github.com/cespare/xxhash/v2"
)

// vocabulary is cl100k_base, laid out to be read in place, since loading it
// into a map takes 63 ms:
//
//	256 bytes    the longest token that begins with each byte
//	2^18 bits    by hash, the bytes around the start of a wide character within a token
//	2^17 slots   an open-addressed table: offset<<12 | 4 bits of hash<<8 | length
//	the rest     the tokens in order of rank
//
//go:generate go run ./gen
//go:embed cl100k.bin
var vocabulary string

const (
	slots             = 1 << 17
	seamsAt, seamBits = 256, 18
	slotsAt           = seamsAt + 1<<seamBits/8
	tokensAt          = slotsAt + 4*slots
	checkBits         = 12
)

// rank returns a number that orders tokens as their ranks do, which is all
// that byte-pair merging asks of it.
func rank(token string) (int, bool) {
	if len(token) > longestFrom(token[0]) {
		return 0, false
	}
	hash := xxhash.Sum64String(token)
	check := int(hash>>60)<<8 | len(token)
	for i := hash % slots; ; i = (i + 1) % slots {
		b := vocabulary[slotsAt+4*i:][:4]
		slot := int64(b[0]) | int64(b[1])<<8 | int64(b[2])<<16 | int64(b[3])<<24
		if slot == 0 {
			return 0, false
		}
		offset := int(slot >> checkBits)
		if int(slot%(1<<checkBits)) == check && vocabulary[tokensAt+offset:][:len(token)] == token {
			return offset, true
		}
	}
}

func longestFrom(first byte) int { return int(vocabulary[first]) }

// maySpan reports whether some token may hold both the wide character that
// begins at i and the byte before it.
func maySpan(piece string, i int) bool {
	inToken := func(seam string) bool {
		bit := xxhash.Sum64String(seam) >> (64 - seamBits)
		return vocabulary[seamsAt+bit/8]&(1<<(bit%8)) != 0
	}
	return inToken(piece[i-1:i+1]) || inToken(piece[i-1:min(i+2, len(piece))])
}
