package capture

import (
	"os"
	"strings"
	"testing"
)

func TestExplicit(t *testing.T) {
	for prompt, want := range map[string]string{
		"remember: use pnpm": "use pnpm", "  CORRECTION:prices are\nin cents\n\nNow fix the cart.": "prices are in cents",
		"Remember:\n\nuse pnpm": "use pnpm", "remember: DB_PASSWORD=" + "swordfish": "DB_PASSWORD=[masked]",
		"remember:": "", "remember to push": "", "Do you remember: x": "",
	} {
		if got, ok := Explicit(prompt); got != want || ok != (want != "") {
			t.Errorf("Explicit(%q) = %q, %v", prompt, got, ok)
		}
	}
}

func TestSoundsLastingKeepsTheRule(t *testing.T) {
	paste := strings.Repeat("2027-01-02 WARN never reached, always retry\n", 500)
	for prompt, want := range map[string]string{
		"Fix the cart. From now on, run the tests before you push. Then tidy up.": "From now on, run the tests before you push.",
		"You pushed to main. Never do that again.":                                "You pushed to main. Never do that again.",
		"From now on:\n- squash merges only":                                      "From now on: squash merges only",
		paste + "We never retry on a 400.":                                        "We never retry on a 400.",
		paste:                                                                     "",
		"No problem.":                                                             "",
		"Never mind, carry on.":                                                   "",
		"Should we always use pnpm from now on?":                                  "",
		"Explain this:\n```\nNever call this twice.\n```\n> Always use a lock.": "",
	} {
		if got, ok := SoundsLasting(prompt); got != want || ok != (want != "") {
			t.Errorf("SoundsLasting(%.80q) = %q, %v", prompt, got, ok)
		}
	}
}

// The prompts are model-written and model-labelled. The cues were adjusted to
// the first set, and never to the second.
func TestSoundsLastingRates(t *testing.T) {
	for _, name := range []string{"prompts.txt", "prompts-held-out.txt"} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		fired, total := map[string]int{}, map[string]int{}
		for row := range strings.Lines(string(text)) {
			label, prompt, _ := strings.Cut(strings.TrimSpace(row), " ")
			_, ok := SoundsLasting(strings.ReplaceAll(prompt, `\n`, "\n"))
			if total[label]++; ok {
				fired[label]++
			}
			if ok != (label == "+") {
				t.Log(label, prompt)
			}
		}
		t.Logf("%s: %d of %d rules, %d of %d ordinary prompts", name, fired["+"], total["+"], fired["-"], total["-"])
		if fired["-"]*20 > total["-"] || fired["+"]*2 < total["+"] {
			t.Errorf("%s: want at least half of the rules and at most 5%% of the rest", name)
		}
	}
}

func BenchmarkSoundsLasting(b *testing.B) {
	prompt := strings.Repeat("The importer reads each row, checks the price and writes it to the store. Then it moves on.\n", 220)
	for b.Loop() {
		SoundsLasting(prompt)
	}
}
