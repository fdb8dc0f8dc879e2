package plain_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"heed/internal/plain"
)

func TestFence(t *testing.T) {
	// Each line that is code has a "c" in want.
	for _, c := range []struct{ text, want string }{
		{"a\n```go\nb\n```\nc", ".ccc."},
		{"a\r\n  ~~~\r\nb\r\n  ~~~\r\nc", ".ccc."},
		{"````\n```\nb\n```\n````\nc", "ccccc."},
		{"~~~\n```\n~~~~\nc", "ccc."},
		{"```\n```go\nb", "ccc"},
		{"```make``` builds it\nb", ".."},
		{"~~gone~~\n``b``", ".."},
	} {
		var fence plain.Fence
		got := ""
		for line := range strings.Lines(c.text) {
			if fence.Code(line) {
				got += "c"
			} else {
				got += "."
			}
		}
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestBeforeCode(t *testing.T) {
	for text, want := range map[string]string{
		"a\n ~~~\nb": "a\n", "```\nb": "", "run ```make``` now": "run ```make``` now",
	} {
		if got := plain.BeforeCode(text); got != want {
			t.Errorf("BeforeCode(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTextKeepsOnlyWhatCanBeSeen(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\nc":                 "a\tb\nc",
		"\x1b[1;32mgo\x1b[0m":     "go",
		"a\r\nb\rc\u2028d":        "a\nb\nc\nd",
		"pa\u200bss\u202e\x00":    "pass",
		"a\u200db":                "ab",
		"👩\u200d💻 倉庫 café":        "👩\u200d💻 倉庫 café",
		"tag\U000e0041\U000e0042": "tag",
	} {
		if got := plain.Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Go. ", "Stop! ", "Why?"},
		{"Use e.g. Postgres, v1.2 or so. ", "Ask Dr. Lee."},
		{"Run `a. B` first. ", "Then rest."},
		{"**Never.** ", "Not once."},
		{"1. Mix it"},
		{"行く。", "止まる。"},
	} {
		if got := plain.Sentences(strings.Join(want, "")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWording(t *testing.T) {
	commands := []string{"search", "status", "share"}
	for _, c := range []struct{ got, want string }{
		{plain.Line(" a\n\tb "), "a b"},
		{plain.LineAt("a\nbcd\ne", 3), "bcd"},
		{plain.Clip("keep the flour dry", 12), "keep the…"},
		{plain.Clip("倉庫倉庫", 2), "倉庫…"},
		{plain.Clip("short", 5), "short"},
		{plain.Count(1, "entry"), "1 entry"},
		{plain.Count(1200, "entry"), "1,200 entries"},
		{plain.Count(0, "file"), "0 files"},
		{plain.Number(1002003), "1,002,003"},
		{plain.Nearest("Saerch", commands), "search"},
		{plain.Nearest("deploy", commands), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestLineHasSingleSpacesWhateverTheText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", " ", " ", "\t", "\n", "\u00a0", "\u3000", "\u200b"}
	for range 5000 {
		text := ""
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		if got, want := plain.Line(text), strings.Join(strings.Fields(plain.Text(text)), " "); got != want {
			t.Fatalf("%q gives %q, not %q", text, got, want)
		}
	}
}
