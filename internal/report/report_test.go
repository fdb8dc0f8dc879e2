package report

import (
	"regexp"
	"strings"
	"testing"

	"heed/internal/journal"
	"heed/internal/project/projecttest"
	"heed/internal/review"
	"heed/internal/store"
	"heed/pkg/memory/entry"
)

// page returns the report on some corrections, after those acts of the first one's guard.
func page(t *testing.T, corrections string, outcomes ...journal.Outcome) string {
	t.Helper()
	p := projecttest.Open(t, projecttest.New(t, map[string]string{"memory/corrections.md": corrections}))
	s := store.ForCommand(p)
	r := review.Read(s, func(int, int) {})
	for _, outcome := range outcomes {
		e := r.Entries[0].Entry
		act := journal.GuardAct{Time: p.Now, ID: e.ID, Outcome: outcome, Guards: journal.GuardsKey(e)}
		if err := p.Journal.GuardActs(p.Now).Append(act); err != nil {
			t.Fatal(err)
		}
	}
	r.Judge()
	return Page(r, s.View.Briefings())
}

// reads checks that the page's words have the parts, in order.
func reads(t *testing.T, page string, parts ...string) {
	t.Helper()
	words := strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, " ")), " ")
	for _, part := range parts {
		_, rest, found := strings.Cut(words, part)
		if !found {
			t.Fatalf("no %q in %s", part, words)
		}
		words = rest
	}
}

const guarded = "- Leave deploys to me\n  - block: `Bash(make *)`\n"

func TestOnlyADenialIsAMistakeStopped(t *testing.T) {
	got := page(t, guarded, journal.Denied, journal.Paused, journal.Paused, journal.Reminded, journal.HeldBack)
	reads(t, got, "Mistakes stopped 1 ", "2 pauses, 1 reminder, 1 turn held back.",
		"Leave deploys to me 1 denial, 2 pauses, 1 reminder, 1 turn held back 0 5")
}

func TestWhatIsNotWorkingComesFirst(t *testing.T) {
	allowed := []journal.Outcome{journal.Allowed, journal.Allowed, journal.Allowed, journal.Denied}
	reads(t, page(t, guarded+"- Be brief\n- Use pnpm, not npm <!-- confirmed:3 -->\n", allowed...),
		"not working", "given again 2 times", "--block &#39;Bash(npm *)&#39;", "is too wide", "Project",
		"Use pnpm, not npm needs a guard 2 –", "Leave deploys to me too wide", "Be brief no guard 0 –")
}

func TestStoredTextStaysText(t *testing.T) {
	got := page(t, "- Never paste <script>alert(1)</script> or DB_PASSWORD=hunter2hunter2 <!-- confirmed:2 -->\n")
	reads(t, got, "Never paste &lt;script&gt;")
	if strings.Contains(got, "<script") || strings.Contains(got, "hunter2") {
		t.Error(got)
	}
}

func TestAnEmptyMemoryHasAPage(t *testing.T) {
	reads(t, page(t, ""), "Mistakes stopped 0", "Entries in force 0", "Findings 0")
}

func TestTheLastWeekEndsToday(t *testing.T) {
	today := entry.ParseDate("2027-01-04")
	var w weekly
	for _, daysAgo := range []entry.Date{-1, 0, 6, 7, 83, 84} {
		w.add(&entry.Entry{Kind: entry.Decision, Date: today - daysAgo}, today)
	}
	if want := [weeks]int{0: 1, weeks - 2: 1, weeks - 1: 2}; w.decisions != want {
		t.Errorf("got %v", w.decisions)
	}
}
