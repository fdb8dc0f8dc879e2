package cli

import "testing"

func TestWrapBreaksBetweenWords(t *testing.T) {
	for text, want := range map[string]string{
		"one two three four":            "one two\n  three four",
		"a unbreakablylong b":           "a\n  unbreakablylong\n  b",
		"\x1b[1mone\x1b[0m two six ten": "\x1b[1mone\x1b[0m two\n  six ten",
		"返金は 経理に":                       "返金は\n  経理に",
	} {
		if got := wrap(text, 2, 12); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
