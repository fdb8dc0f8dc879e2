package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"heed/internal/adopt"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/inject"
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

// withReplay gives the command guards the flag --replay, and the flags of a guard to try.
func (a *app) withReplay(c *cobra.Command, asJSON *bool) {
	replay := c.Flags().Bool("replay", false, "run the guards over past sessions, or one given by the flags below")
	tried := addGuardFlags(c)
	c.MarkFlagsMutuallyExclusive("replay", "try")
	list := c.RunE
	c.RunE = func(c *cobra.Command, args []string) error {
		guards, err := tried.guards()
		switch {
		case err != nil:
			return err
		case !*replay && len(guards) > 0:
			hint := "add --replay, or save it with `" + a.program + " correct`"
			return problem.New(hint, "a guard is given, but not tried")
		case !*replay:
			return list(c, args)
		}
		return a.writing(func(s *store.Store, _ []string) error {
			corrections := []*entry.Entry{{Guards: guards}}
			if len(guards) == 0 {
				corrections = s.View.Guarded(s.View.IndexOf(s.Project.Reach()))
			}
			return a.replay(c.Context(), s, corrections, *asJSON)
		})(c, args)
	}
}

func (a *app) runReplay(ctx context.Context, s *store.Store, guards []entry.Guard) ([]adopt.Tally, adopt.Reading) {
	replay := adopt.Replay{Project: a.pastProject(s), Guards: guards, Program: a.program}
	transcripts, err := adopt.Transcripts(replay.Project)
	tallies, reading := replay.Run(ctx, transcripts)
	if err != nil {
		reading.Failures = append(reading.Failures, err)
	}
	return tallies, reading
}

// replay shows what the guards of some corrections would have done in past sessions.
func (a *app) replay(ctx context.Context, s *store.Store, corrections []*entry.Entry, json bool) error {
	var guards []entry.Guard
	results := []replayed{}
	for _, e := range corrections {
		for _, g := range e.Guards {
			result := replayed{Text: inject.Title(e), Guard: g.String()}
			if e.ID != 0 {
				result.ID = e.ID.String()
			}
			guards, results = append(guards, g), append(results, result)
		}
	}
	if len(guards) == 0 && !json {
		a.line("There are no guards to replay. Give one to try, as in --block 'Bash(npm *)'.")
		return nil
	}
	tallies, reading := a.runReplay(ctx, s, guards)
	s.Project.Faults = append(s.Project.Faults, reading.Failures...)
	for i, tally := range tallies {
		results[i].Tally = tally
	}
	if json {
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
	tallies, reading := a.runReplay(ctx, s, guards)
	if reading.Sessions == 0 {
		return
	}
	for i, tally := range tallies {
		subject := "It"
		if len(guards) > 1 {
			subject = guards[i].String()
		}
		a.line("%s %s.", subject, tally.Summary(guards[i]))
	}
	if reading.Unread > 0 {
		a.line("That is from the newest %s; `%s guards --replay` reads all, and shows examples.",
			plain.Count(reading.Sessions, "session"), a.program)
	}
}
