package model

import (
	"errors"
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// A Token is the number of a word, or of a piece of one, in BERT's vocabulary.
type Token uint16

const (
	unknownToken Token = 100
	startToken   Token = 101
	endToken     Token = 102
	// Before firstWord come the markers and the single characters.
	firstWord Token = 1996

	// continues marks a piece that does not begin its word.
	continues = "##"
	// A word of more characters than longestWord is unknown.
	longestWord, longestPiece = 100, 18
)

func withoutMark(piece string) string { return strings.TrimPrefix(piece, continues) }

// Tokens returns the first tokens of a text, at most limit. They are those of
// BERT's uncased tokenizer, except that a spelled marker such as [SEP] is plain text.
func (m *Model) Tokens(text string, limit int) []Token {
	tokens := make([]Token, 0, min(limit, len(text)/3))
	for word := range words(text) {
		tokens = append(tokens, m.split(word)...)
		if len(tokens) >= limit {
			return tokens[:limit]
		}
	}
	return tokens
}

// Knows reports whether a text is in the model's language: whether words that
// the vocabulary has whole make up most of its letters.
func (m *Model) Knows(text string) bool {
	const judged = 400 // letters
	known, all := 0, 0
	for word := range words(text) {
		if first, _ := utf8.DecodeRuneInString(word); !unicode.IsLetter(first) {
			continue
		}
		if token, ok := m.lookup(word); ok && (token >= firstWord || len(word) == 1) {
			known += len(word)
		}
		all += len(word)
		if all >= judged {
			break
		}
	}
	return 2*known > all
}

// words yields the words of a text in lower case and without accents. A
// punctuation mark is a word, and so is a Chinese character.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsFuncSeq(text, isSpace) {
			field = fold(field)
			for field != "" {
				end := strings.IndexFunc(field, standsAlone)
				if end < 0 {
					end = len(field)
				} else if end == 0 {
					_, end = utf8.DecodeRuneInString(field)
				}
				if !yield(field[:end]) {
					return
				}
				field = field[end:]
			}
		}
	}
}

// isSpace leaves out the controls that Unicode counts as space, which are dropped instead.
func isSpace(r rune) bool { return unicode.IsSpace(r) && r != '\v' && r != '\f' && r != 0x85 }

func fold(field string) string {
	if !strings.ContainsFunc(field, func(r rune) bool { return r < ' ' || r > '~' }) {
		return strings.ToLower(field)
	}
	return strings.Map(func(r rune) rune {
		if r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Mn) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(field))
}

func standsAlone(r rune) bool {
	if r < utf8.RuneSelf {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}
	chinese := 0x3400 <= r && r <= 0x4dbf || 0x4e00 <= r && r <= 0x9fff || 0xf900 <= r && r <= 0xfaff ||
		0x20000 <= r && r <= 0x2ceaf || 0x2f800 <= r && r <= 0x2fa1f
	return chinese || unicode.IsPunct(r)
}

// split returns the tokens of one word: again and again, the longest piece
// that the vocabulary has. A word that cannot be spelled so is unknown.
func (m *Model) split(word string) []Token {
	if utf8.RuneCountInString(word) > longestWord {
		return []Token{unknownToken}
	}
	tokens, ok := m.words[word]
	if ok {
		return tokens
	}
	for rest, mark := word, ""; rest != ""; mark = continues {
		token, length := m.longest(mark, rest)
		if length == 0 {
			tokens = []Token{unknownToken}
			break
		}
		tokens, rest = append(tokens, token), rest[length:]
	}
	m.words[word] = tokens
	return tokens
}

// longest returns the token for the longest beginning of text, and the length of that.
func (m *Model) longest(mark, text string) (Token, int) {
	for end := min(len(text), longestPiece); end > 0; end-- {
		if end < len(text) && !utf8.RuneStart(text[end]) {
			continue
		}
		if token, ok := m.lookup(mark + text[:end]); ok {
			return token, end
		}
	}
	return 0, 0
}

// The vocabulary is a hash table whose buckets are records. A slot holds 48
// bits of a piece's hash, which stand for the piece, and its token.
const (
	buckets    = 8192
	bucketSize = 8 * len(bucket{})
	tokenBits  = math.MaxUint16
)

type bucket [15]uint64

func (m *Model) lookup(piece string) (Token, bool) {
	hash := xxhash.Sum64String(piece)
	b := m.buckets[hash%buckets]
	if b == nil {
		b = new(bucket)
		m.read(m.vocabulary, int(hash%buckets), bytesOf(b[:]))
		m.buckets[hash%buckets] = b
	}
	for _, slot := range b {
		if slot&^tokenBits == hash&^tokenBits {
			return Token(slot & tokenBits), true
		}
	}
	return 0, false
}

func hashVocabulary(pieces []string) ([]bucket, error) {
	table, used := make([]bucket, buckets), make([]int, buckets)
	for token, piece := range pieces {
		hash := xxhash.Sum64String(piece)
		i := hash % buckets
		if used[i] == len(bucket{}) || token > tokenBits || len(withoutMark(piece)) > longestPiece {
			return nil, errors.New("the vocabulary does not fit heed's table")
		}
		table[i][used[i]] = hash&^tokenBits | uint64(token)
		used[i]++
	}
	return table, nil
}
