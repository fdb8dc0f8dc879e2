package secret

import (
	"strings"
	"sync"
)

// A cue is a sign that a secret may be near: a run as long as a key, the sign
// after a name, a flag, or a piece of a word such as "password". Most prose
// has none, so words are examined only around cues.
//
// All cues are sought at once with the shift-and algorithm, in which each byte
// of each cue owns one bit. It has no branch for each word, and so runs at
// several times the speed of a loop over words.
type cues struct {
	// accepts has, for each byte, the positions that it can fill.
	accepts     [256]uint64
	first, last uint64
}

// longRun is the last bit of the first cue.
const longRun = 1 << (shortestKey - 1)

var allCues = sync.OnceValue(func() *cues {
	c, bit := &cues{}, uint64(1)
	add := func(length int, bytesAt func(i int) string) {
		c.first |= bit
		for i := range length {
			for _, b := range []byte(bytesAt(i)) {
				c.accepts[b] |= bit
			}
			bit <<= 1
		}
		c.last |= bit >> 1
	}
	keyBytes := smallLetters + strings.ToUpper(smallLetters) + decimalDigits + "_-.+/"
	add(shortestKey, func(int) string { return keyBytes })
	add(1, func(int) string { return ":=>" })
	add(2, func(i int) string { return "："[i+1 : i+2] })
	add(2, func(i int) string { return [...]string{"-", "-puaPw"}[i] })
	for _, part := range nameParts {
		add(len(part), func(i int) string { return part[i:i+1] + strings.ToUpper(part[i:i+1]) })
	}
	return c
})

// nameParts are pieces of the words that can announce a secret with no
// punctuation: password, pwd, AUTH, token, key, secret, creds, senha, Bearer, BEGIN,
// login and IDENTIFIED. With the other cues they must fit in 64 bits.
var nameParts = [...]string{"pass", "pw", "auth", "oken", "key", "cret", "cred", "senh", "arer", "gin", "ifie"}

// nextCue returns the words to examine for the first cue from i on: those that
// begin in s[from:to]. With no cue, both are len(s).
func nextCue(s string, i int) (from, to int) {
	c := allCues()
	first, last := c.first, c.last
	var state uint64
	for to = i; to < len(s); to++ {
		state = (state<<1 | first) & c.accepts[s[to]]
		if state&last == 0 {
			continue
		}
		from = to
		if state&longRun != 0 {
			from -= shortestKey - 1
		}
		for from > i && !wordByte[s[from]] {
			from--
		}
		for from > i && wordByte[s[from-1]] {
			from--
		}
		return from, to + 1
	}
	return len(s), len(s)
}
