package adopt

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"heed/internal/past"
	"heed/pkg/budget"
	"heed/pkg/event"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

func day(n int) time.Time { return time.Date(2027, 1, n, 12, 0, 0, 0, time.Local) }

// session returns a transcript of events that are a second apart.
func session(start time.Time, events ...event.Event) past.Transcript {
	read := func(visit func(*past.Step) bool) (int, error) {
		for i, e := range events {
			e.Launch, e.Cwd = "/shop", "/shop"
			if !visit(&past.Step{Event: e, Time: start.Add(time.Duration(i) * time.Second), Branch: "main"}) {
				break
			}
		}
		return 0, nil
	}
	return past.Transcript{Modified: start.Add(time.Hour), Read: read}
}

func says(text string) event.Event { return event.Event{Kind: event.Prompt, Prompt: text} }

func tries(command string) event.Event {
	return event.Event{Kind: event.BeforeCall, Call: event.Call{Kind: event.Shell, Tool: "Bash", Command: command}}
}

func pageText(page Page) (text string) {
	for _, item := range page.Items {
		text += item.String()
	}
	return text
}

func TestTypedIsRankedMergedAndMasked(t *testing.T) {
	refusal := tries("npm i zod")
	refusal.Kind, refusal.Refusals = event.AfterBatch, []string{"pnpm"}
	first := session(day(2),
		says("Add a"), says("Add a cart"), says("/exit"), says("$ make\nFAIL cart_test.go:12"),
		tries("DB_PASSWORD="+"swordfish git commit --amend"), says("Don't amend"),
		refusal,
		event.Event{Kind: event.Prompt, Author: event.Agent, Prompt: "Never mind my plan"},
	)
	second := session(day(3),
		tries("git commit --amend"), event.Event{Kind: event.Stop, FinalMessage: "Amended.\nAll done."},
		says("don't amend!"), tries("DB_PASSWORD="+"swordfish make"), says("Log in with DB_PASSWORD="+"swordfish"),
	)
	items, reading := Typed(t.Context(), []past.Transcript{second, first, first}, time.Time{})
	const want = `- [2027-01-02, refusal] pnpm
  after: tried Bash(npm i zod)
- [2027-01-03, prompt, 2 times] don't amend!
  after: Bash(git commit --amend); said: Amended. All done.
- [2027-01-03, prompt] Log in with DB_PASSWORD=[masked]
  after: Bash(DB_PASSWORD=[masked] make)
- [2027-01-02, prompt] Add a cart
`
	if got := pageText(NewPage(items, &Progress{}, 1000)); got != want || reading.Sessions != 3 {
		t.Errorf("read %d sessions, and got\n%swant\n%s", reading.Sessions, got, want)
	}
	if recent, _ := Typed(t.Context(), []past.Transcript{second, first}, day(3)); len(recent) != 2 {
		t.Errorf("since the third there is %v", recent)
	}
}

func TestPagesKeepTheirBudgetAndGiveEveryItemOnce(t *testing.T) {
	var items []Item
	for i := range 200 {
		items = append(items, Item{Source: Prompt, Text: fmt.Sprint("prompt ", i), Time: day(1), score: i % 5})
		items = append(items, Item{Source: Instructions, Text: fmt.Sprint("rule ", i), Place: "A.md:1", score: 9})
	}
	const tokens = 300
	path, seen := t.TempDir()+"/progress.json", map[string]int{}
	for left := len(items); left > 0; {
		progress, err := LoadProgress(path)
		if err != nil {
			t.Fatal(err)
		}
		progress.Next()
		page := NewPage(items, progress, tokens)
		if n := new(budget.Counter).Tokens(pageText(page)); n > tokens || page.Done != len(items)-left {
			t.Fatalf("a page has %d tokens, and counts %d as done with %d left", n, page.Done, left)
		}
		if len(seen) == 0 && !slices.ContainsFunc(page.Items, func(item Item) bool { return !item.IsRule() }) {
			t.Error("rules fill the first page")
		}
		for _, item := range page.Items {
			seen[item.Text]++
		}
		if err := progress.Save(path, page); err != nil {
			t.Fatal(err)
		}
		left -= len(page.Items)
	}
	if len(seen) != len(items) {
		t.Errorf("the pages have %d of %d items", len(seen), len(items))
	}
}

func TestOrdersOutrankDescriptions(t *testing.T) {
	ranked := []entry.Entry{
		{Text: "CI fails without:\n```\nmake check\n```", Headings: []string{"Before a commit (REQUIRED)"}},
		{Text: "Migrations must be reversible"},
		{Text: "**Packages:** use pnpm"},
		{Text: "The `id` is always added by the hook, which never blocks"},
	}
	for i := range ranked[1:] {
		if force(&ranked[i]) <= force(&ranked[i+1]) || force(&ranked[len(ranked)-1]) != 0 {
			t.Errorf("%q has the force %d, and the next %d", ranked[i].Text, force(&ranked[i]), force(&ranked[i+1]))
		}
	}
}

func TestRulesAreThoseWithoutAGuard(t *testing.T) {
	parse := func(path string, role entry.Kind, text string) []*memory.Document {
		f := memory.NewTree("/notes").File(path)
		f.Role = role
		return []*memory.Document{f.Parse(text)}
	}
	note := func(kind, text string) []*memory.Document {
		return parse(kind+".md", entry.Knowledge, "---\nname: a\nmetadata:\n  type: "+kind+"\n---\n"+text+"\n")
	}
	const corrections = "- Never use npm\n  - block: `Bash(npm *)`\n- Prices are in cents\n"
	var got []string
	for _, item := range Rules(Files{
		Memory: parse("corrections.md", entry.Correction, corrections),
		Instructions: parse("AGENTS.md", entry.Knowledge,
			"- Never use npm.\n- Prices are in cents\n- Never edit `dist/`\n"),
		Notes: slices.Concat(note("feedback", "Squash merges only."), note("user", "Has two cats.")),
	}) {
		got = append(got, string(item.Source)+": "+item.Text)
	}
	want := "memory: Prices are in cents|feedback: Squash merges only.|instructions: Never edit `dist/`"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}
