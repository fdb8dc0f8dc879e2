package memory

import (
	"strings"
	"unicode/utf8"

	"heed/internal/plain"
	"heed/internal/problem"
)

// MaxText is the most characters that one entry or note may have.
const MaxText = 8000

// EntryText returns typed text as one masked line, or the reason why it cannot be stored.
func EntryText(text string) (string, error) {
	if n := utf8.RuneCountInString(text); n > MaxText {
		return "", problem.New("split it, or put it in a topic file",
			"the text has %s characters, over the limit of %s", plain.Number(n), plain.Number(MaxText))
	}
	if !utf8.ValidString(text) {
		return "", problem.New("pass it as UTF-8", "the text is not UTF-8")
	}
	text = SafeLine(text)
	if text == "" {
		return "", problem.New("give the text in quotes, or - to read it from stdin", "the text is empty")
	}
	return text, nil
}

// Opening returns the first sentences of a text, masked, in about limit characters.
func Opening(text string, limit int) string {
	text = plain.BeforeCode(Safe(text))
	var opening string
	for _, sentence := range plain.Sentences(plain.Clip(SafeLine(text), 2*limit)) {
		if opening != "" && len(opening)+len(sentence) > limit {
			break
		}
		opening += sentence
	}
	return plain.Clip(strings.TrimSpace(opening), limit)
}
