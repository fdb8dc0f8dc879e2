package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	loader "github.com/pkoukk/tiktoken-go-loader"
)

// tokens returns the tokens that keep accepts, the commonest first. A tokenizer
// ranks them by frequency, so its vocabulary serves as a word list.
func tokens(keep func(string) bool) (kept []string) {
	ranks := check(loader.NewOfflineLoader().LoadTiktokenBpe("cl100k_base.tiktoken"))
	for token := range ranks {
		if keep(token) {
			kept = append(kept, token)
		}
	}
	slices.SortFunc(kept, func(a, b string) int { return ranks[a] - ranks[b] })
	return kept
}

// english returns over 20,000 real words.
func english() []string {
	return tokens(func(token string) bool {
		return len(token) > 3 && token[0] == ' ' && strings.Trim(token[1:], "abcdefghijklmnopqrstuvwxyz") == ""
	})
}

// japanese returns made-up words of real characters, each with a particle.
func japanese(random *rand.Rand) []string {
	kanji := []rune(strings.Join(tokens(func(token string) bool {
		first, size := utf8.DecodeRuneInString(token)
		return size == len(token) && unicode.Is(unicode.Han, first)
	}), ""))
	kana := []rune("アイウエオカキクケコサシスセソタチツテトナニマミムメモラリルレロンーデバプ")
	particles := strings.Fields("は が を に の で と から します された")
	words := make([]string, 8000)
	for i := range words {
		letters, length := kanji, 2
		if i%4 == 3 {
			letters, length = kana, 4
		}
		for range length {
			words[i] += string(letters[random.IntN(len(letters))])
		}
		words[i] += particles[random.IntN(len(particles))]
	}
	return words
}

// A writer draws words by Zipf's law, as people do.
type writer struct {
	*rand.Rand
	words []string
	zipf  *rand.Zipf
}

func newWriter(random *rand.Rand, words []string) *writer {
	return &writer{random, words, rand.NewZipf(random, 1.07, 8, uint64(len(words)-1))}
}

func (w *writer) word() string { return w.words[w.zipf.Uint64()] }

func (w *writer) name() string { return strings.TrimSpace(w.words[w.IntN(len(w.words))]) }

// sentence returns about so many characters, with a path or a number now and then.
func (w *writer) sentence(length int) string {
	var text []rune
	for len(text) < length {
		switch w.IntN(40) {
		case 0:
			text = append(text, []rune(" src/"+w.name()+"_"+w.name()+".go")...)
		case 1:
			text = append(text, []rune(fmt.Sprint(" ", w.IntN(10_000)))...)
		default:
			text = append(text, []rune(w.word())...)
		}
	}
	text = []rune(strings.TrimSpace(string(text)))
	return strings.ToUpper(string(text[:1])) + string(text[1:])
}

func (w *writer) paragraphs(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(w.sentence(100) + ".\n")
	}
	return text.String()
}
