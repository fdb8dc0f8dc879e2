package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"heed/internal/problem"
	"heed/internal/session"
	"heed/internal/store"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

type correctFlags struct {
	guardFlags
	replace, until string
	pin, shared    bool
}

func (a *app) correct() *cobra.Command {
	var flags correctFlags
	c := &cobra.Command{
		Use: "correct TEXT", Short: "Save a rule that holds in every later session",
		Long: "Saves a correction, which every briefing holds. Saying it again confirms it.\n" +
			"A guard makes it a check on tool calls: an action, its RULE in Claude Code's permission syntax,\n" +
			"and any conditions, all of which must hold.",
		Example: `heed correct 'Use pnpm, not npm' --block 'Bash(npm *)'
			heed correct 'No debug prints in the app' --block 'Edit(src/**)' --containing 'console\.log'
			heed correct 'Test first' --block 'Bash(git commit *)' --needs 'Bash(make test *)' --since 'Edit(*.go)'
			heed correct 'Never price below cost' --block mcp__shop__set_price --if 'price < cost'
			heed correct --replace 3b116c4e --block 'Bash(npm install *)'`,
		Args: func(c *cobra.Command, args []string) error {
			if flags.replace != "" {
				return nil // the words may stay as they are
			}
			return takes("TEXT")(c, args)
		},
	}
	flags.guardFlags = addGuardFlags(c)
	c.Flags().StringVar(&flags.replace, "replace", "", "put it and its guards in place of the correction `ID`")
	c.Flags().StringVar(&flags.until, "until", "", "end it, and its guards, after `DATE`")
	c.Flags().BoolVar(&flags.pin, "pin", false, "keep it in a full briefing")
	c.Flags().BoolVar(&flags.shared, "shared", false, "for every agent")
	a.orPersonal(c, func(s *store.Store, args []string) error { return a.saveCorrection(s, args, &flags) })
	return c
}

// correction returns the entry that a text and the flags make.
func (flags *correctFlags) correction(s *store.Store, text string) (*entry.Entry, error) {
	guards, err := flags.guards()
	if err != nil {
		return nil, err
	}
	e := s.NewEntry(entry.Correction, text)
	e.Guards = guards
	if flags.pin {
		e.Comment = e.Comment.Marked(entry.Pinned)
	}
	if s.View.InInstructions(e) { // the client gives it to the agent already
		e.Comment = e.Comment.Marked(entry.Promoted)
	}
	if flags.until == "" {
		return e, nil
	}
	last, err := moment("until", flags.until, s.Project.Now, future)
	if err != nil {
		return nil, err
	}
	if entry.DateOf(last) < s.Project.Today {
		s.Project.Fault(problem.New("", "--until %s has passed, so the correction is not in force", entry.DateOf(last)))
	}
	e.Comment = e.Comment.With(entry.Until, entry.DateOf(last).String())
	return e, nil
}

func (a *app) saveCorrection(s *store.Store, args []string, flags *correctFlags) error {
	if flags.replace != "" {
		return a.replaceCorrection(s, args, flags)
	}
	text, err := entryText(args)
	if err != nil {
		return err
	}
	e, err := flags.correction(s, text)
	if err != nil {
		return err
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
	a.explainCorrection(s, saved)
	return nil
}

func (a *app) replaceCorrection(s *store.Store, args []string, flags *correctFlags) error {
	old, err := s.Find(flags.replace)
	if err != nil {
		return err
	}
	if flags.shared {
		return problem.New("`"+a.program+" share` moves it afterwards", "--replace keeps a correction where it is")
	}
	text := old.Text
	if len(args) > 0 {
		text, err = entryText(args)
	}
	if err != nil {
		return err
	}
	e, err := flags.correction(s, text)
	if err != nil {
		return err
	}
	dropped := slices.DeleteFunc(slices.Clone(old.Guards), e.HasGuard)
	saved, err := s.ReplaceCorrection(old, e)
	if err != nil {
		return err
	}
	s.MarkSeen(saved.Entry)
	if saved.ID == old.ID {
		a.line("Changed %s at %s.", a.paint(bold, saved.ID.String()), saved.Place())
	} else {
		a.line("Replaced %s by %s at %s.", old.ID, a.paint(bold, saved.ID.String()), saved.Place())
	}
	for _, g := range dropped {
		a.line("  lifted: %s", g.String())
	}
	a.explainCorrection(s, saved)
	return nil
}

// explainCorrection says what a correction that was just saved does, and what it displaces.
func (a *app) explainCorrection(s *store.Store, saved *store.Saved) {
	for _, g := range saved.Guards {
		a.line("  %s", g.String())
	}
	if last := saved.Comment.Get(entry.Until); last != "" {
		a.line("  Its last day is %s.", last)
	}
	if saved.Comment.Has(entry.Promoted) {
		a.line("It stands in an instruction file, so the briefing does not repeat it.")
	}
	a.tellUnmatched(s, saved.Guards)
	a.tellReplay(s, saved.Guards)
	for _, clash := range saved.Clashes {
		a.line("It may clash with %s at %s: %s", clash.ID, clash.Place(), inject.Title(clash))
		a.line("  If that no longer holds: %s forget %s", a.program, clash.ID)
	}
	if s.Project.By == entry.Agent && (!saved.Repeat || len(saved.NewGuards) > 0) {
		corrected := []session.Entry{session.Correcting(saved.Entry, saved.NewGuards)}
		s.Project.Fault(s.Record(session.Record{Corrected: corrected}))
	}
	if saved.Repeat {
		return
	}
	a.suggestRestated(s, saved)
	if fallen := s.View.Overflow(saved.Entry); len(fallen) > 0 {
		a.line("The briefing is over its budget, and now leaves out:")
		for _, shown := range fallen {
			a.line("  %s  %s", shown.ID, shown.Title)
		}
		a.line("It is still recalled when it is relevant. --pin keeps a correction in.")
	}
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
	format := "Saved %s %s at %s."
	if saved.Repeat {
		format = "Confirmed %s %s, which is at %s already."
	}
	a.line(format, inject.Noun(saved.Kind), a.paint(bold, saved.ID.String()), saved.Place())
	if shared && s.Project.By == entry.Agent && saved.Scope != entry.Shared {
		return a.propose(s, store.ProposeShare, saved.Entry, "")
	}
	return nil
}

func (a *app) setAside(s *store.Store, e *entry.Entry) error {
	if err := s.SetAside(e); err != nil {
		return err
	}
	const format = "Set the %s aside for the operator's review, since there is no agent %q."
	a.line(format, inject.Noun(e.Kind), s.Project.UnknownAgent())
	return nil
}
