package capture

import (
	"strings"
	"testing"
)

func TestEachKindOfCorrectionGetsAHint(t *testing.T) {
	paste := strings.Repeat("2027-01-02 WARN never reached, always retry\n", 500)
	task := strings.Repeat("The importer reads each row and writes it to the store. ", 20)
	for _, prompt := range []string{
		"From now on, write dates as ISO.", "we never mock the database", "Ab jetzt bitte auf Deutsch", "今後は日本語で",
		"run the linter every time", "please don’t amend, it breaks our tooling",
		"Do not touch dist/", "STOP ADDING COMMENTS",
		"can we not commit the plans?", "you cannot reach staging from here", "ok, use pnpm", "I'd rather have tabs",
		"make sure it has a test", "call the logger instead", "no, that is wrong, it should be cents",
		"why did you edit the old migration?", "you forgot the changelog", "didn't we agree on squash merges?",
		paste + "We never retry on a 400.", task + "From now on, run the tests first.",
	} {
		if !MayCorrect(prompt) {
			t.Errorf("%.80q scores only %d", prompt, Score(prompt))
		}
	}
}

func TestOrdinaryPromptsGetNoHint(t *testing.T) {
	for _, prompt := range []string{
		"", "commit this", "yes please", "Add a test for the cart.", "No problem.", "Never mind, carry on.",
		"Is the cache always on?", "why is the build slow?", "what should the limit be?", "/review don't be gentle",
		`Set the title to "Never miss a sale"`,
		"Explain this:\n```\nNever call this twice.\n```\n> Always use a lock.",
		"TypeError: you must always pass a key\n    at never (a.js:1)",
		strings.Repeat("The importer should read each row, and make sure that it has a price. ", 20),
	} {
		if MayCorrect(prompt) {
			t.Errorf("%.80q scores %d", prompt, Score(prompt))
		}
	}
}

func BenchmarkScore(b *testing.B) {
	const sentence = "The importer reads each row, checks the price and writes it to the store. Then it moves on.\n"
	for name, prompt := range map[string]string{"usual": sentence, "long": strings.Repeat(sentence, 220)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Score(prompt)
			}
		})
	}
}
