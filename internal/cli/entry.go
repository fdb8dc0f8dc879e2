package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// onEntry returns a command that works on the entry whose id it is given.
func (a *app) onEntry(name, short string, do entryWork) *cobra.Command {
	return &cobra.Command{
		Use: name + " ID", Short: short, Args: takes("ID"), Example: "heed " + name + " 3b116c4e",
		RunE: a.writing(func(s *store.Store, args []string) error {
			found, err := s.Find(args[0])
			if err != nil {
				return a.onOutside(s, name, args[0], err, do)
			}
			return do(s, found)
		}),
	}
}

func (a *app) show() *cobra.Command {
	return a.onEntry("show", "Print one entry in full", func(s *store.Store, e *store.Found) error {
		about := plain.Line(shownKind(e.Kind, e.Archived).String() + " " + e.Date.String())
		a.line("%s  %s  %s", a.paint(bold, e.ID.String()), about, a.paint(green, e.Place()))
		if len(e.Headings) > 0 {
			a.line("%s", a.paint(faint, strings.Join(e.Headings, " › ")))
		}
		a.line("\n%s", block(e.Text))
		for _, g := range e.Guards {
			a.line("  - %s", g.String())
		}
		if e.Comment != "" {
			a.line("\n%s", a.paint(faint, string(e.Comment)))
		}
		if n := s.View.Firings()[e.ID]; n > 0 {
			a.line("%s", a.paint(faint, "fired or was repeated in "+plain.Count(n, "session")))
		}
		return nil
	})
}

func (a *app) confirm() *cobra.Command {
	return a.onEntry("confirm", "Say that an entry still holds", func(s *store.Store, e *store.Found) error {
		if err := s.Confirm(e); err != nil {
			return err
		}
		a.line("Confirmed %s: %s", e.ID, inject.Title(e.Entry))
		return nil
	})
}

func (a *app) forget() *cobra.Command {
	return a.onEntry("forget", "Archive an entry, and lift its guards", func(s *store.Store, e *store.Found) error {
		if !s.MayForget(e.Entry) {
			return a.propose(s, store.ProposeForget, e.Entry, "")
		}
		archive, err := s.Forget(e)
		if err != nil {
			return err
		}
		a.line("Forgot %s: %s", e.ID, inject.Title(e.Entry))
		a.line("It is kept in %s.", archive)
		return nil
	})
}

func (a *app) promote() *cobra.Command {
	const short = "Move a correction into CLAUDE.md; one agent's is pinned instead"
	return a.onEntry("promote", short, func(s *store.Store, e *store.Found) error {
		if s.Project.By == entry.Agent && e.Kind == entry.Correction {
			return a.propose(s, store.ProposePromote, e.Entry, "")
		}
		pinned, err := s.Promote(e)
		switch {
		case err != nil:
			return err
		case pinned:
			a.line("Pinned %s in %s, since CLAUDE.md reaches every agent.", e.ID, e.Path)
		default:
			a.line("Promoted %s to %s. It stays in %s, with any guards.", e.ID, s.Project.Instructions().Path, e.Path)
		}
		return nil
	})
}

func (a *app) share() *cobra.Command {
	var to string
	const short = "Move an entry to shared/, or copy it to one agent"
	c := a.onEntry("share", short, func(s *store.Store, e *store.Found) error {
		agent, known := s.Memory.Agent(to)
		switch {
		case to != "" && !known:
			return s.Project.NoSuchAgent(to)
		case s.Project.By == entry.Agent:
			return a.propose(s, store.ProposeShare, e.Entry, agent)
		}
		shared, err := s.Share(e, agent)
		if err == nil {
			a.line("Shared %s as %s in %s.", e.ID, a.paint(bold, shared.ID.String()), shared.Path)
		}
		return err
	})
	c.Flags().StringVar(&to, "to", "", "copy it to `AGENT`")
	return c
}

func (a *app) propose(s *store.Store, action string, e *entry.Entry, to string) error {
	if err := s.Propose(action, e, to); err != nil {
		return err
	}
	a.line("Only a person can %s %s, so that is now a proposal for `%s review`.", action, e.ID, a.program)
	return nil
}
