package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"heed/internal/journal"
	"heed/internal/project/projecttest"
	"heed/internal/store"
	"heed/pkg/budget"
)

func open(t *testing.T, files map[string]string) *store.Store {
	t.Helper()
	return store.ForCommand(projecttest.Open(t, projecttest.New(t, files)))
}

func run(s *store.Store) *Review {
	s.View.Refresh()
	return Run(s, func(int, int) {})
}

func kinds(r *Review) (all []string) {
	for _, f := range r.Findings {
		all = append(all, f.Kind)
	}
	return all
}

const guarded = "- 2020-05-01: Leave deploys to me\n  - block: `Bash(make *)`\n"

// record notes so many acts of the only correction's guards, as they are now.
func record(t *testing.T, s *store.Store, when time.Time, outcome journal.Outcome, n int) {
	t.Helper()
	e := run(s).Results[0].Entry.Entry
	act := journal.GuardAct{Time: when, ID: e.ID, Outcome: outcome, Guards: journal.GuardsKey(e)}
	if err := s.Project.Journal.GuardActs(when).Append(slices.Repeat([]journal.GuardAct{act}, n)...); err != nil {
		t.Fatal(err)
	}
}

func TestEachActCountsAsWhatItIs(t *testing.T) {
	s := open(t, map[string]string{"memory/corrections.md": guarded})
	record(t, s, time.Date(2020, 4, 1, 0, 0, 0, 0, time.UTC), journal.Denied, 7) // before it was saved
	record(t, s, s.Project.Now, journal.Denied, 2)
	record(t, s, s.Project.Now, journal.Paused, 1)
	record(t, s, s.Project.Now, journal.Reminded, 3)
	record(t, s, s.Project.Now, journal.Allowed, 1)
	res := run(s).Results[0]
	if res.Acts.Fired() != 6 || res.Verdict() != "2 denials, 1 pause, 3 reminders, 1 call allowed through" {
		t.Errorf("fired %d: %s", res.Acts.Fired(), res.Verdict())
	}
}

func TestFiringsCountOnlyWhereNoActDoes(t *testing.T) {
	s := open(t, map[string]string{"memory/corrections.md": guarded})
	now, id := s.Project.Now, run(s).Results[0].ID
	record(t, s, now, journal.Denied, 1)
	err := s.Project.Journal.Firings().Append(
		journal.Firing{Time: now.AddDate(0, -2, 0), ID: id},
		journal.Firing{Time: now, ID: id},
		journal.Firing{Time: now, ID: id, Repeated: true})
	if res := run(s).Results[0]; err != nil || res.Acts[journal.Denied] != 2 || res.GivenAgain != 1 {
		t.Errorf("got %v, given again %d, %v", res.Acts, res.GivenAgain, err)
	}
}

func TestAGuardIsTooWideOnlyIfMuchOfWhatItStopsIsAllowed(t *testing.T) {
	s := open(t, map[string]string{"memory/corrections.md": guarded})
	record(t, s, s.Project.Now, journal.Allowed, 3)
	record(t, s, s.Project.Now, journal.Denied, 9)
	if got := kinds(run(s)); !slices.Equal(got, []string{Wide}) {
		t.Errorf("with 3 of 9: %q", got)
	}
	record(t, s, s.Project.Now, journal.Denied, 1)
	if got := kinds(run(s)); got != nil {
		t.Errorf("with 3 of 10: %q", got)
	}
}

func TestAnApprovalFromAnotherCloneIsNoRepeat(t *testing.T) {
	r := run(open(t, map[string]string{"memory/corrections.md": "- Be brief <!-- by:agent confirmed:2 reviewed -->\n"}))
	if r.Results[0].GivenAgain != 0 || len(r.Findings) > 0 {
		t.Errorf("given again %d, and %q", r.Results[0].GivenAgain, kinds(r))
	}
}

