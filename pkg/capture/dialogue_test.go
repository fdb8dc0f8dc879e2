package capture

import (
	"strings"
	"testing"

	"heed/pkg/event"
)

func TestRemembered(t *testing.T) {
	for _, c := range [][2]string{
		{"remember: use pnpm", "use pnpm"},
		{"  CORRECTION:prices are\nin cents\n\nNow fix the cart.", "prices are in cents"},
		{"Remember:\n\nuse pnpm", "use pnpm"},
		{"remember: DB_PASSWORD=" + "swordfish", "DB_PASSWORD=[masked]"},
		{"remember: these rules:\r\n\r\n- a\r\n- b\r\n\r\nNow fix the cart.", "a|b"},
		{"remember: the following\n1. a\n   goes on\n\n2) b\nNow fix the cart.", "a goes on|b"},
		{"remember:\n* a\n* b", "a|b"},
		{"remember: never edit:\n- dist/\n- vendor/", "never edit: dist/|never edit: vendor/"},
		{"remember: test with:\n\n```\nmake check\n```\n\nGo on.", "test with: make check"},
		{"remember: use pnpm\n\n- fix the cart\n- push", "use pnpm"},
		{"remember:", ""},
		{"remember to push", ""},
		{"Do you remember: x", ""},
	} {
		if rules, personal := Remembered(c[0]); strings.Join(rules, "|") != c[1] || personal {
			t.Errorf("Remembered(%q) = %q, %v", c[0], rules, personal)
		}
	}
	if rules, personal := Remembered("Personal: answer me in German"); len(rules) != 1 || !personal {
		t.Errorf("a personal rule gives %q, %v", rules, personal)
	}
}

func TestTypedAnswersThatDecideNothing(t *testing.T) {
	for want, answers := range map[bool][]string{
		true: {
			"In-memory SQLite", "8080", "/var/lib/shop", "Postgres. Can you add a test too?", "1. SQLite\n2. no cache",
			"30 days, then archive them", "no",
		},
		false: {
			"What would that cost?", "Hmm. Is either faster?", "whats the difference", "You decide", "it's up to you.",
			"I don't know", "Like so:\n$ make check\nFAIL cart_test.go:12: got 3", "Error: cannot open the database",
			"```\nok\n```",
		},
	} {
		for _, answer := range answers {
			if decides(event.Answer{Text: answer, Typed: true}) != want {
				t.Errorf("decides(%q) is not %v", answer, want)
			}
		}
	}
	if decides(event.Answer{Text: "You decide"}) {
		t.Error("an option that leaves the choice to the agent is a decision")
	}
}

func TestReasons(t *testing.T) {
	for _, c := range [][2]string{
		{"Review-Checkpoint: 4a4241ca5b3d", ""},
		{"Ticket: SHOP-42\nReviewer: A. N. Other <a@a.test>\nX-Made-With: some tool, in its long name", ""},
		{"Tested-On: Linux,\n  macOS and all the others", ""},
		{"One file.\nBuild-Id: 7", "One file."},
		{"Why: no server", "Why: no server"},
		{"Note: the old cache needed a server", "Note: the old cache needed a server"},
		{
			"Trade-off: reads are slower but we need no server.",
			"Trade-off: reads are slower but we need no server.",
		},
		{"Redis had faults:\n\n- a server\n- lost keys\n\nMore.", "Redis had faults: a server; lost keys"},
		{"Redis had faults:\n\nBuild-Id: 7", "Redis had faults"},
	} {
		if got := firstParagraph(c[0]); got != c[1] {
			t.Errorf("%q gives %q, want %q", c[0], got, c[1])
		}
	}
}
