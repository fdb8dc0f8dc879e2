package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/journal"
	"heed/internal/problem"
	"heed/internal/store"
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

type guardsFlags struct {
	// guardFlags give a draft, which is tried in place of the memory's guards.
	guardFlags
	try, text    string
	replay, json bool
}

func (a *app) guards() *cobra.Command {
	var flags guardsFlags
	c := &cobra.Command{
		Use: "guards", Short: "List the guards, try a call on them, or replay past sessions", Args: takes(),
		Long: "Lists the guards. --try and --replay run nothing and save nothing.\n" +
			"With the flags of a guard, they try that guard in place of the memory's.",
		Example: `heed guards
			heed guards --try 'git push -u origin main'
			heed guards --try 'Edit(src/a.js)' --text 'console.log(a)' --block 'Edit(src/**)' --containing console
			heed guards --replay --block 'Bash(git commit --amend *)'`,
	}
	c.Flags().StringVar(&flags.try, "try", "", "say which guards would fire on `CALL`: a command, or as in Edit(a.go)")
	c.Flags().StringVar(&flags.text, "text", "", "the `TEXT` that the call of --try writes, or a tool's input as JSON")
	c.Flags().BoolVar(&flags.replay, "replay", false, "say what the guards would have done in past sessions")
	c.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	flags.guardFlags = addGuardFlags(c)
	c.MarkFlagsMutuallyExclusive("replay", "try")
	c.RunE = a.writing(func(s *store.Store, _ []string) error { return a.showGuards(c, s, &flags) })
	return c
}

func (a *app) showGuards(c *cobra.Command, s *store.Store, flags *guardsFlags) error {
	drafts, err := flags.guards()
	if err != nil {
		return err
	}
	var rows []guardRow
	for _, g := range drafts {
		rows = append(rows, guardRow{Guard: g.String(), Description: guard.Describe(g), guard: g})
	}
	if len(drafts) == 0 {
		rows = guardRows(s)
	}
	show := a.listGuards
	switch {
	case c.Flags().Changed("try"):
		call, err := callToTry(flags.try, flags.text)
		if err != nil {
			return err
		}
		rows, show = tryGuards(s, rows, call), a.listTried
	case flags.text != "":
		return problem.New("add --try 'Edit(PATH)'", "--text belongs to the call of --try, and there is none")
	case flags.replay:
		return a.replay(c.Context(), s, rows, flags.json)
	case len(drafts) > 0:
		hint := "add --try CALL or --replay, or save it with `" + a.program + " correct`"
		return problem.New(hint, "a guard is given, but not tried")
	}
	if flags.json {
		return a.json(rows)
	}
	show(rows)
	return nil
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
