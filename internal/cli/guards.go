package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/journal"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A guardRow is one guard, as `heed guards --json` prints it.
type guardRow struct {
	// ID, Correction, Until and Firings are those of the guard's correction.
	ID          string                  `json:"id"`
	Correction  string                  `json:"correction"`
	File        string                  `json:"file"`
	Line        int                     `json:"line"`
	Guard       string                  `json:"guard"`
	Description string                  `json:"description"`
	Until       string                  `json:"until,omitempty"`
	Firings     map[journal.Outcome]int `json:"firings"`
	// Fires and Reasons are the result of --try.
	Fires   *bool    `json:"fires,omitempty"`
	Reasons []string `json:"reasons,omitempty"`

	guard entry.Guard
	place string
}

func (a *app) guards() *cobra.Command {
	var try string
	var asJSON bool
	c := &cobra.Command{
		Use: "guards", Short: "List the guards, try a command on them, or replay past sessions", Args: takes(),
		Example: `heed guards
			heed guards --try 'git push -u origin main'
			heed guards --replay --block 'Bash(git commit --amend *)'`,
	}
	c.Flags().StringVar(&try, "try", "", "say which guards would fire on the shell `COMMAND`, without running it")
	c.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	c.RunE = a.writing(func(s *store.Store, _ []string) error {
		rows, show := guardRows(s), a.listGuards
		if c.Flags().Changed("try") {
			rows, show = tryGuards(s, rows, try), a.listTried
		}
		if asJSON {
			return a.json(rows)
		}
		show(rows)
		return nil
	})
	a.withReplay(c, &asJSON)
	return c
}

func guardRows(s *store.Store) []guardRow {
	x := s.View.IndexOf(s.Project.Reach())
	for _, fault := range x.Faults() {
		s.Project.Fault(fault)
	}
	acts := map[entry.ID][]journal.GuardAct{}
	for _, act := range s.Project.Journal.AllGuardActs() {
		acts[act.ID] = append(acts[act.ID], act)
	}
	rows := []guardRow{}
	for _, e := range s.View.Guarded(x) {
		firings := map[journal.Outcome]int{}
		for _, act := range acts[e.ID] {
			firings[act.Outcome]++
		}
		for _, g := range e.Guards {
			rows = append(rows, guardRow{
				ID: e.ID.String(), Correction: inject.Title(e), File: memory.Safe(e.Path), Line: e.Line,
				Guard: g.String(), Description: guard.Describe(g), Until: e.Comment.Get(entry.Until),
				Firings: firings, guard: g, place: e.Place(),
			})
		}
	}
	return rows
}

// tryGuards returns the rows whose rules match a command, each with its verdict.
func tryGuards(s *store.Store, rows []guardRow, command string) []guardRow {
	subject := s.View.Subject(&event.Event{Call: guard.ShellCall(command)})
	subject.Program = s.Project.Program
	tried, history := []guardRow{}, s.View.GuardHistory()
	for _, row := range rows {
		if verdict := guard.Judge(row.guard, subject, history); verdict.Matched != "" {
			matched := "Its rule matches `" + memory.SafeLine(verdict.Matched) + "`."
			row.Fires, row.Reasons = &verdict.Applies, append([]string{matched}, verdict.Reasons...)
			tried = append(tried, row)
		}
	}
	return tried
}

func (a *app) listGuards(rows []guardRow) {
	if len(rows) == 0 {
		a.line("There are no guards. To add one: %s correct 'Use pnpm, not npm' --block 'Bash(npm *)'", a.program)
	}
	for i, row := range rows {
		if i == 0 || rows[i-1].place != row.place || rows[i-1].ID != row.ID {
			a.line("%s  %s", a.paint(bold, row.ID), row.Correction)
			a.line("  %s", a.paint(faint, row.summary()))
		}
		a.line("  %s", row.Description)
	}
}

// summary says where the correction is, how long it holds and what its guards have done.
func (row guardRow) summary() string {
	parts := []string{row.place}
	if row.Until != "" {
		parts = append(parts, "until "+row.Until)
	}
	for _, outcome := range journal.Outcomes() {
		if n := row.Firings[outcome]; n > 0 {
			parts = append(parts, string(outcome)+" "+strconv.Itoa(n))
		}
	}
	if len(row.Firings) == 0 {
		parts = append(parts, "not fired yet")
	}
	return strings.Join(parts, ", ")
}

func (a *app) listTried(rows []guardRow) {
	fires := false
	for _, row := range rows {
		verdict := a.paint(green, "would not fire")
		if *row.Fires {
			verdict, fires = a.paint(red, "would fire"), true
		}
		a.line("%s  %s  %s", a.paint(bold, row.ID), verdict, row.Correction)
		a.line("  %s", row.Description)
		a.line("  %s", strings.Join(row.Reasons, " "))
	}
	if !fires {
		a.line("No guard fires on this command.")
	}
}

func (a *app) allow() *cobra.Command {
	const short = "Let the next call through a correction's guards"
	return a.onEntry("allow", short, func(s *store.Store, e *store.Found) error {
		if s.Project.By == entry.Agent {
			hint := "ask the person to send the prompt `allow: " + e.ID.String() + "`, or to run this in a terminal"
			return problem.New(hint, "only a person can allow a guarded call")
		}
		if len(e.Guards) == 0 || e.Archived {
			return problem.New("`"+a.program+" guards` lists the guards", "%s has no guard in force", e.ID)
		}
		if err := s.Allow(e.ID, ""); err != nil {
			return err
		}
		a.line("The next call that %s would stop goes through, within a day: %s", e.ID, inject.Title(e.Entry))
		return nil
	})
}
