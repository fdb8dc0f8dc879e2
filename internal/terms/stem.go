package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// stem reduces a word in lower case. The script picks the stemmer, because one
// word does not show its language, and a query must be stemmed as the entry was.
func stem(word string) string {
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case isASCII(word):
		return stemEnglish(word)
	case unicode.Is(unicode.Cyrillic, first):
		return stemWith(russian.Stem, word)
	case unicode.Is(unicode.Arabic, first):
		return stemWith(arabic.Stem, word)
	}
	return word
}

func stemEnglish(word string) string {
	if len(word) <= 2 || word[len(word)-1] <= '9' {
		return word
	}
	word = stemWith(english.Stem, word)
	// The stemmer leaves the plural of an abbreviation that ends in "u" or has no
	// vowel: SKUs, PDFs. "Status" loses its "s" too, but does so in all its forms.
	singular, plural := strings.CutSuffix(word, "s")
	endsInU := len(singular) > 2 && strings.HasSuffix(singular, "u")
	noVowel := len(singular) > 1 && !strings.ContainsAny(singular, "aeiouy") && !strings.HasSuffix(singular, "s")
	if plural && (endsInU || noVowel) && word != "https" {
		return singular
	}
	return word
}

func stemWith(stemmer func(*snowballstem.Env) bool, word string) string {
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return env.Current()
}
