package cli

import (
	"context"
	"strings"
	"time"

	"heed/internal/adopt"
	sessions "heed/internal/past"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/memory/entry"
)

// A replayed is one element of `guards --replay --json`.
type replayed struct {
	// ID and Text are the correction's. A guard that is only being tried has none.
	ID    string `json:"id,omitempty"`
	Text  string `json:"text,omitempty"`
	Guard string `json:"guard"`
	adopt.Tally
}

// pastReplay returns a replay of guards, and the sessions to run it on.
func (a *app) pastReplay(s *store.Store, guards []entry.Guard) (*adopt.Replay, []sessions.Transcript) {
	replay := &adopt.Replay{Project: a.pastProject(s), Guards: guards, Program: a.program, Cache: s.Project.Cache}
	transcripts, err := adopt.Transcripts(replay.Project)
	s.Project.Fault(err)
	return replay, transcripts
}

// replay shows what guards would have done in past sessions.
func (a *app) replay(ctx context.Context, s *store.Store, rows []guardRow, asJSON bool) error {
	if len(rows) == 0 && !asJSON {
		a.line("There are no guards to replay. Give one to try, as in --block 'Bash(npm *)'.")
		return nil
	}
	var guards []entry.Guard
	for _, row := range rows {
		guards = append(guards, row.guard)
	}
	replay, transcripts := a.pastReplay(s, guards)
	tallies, reading := replay.Run(ctx, transcripts)
	s.Project.Faults = append(s.Project.Faults, reading.Failures...)
	results := []replayed{}
	for i, row := range rows {
		results = append(results, replayed{ID: row.ID, Text: row.Correction, Guard: row.Guard, Tally: tallies[i]})
	}
	if asJSON {
		a.aside("%s", describeReading(reading))
		return a.json(results)
	}
	for i, result := range results {
		if result.ID != "" && (i == 0 || results[i-1].ID != result.ID) {
			a.line("%s  %s", a.paint(bold, result.ID), result.Text)
		}
		a.line("%s\n  %s", result.Guard, result.Summary(guards[i]))
		for _, example := range result.Examples {
			a.line("  %s  %s", a.paint(faint, example.Time.Local().Format(time.DateOnly)), example.Call)
			if example.Text != "" && !strings.Contains(example.Call, example.Text) {
				a.line("              %s", example.Text)
			}
		}
		a.line("")
	}
	a.line("%s", describeReading(reading))
	return nil
}

// tellReplay says in a line what each guard that was just saved would have done.
func (a *app) tellReplay(s *store.Store, guards []entry.Guard) {
	if len(guards) == 0 {
		return
	}
	// The command should end within half a second, however long the past is.
	ctx, cancel := context.WithDeadline(context.Background(), s.Project.Now.Add(400*time.Millisecond))
	defer cancel()
	replay, transcripts := a.pastReplay(s, guards)
	tallies, reading := replay.Count(ctx, transcripts)
	for i, tally := range tallies {
		subject := "It"
		if len(guards) > 1 {
			subject = guards[i].String()
		}
		switch {
		case reading.Unread == 0 && reading.Sessions > 0:
			a.line("%s %s.", subject, tally.Summary(guards[i]))
		case tally.Calls > 0: // a part of the past proves calls, but not that there were none
			a.line("%s %s, and perhaps more.", subject, tally.Summary(guards[i]))
		}
	}
	if reading.Unread > 0 {
		a.line("There was no time to read %s; `%s guards --replay` reads all.",
			plain.Count(reading.Unread, "past session"), a.program)
	}
}
