package index_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heed/internal/index"
	"heed/internal/index/indextest"
)

// answers returns everything that an index can be asked, as text.
func answers(x *index.Index) string {
	var b strings.Builder
	for n := range x.Entries {
		m := x.Meta(n)
		fmt.Fprintln(&b, *x.Entry(n), m.ID, m.Date, m.Minute, m.Bytes, m.Commit)
	}
	for _, term := range x.Completions("") {
		postings := x.Postings(nil, term)
		slices.SortFunc(postings, func(a, b index.Posting) int { return int(a.Number - b.Number) })
		if len(postings) > 0 {
			fmt.Fprintf(&b, "%q %v\n", term, postings)
		}
	}
	return fmt.Sprintln(b.String(), x.Terms, x.Guards(), x.Faults())
}

func line(random *rand.Rand) string {
	words := strings.Fields("always before refund ledger invoice deploy staging queue 倉庫 httpClient")
	text := "- 2027-01-04:"
	for range 3 + random.IntN(40) {
		text += " " + words[random.IntN(len(words))]
	}
	return text + []string{"\n", " <!-- 14:20 commit:abc1234 -->\n", "\n  - block: `Bash(npm *)`\n"}[random.IntN(3)]
}

func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 2)), indextest.New(t, nil)
	names := []string{"corrections.md", "decision-log.md", "knowledge-base.md", "MEMORY.md", "2027-01-04.md"}
	texts := map[string]string{}
	for round := range 80 {
		name := names[random.IntN(len(names))]
		switch random.IntN(12) {
		case 0:
			texts[name] = strings.Replace(texts[name], "refund", "rebate", 1)
		case 1:
			texts[name] += fmt.Sprintf("\n## Part %d\n\n", round) + line(random)
		case 2:
			layers, _ := filepath.Glob(m.Cache() + ".*")
			for _, path := range layers[:min(len(layers), 1)] {
				data, _ := os.ReadFile(path)
				data[random.IntN(len(data))] ^= 1
				_ = os.WriteFile(path, data, 0o600)
			}
		default:
			texts[name] += line(random) + line(random)
		}
		m.Write(name, texts[name])
		if got, want := answers(m.Index()), answers(index.Open("", m.Files())); got != want {
			t.Fatalf("round %d, with the cache:\n%s\nwithout:\n%s", round, got, want)
		}
	}
}

func TestAnAppendLeavesTheRestOfTheCacheAlone(t *testing.T) {
	for _, name := range []string{"decision-log.md", "2027-01-04.md"} {
		text := "# Log\n\n" + strings.Repeat("- 2027-01-04: Keep one table <!-- 14:20 by:user -->\n", 2000)
		m := indextest.New(t, map[string]string{name: text})
		m.Index()
		m.Write(name, text+"- 2027-01-04: Poll every minute <!-- 14:21 by:user -->\n")
		x := m.Index()
		added, err := os.Stat(m.Cache() + ".1")
		if err != nil || added.Size() > 1000 || len(x.Postings(nil, "poll")) != 1 {
			t.Errorf("%s: the new line is not in a small layer of its own (%v)", name, err)
		}
	}
}

func TestOpenWithinRefusesMoreWork(t *testing.T) {
	m := indextest.New(t, map[string]string{"knowledge-base.md": strings.Repeat("- A fact\n", 1000)})
	if index.OpenWithin(m.Cache(), m.Files(), 1000) != nil {
		t.Error("9,000 bytes were parsed within a limit of 1,000")
	}
}

func TestABrokenGuardIsAFaultAndTheOthersWork(t *testing.T) {
	x := indextest.New(t, map[string]string{
		"corrections.md": "- No force\n  - block: `Bash(git push -f`\n- Use pnpm\n  - block: `Bash(npm *)`\n",
	}).Index()
	guards, faults := x.Guards(), x.Faults()
	if len(guards) != 1 || x.Entry(guards[0].Entry).Text != "Use pnpm" || len(faults) != 1 {
		t.Errorf("guards %v, faults %v", guards, faults)
	}
}

func TestOnlyInstructionsHaveAnOccasion(t *testing.T) {
	for text, want := range map[string]bool{
		"Always run the linter before committing":  true,
		"Never skip the hooks when you commit":     true,
		"You must tag it after every commit":       true,
		"The build broke after the commit":         false,
		"Never panic when a commit has no message": false,
	} {
		x := indextest.New(t, map[string]string{"knowledge-base.md": "- " + text + "\n"}).Index()
		if got := len(x.Postings(nil, index.OccasionPrefix+"commit")) > 0; got != want {
			t.Errorf("%q: %v, want %v", text, got, want)
		}
	}
}
