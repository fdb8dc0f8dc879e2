package adopt

import (
	"context"
	"testing"

	"heed/internal/cache"
	"heed/internal/past"
	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

func ran(command string, status event.Status) event.Event {
	e := tries(command)
	e.Kind, e.Call.Result.Status = event.AfterCall, status
	return e
}

func TestReplayCountsCallsAndSessions(t *testing.T) {
	const amend, commit, check = "git commit --amend", "git commit -m a", "make check"
	first := session(day(2), tries(amend), tries("echo '"+amend+"'"), tries("git add . && "+amend+" --no-edit"))
	second := session(day(3),
		ran(check, event.Failed), tries(commit), ran(check, event.Succeeded), tries(amend),
		event.Event{Kind: event.Stop},
	)
	needsCheck := []entry.Condition{{Word: entry.Needs, Value: "Bash(make check *)"}}
	onRelease := []entry.Condition{{Word: entry.OnBranch, Value: "release/*"}}
	cases := []struct {
		guard entry.Guard
		want  string
	}{
		{entry.Guard{Action: entry.Block, Rule: "Bash(git commit --amend *)"}, "stopped 3 calls in 2 sessions"},
		{entry.Guard{Action: entry.Before, Rule: "Bash(git commit *)"}, "stopped 2 calls in 2 sessions"},
		{
			entry.Guard{Action: entry.Ask, Rule: "Bash(git commit *)", Conditions: needsCheck},
			"asked about 3 calls in 2 sessions",
		},
		{entry.Guard{Action: entry.Block, Rule: "Bash(git *)", Conditions: onRelease}, "stopped no call"},
		{entry.Guard{Action: entry.Block, Rule: "Stop"}, "held back 1 turn in 1 session"},
	}
	replay := Replay{Project: past.Project{Roots: []string{"/shop"}}}
	for _, c := range cases {
		replay.Guards = append(replay.Guards, c.guard)
	}
	// A resumed session holds a copy of the first.
	tallies, _ := replay.Run(t.Context(), []past.Transcript{second, first, first})
	for i, c := range cases {
		if got := tallies[i].Summary(c.guard); got != "would have "+c.want {
			t.Errorf("%s %s, want %s", c.guard, got, c.want)
		}
	}
	if examples := tallies[0].Examples; len(examples) != 2 || examples[0].Call != amend {
		t.Errorf("the examples are %v", examples)
	}
}

func TestCountNeedsNoTimeForWhatWasReplayed(t *testing.T) {
	old, changed := session(day(2), tries("npm i")), session(day(3), tries("npm ci"))
	replay := Replay{Guards: []entry.Guard{{Action: entry.Block, Rule: "Bash(npm *)"}}, Cache: cache.Dir(t.TempDir())}
	replay.Run(t.Context(), []past.Transcript{changed, old})

	changed.Modified = day(4)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	tallies, reading := replay.Count(ctx, []past.Transcript{changed, old})
	if tallies[0].Calls != 1 || reading.Sessions != 1 || reading.Unread != 1 {
		t.Errorf("got %+v of %+v", tallies, reading)
	}
}

func TestExamplesShowTheTextThatMatched(t *testing.T) {
	edit := event.Call{Kind: event.Change, Tool: "Edit", Files: []event.FileChange{
		{Path: "/shop/a.js", Edits: []event.Edit{{Old: "a()", New: "a()\n  console.log(cart)\nb()"}}},
	}}
	order := event.Call{Kind: event.MCP, Tool: "mcp__shop__order", Input: `{"sku":4421}`}
	prints := []entry.Condition{{Word: entry.Containing, Value: `console\.log`}}
	replay := Replay{Project: past.Project{Roots: []string{"/shop"}}, Guards: []entry.Guard{
		{Action: entry.Block, Rule: "Edit(*.js)", Conditions: prints}, {Action: entry.Ask, Rule: "mcp__shop"},
	}}
	tallies, _ := replay.Run(t.Context(), []past.Transcript{session(day(2),
		event.Event{Kind: event.BeforeCall, Call: edit}, event.Event{Kind: event.BeforeCall, Call: order},
	)})
	for i, want := range []string{"a.js console.log(cart)", `mcp__shop__order {"sku":4421}`} {
		if got := tallies[i].Examples[0]; got.Call+" "+got.Text != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestReplayEndsInTimeAndSaysWhatItLeft(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, reading := new(Replay).Run(ctx, []past.Transcript{session(day(2), tries("ls"))})
	if reading.Sessions != 0 || reading.Unread != 1 {
		t.Errorf("got %+v", reading)
	}
}

func TestReplayTakesACallsStatusFromItsEnd(t *testing.T) {
	needsCheck := []entry.Condition{{Word: entry.Needs, Value: "Bash(make check)"}}
	replay := Replay{Guards: []entry.Guard{{Action: entry.Block, Rule: "Bash(git push)", Conditions: needsCheck}}}
	for status, stopped := range map[event.Status]int{event.Failed: 1, event.Succeeded: 0} {
		before, after := tries("make check"), ran("make check", status)
		before.Call.ID, after.Call.ID = "check", "check"
		tallies, _ := replay.Run(t.Context(), []past.Transcript{session(day(2), before, after, tries("git push"))})
		if tallies[0].Calls != stopped {
			t.Errorf("after the status %d, %d calls are stopped", status, tallies[0].Calls)
		}
	}
}
