package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/problem"
	"heed/internal/session"
	"heed/internal/store"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

type correctFlags struct {
	block, before []string
	containing    string
	pin, shared   bool
}

func (a *app) correct() *cobra.Command {
	var flags correctFlags
	c := &cobra.Command{
		Use: "correct TEXT", Short: "Save a rule that holds in every later session", Args: takes("TEXT"),
		Long: "Saves a correction, which every briefing holds. Saying it again confirms it.\n" +
			"A guard makes it a check on tool calls. RULE is in Claude Code's permission syntax.",
		Example: `heed correct 'Use pnpm, not npm' --block 'Bash(npm *)'
			heed correct 'Check that no A/B test is running' --before mcp__shop__swap_image
			heed correct 'No debug prints in the app' --block 'Edit(src/**)' --containing 'console\.log'`,
		RunE: a.writing(func(s *store.Store, args []string) error { return a.saveCorrection(s, args, &flags) }),
	}
	c.Flags().StringArrayVar(&flags.block, "block", nil, "deny every call that matches `RULE`")
	c.Flags().StringArrayVar(&flags.before, "before", nil, "deny a call that matches `RULE` once, so that the correction is read first")
	c.Flags().StringVar(&flags.containing, "containing", "", "only where the command, or the new text, matches `REGEXP`")
	c.Flags().BoolVar(&flags.pin, "pin", false, "keep it in a full briefing")
	c.Flags().BoolVar(&flags.shared, "shared", false, "for every agent")
	return c
}

func (flags *correctFlags) guards() ([]entry.Guard, error) {
	var guards []entry.Guard
	for i, rule := range append(flags.block, flags.before...) {
		g := entry.Guard{Action: entry.Block, Rule: strings.TrimSpace(rule)}
		if i >= len(flags.block) {
			g.Action = entry.Before
		}
		if flags.containing != "" {
			g.Conditions = []entry.Condition{{Word: entry.Containing, Value: flags.containing}}
		}
		if err := guard.Check(g); err != nil {
			return nil, problem.New("nothing was saved; rules look like Bash(npm *), Edit(src/**) or mcp__shop__set_price", "the guard %q cannot work: %w", rule, err)
		}
		guards = append(guards, g)
	}
	if flags.containing != "" && len(guards) == 0 {
		return nil, problem.New("add one, such as --block 'Edit(src/**)'", "--containing narrows a --block or --before rule, and there is none")
	}
	return guards, nil
}

func (a *app) saveCorrection(s *store.Store, args []string, flags *correctFlags) error {
	text, err := entryText(args)
	if err != nil {
		return err
	}
	e := s.NewEntry(entry.Correction, text)
	if e.Guards, err = flags.guards(); err != nil {
		return err
	}
	if flags.pin {
		e.Comment = e.Comment.Marked(entry.Pinned)
	}
	if s.Project.UnknownAgent() != "" {
		return a.setAside(s, e)
	}
	saved, err := s.Save(s.Memory.Home(scopeFor(s, flags.shared), entry.Correction), store.Header(entry.Correction), e)
	if err != nil {
		return err
	}
	if err := a.acknowledge(s, saved, flags.shared); err != nil {
		return err
	}
	for _, g := range saved.Guards {
		a.line("  %s", g.String())
	}
	for _, clash := range saved.Clashes {
		a.line("It may clash with %s at %s: %s", clash.ID, clash.Place(), inject.Title(clash))
		a.line("  If that no longer holds: %s forget %s", a.program, clash.ID)
	}
	if saved.Repeat {
		return nil
	}
	a.suggestRestated(s, saved)
	if s.Project.By == entry.Agent {
		s.Project.Fault(s.Record(session.Record{Corrected: []session.Entry{session.EntryOf(saved.Entry)}}))
	}
	if fallen := s.View.Overflow(saved.Entry); len(fallen) > 0 {
		a.line("The briefing is over its budget, and now leaves out:")
		for _, shown := range fallen {
			a.line("  %s  %s", shown.ID, shown.Title)
		}
		a.line("It is still recalled when it is relevant. --pin keeps a correction in.")
	}
	return nil
}

// scopeFor returns the scope that a command writes to. An agent's --shared is
// a proposal.
func scopeFor(s *store.Store, shared bool) string {
	if shared && s.Project.By == entry.User {
		return entry.Shared
	}
	return s.Project.Scope()
}

// acknowledge says where an entry was saved, and proposes an agent's for shared/.
func (a *app) acknowledge(s *store.Store, saved *store.Saved, shared bool) error {
	s.MarkSeen(saved.Entry)
	if saved.Repeat {
		a.line("Confirmed %s %s, which is at %s already.", inject.Noun(saved.Kind), a.paint(bold, saved.ID.String()), saved.Place())
	} else {
		a.line("Saved %s %s at %s.", inject.Noun(saved.Kind), a.paint(bold, saved.ID.String()), saved.Place())
	}
	if shared && s.Project.By == entry.Agent && saved.Scope != entry.Shared {
		return a.propose(s, store.ProposeShare, saved.Entry, "")
	}
	return nil
}

func (a *app) setAside(s *store.Store, e *entry.Entry) error {
	if err := s.SetAside(e); err != nil {
		return err
	}
	a.line("Set the %s aside for the operator's review, since there is no agent %q.", inject.Noun(e.Kind), s.Project.UnknownAgent())
	return nil
}
