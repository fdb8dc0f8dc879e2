package likeness

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMeaningIgnoresToneAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Never push to main", "Please don’t push to main.", true},
		{"Use pnpm, not npm", "From now on, use `pnpm` instead of npm", true},
		{"No, use pnpm", "Use pnpm", true},
		{"Run the test", "Always run tests", true},
		{"Use pnpm, not npm", "Use npm, not pnpm", false},
		{"Never push to main", "Always push to main", false},
		{"Retry 5 times", "Retry 50 times", false},
		{"Pass -f", "Pass -F", false},
		{"Lint before commit", "Lint after commit", false},
		{"Follow plan A", "Follow the plan", false},
		{"Do it", "Use it", false},
	} {
		if same := Of(c.a).Meaning == Of(c.b).Meaning; same != c.same {
			t.Errorf("%q and %q: same is %v", c.a, c.b, same)
		}
	}
}

func TestOnlyTextsOnOneSubjectClash(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		clash bool
	}{
		{"Retry at most 5 times", "Retry at most 50 times", true},
		{"Use pnpm, not npm", "Use npm, not pnpm", true},
		{"Never push to main", "Do not push to main", false},
		{"Never push to main", "Never merge to main", false},
		{"5", "6", false},
	} {
		if clash := Of(c.a).Clashes(Of(c.b)); clash != c.clash {
			t.Errorf("%q and %q: clash is %v", c.a, c.b, clash)
		}
	}
}

func TestResemblingNeedsTheSameOrderAndSigns(t *testing.T) {
	rule := Of("Never price below cost plus 20%")
	for text, want := range map[string]bool{
		"Never price a listing below cost plus 20%": true,
		"Never price below cost plus 25%":           false,
		"Never cost below price plus 20%":           false,
		"Price below cost plus 20%":                 false,
	} {
		if got := new(Reducer).Resembles(&rule, new(Of(text))); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestStemsCanBeStored(t *testing.T) {
	if got := Stems("The carrier never rejects 3 commas"); got != "carrier comma reject" {
		t.Errorf("got %q", got)
	}
}

func TestShortcutsGiveTheSameAnswers(t *testing.T) {
	words := strings.Fields("never push pushing main Main, 5 before instead of src/a_b.go naïve 返金する tea pot the " +
		"mug lid cost price stock label ledger refund carrier")
	random := rand.New(rand.NewPCG(1, 2))
	var shared Reducer
	next := func() Wording {
		var text string
		for range random.IntN(12) {
			text += words[random.IntN(len(words))] + []string{" ", "\n", "\u00a0", "  "}[random.IntN(4)]
		}
		got, want := shared.Of(text), Of(strings.Join(strings.Fields(text), " "))
		onlyFiller := want.Opening == 0
		if got.Subject != want.Subject || !onlyFiller && got.Meaning != want.Meaning {
			t.Fatalf("%q reads differently with plain spaces, or alone", text)
		}
		return got
	}
	for range 2000 {
		a, b, least := next(), next(), random.Float64()
		if a.Overlaps(&b, least) != (a.Overlap(b) >= least) {
			t.Fatalf("%q and %q disagree at %v", a.text, b.text, least)
		}
	}
}