func TestTheMostRepeatedUnguardedCorrectionComesFirst(t *testing.T) {
	r := run(open(t, map[string]string{
		"memory/corrections.md":    "- Be brief <!-- confirmed:2 -->\n- Use pnpm, not npm <!-- confirmed:4 -->\n",
		"memory/knowledge-base.md": "- Use DB_PASSWORD=hunter2hunter2\n",
	}))
	if got := kinds(r); !slices.Equal(got, []string{Unguarded, Unguarded, Secret}) || r.Findings[0].Line != 2 {
		t.Errorf("got %q, from line %d", got, r.Findings[0].Line)
	}
}

func TestEveryChoiceNamesItsEffectAndOnlyTwoKeysForget(t *testing.T) {
	r := run(open(t, map[string]string{
		"memory/shared/corrections.md": "- 2020-01-01: Retry at most 5 times\n  - block: `Bash(retry *)`\n",
		"memory/a/corrections.md": "- 2020-01-02: Retry at most 50 times <!-- by:agent confirmed:6 -->\n" +
			"- Never push to main\n- Do not push to main\n- Never push to main\n",
		"memory/b/corrections.md":    "- Never push to main\n",
		"memory/a/knowledge-base.md": "- 2020-01-01: Port 8443\n- 2020-01-01: Sale <!-- until:2020-02-02 -->\n",
		"memory/a/2020-01-01.md":     "- Lesson: the carrier rejects commas\n",
		"memory/a/MEMORY.md":         "- [Gone](gone.md)\n",
	}))
	if got := slices.Compact(kinds(r)); len(got) != 10 {
		t.Fatalf("got only %q", got)
	}
	for _, f := range r.Findings {
		keys := "sdq"
		for _, c := range r.Choices(f) {
			forgets := len(c.Args) > 0 && c.Args[0] == "forget"
			if c.Effect == "" || strings.ContainsRune(keys, rune(c.Key)) ||
				forgets != strings.HasPrefix(c.Effect, "forget") || forgets != (c.Key == 'f' || c.Key == 'o') {
				t.Errorf("%s: [%c] %q runs %q", f.Kind, c.Key, c.Effect, c.Args)
			}
			keys += string(c.Key)
		}
	}
	clash := r.Choices(r.Findings[slices.Index(kinds(r), Clash)])
	if clash[0].Effect != "forget “Retry at most 50 times”" ||
		clash[1].Effect != "forget “Retry at most 5 times” for every agent, and lift its guard" {
		t.Errorf("got %q and %q", clash[0].Effect, clash[1].Effect)
	}
}

func TestADismissedFindingIsNeitherListedNorRepaired(t *testing.T) {
	s := open(t, map[string]string{"memory/corrections.md": "- Never push\n- Never push\n"})
	r := run(s)
	if err := r.Dismiss(r.Findings[0]); err != nil {
		t.Fatal(err)
	}
	if applied, err := r.Apply(); applied != nil || err != nil || len(run(s).Findings) > 0 {
		t.Errorf("applied %v, %v; found %q", applied, err, kinds(run(s)))
	}
}

func TestArchivingKeepsWhatWasWrittenSinceTheRead(t *testing.T) {
	var log string
	for i := range 400 {
		log += fmt.Sprintf("- 2020-01-01: Choice about item%dx\n", i)
	}
	s := open(t, map[string]string{"memory/decision-log.md": log})
	r := run(s)
	projecttest.Write(t, r.Docs[0].File.Abs(), "- 2020-01-01: A late choice\n"+log)
	if applied, err := r.Apply(); len(applied) != 1 || err != nil {
		t.Fatalf("applied %v, %v", applied, err)
	}
	if after := run(s); len(after.Entries) != 401 || len(after.Findings) > 0 {
		t.Errorf("%d entries, and %q", len(after.Entries), kinds(after))
	}
}

func TestOnlyATextFarOverTheLimitIsEstimated(t *testing.T) {
	var counter budget.Counter
	prose := strings.Repeat("The carrier rejects commas in names.\n", 5000)
	want := counter.Tokens(prose)
	if got, exact := countTokens(&counter, prose, 3000); exact || got < want*99/100 || got > want*101/100 {
		t.Errorf("got %d for %d, exact %v", got, want, exact)
	}
	if got, exact := countTokens(&counter, prose, want); !exact || got != want {
		t.Errorf("at the limit: got %d for %d", got, want)
	}
}
