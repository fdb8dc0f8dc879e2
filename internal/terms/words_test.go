package terms

import (
	"strings"
	"testing"
)

func TestAListGivesTheSameAnswersBeforeItHasItsMap(t *testing.T) {
	for _, l := range []*list{&stopWords, &stopPairs, &particles, &vagueStems, &irregular} {
		l.lookups.Store(fewLookups)
		for _, listed := range strings.Fields(l.words + " zzz : a:b") {
			for _, word := range append(strings.Split(listed, ":"), listed, listed[1:], listed[:len(listed)-1]) {
				want, has := l.lookup(word)
				if got, found := l.search(word); got != want || found != has {
					t.Errorf("%q gives %q, %v and later %q, %v", word, got, found, want, has)
				}
			}
		}
	}
}
