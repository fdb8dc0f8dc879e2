package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	loader "github.com/pkoukk/tiktoken-go-loader"
)

// english returns about 20,000 real words, the commonest first. A tokenizer
// ranks its words by frequency, so its vocabulary serves as a word list.
func english() []string {
	ranks := check(loader.NewOfflineLoader().LoadTiktokenBpe("cl100k_base.tiktoken"))
	var words []string
	for token := range ranks {
		if len(token) > 3 && token[0] == ' ' && strings.Trim(token[1:], "abcdefghijklmnopqrstuvwxyz") == "" {
			words = append(words, token)
		}
	}
	slices.SortFunc(words, func(a, b string) int { return ranks[a] - ranks[b] })
	return words
}

// japanese returns made-up words of real characters, each with a particle.
func japanese(random *rand.Rand) []string {
	kanji := []rune("倉庫在注文価格配送請求書顧客商品確認変更設定管理画面検索結果処理時間更新削除追加登録情報記録決定問題対応必要場合毎月週日曜支払返金発行税込予約担当者連絡先")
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
