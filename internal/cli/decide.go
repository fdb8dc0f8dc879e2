package cli

import (
	"github.com/spf13/cobra"

	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

func (a *app) decide() *cobra.Command {
	var because string
	c := &cobra.Command{
		Use: "decide TEXT", Short: "Log a decision that no tool call records", Args: takes("TEXT"),
		Example: `heed decide 'Skip the spring listing' --because 'the margin is under 5%'`,
		RunE:    a.writing(func(s *store.Store, args []string) error { return a.logDecision(s, args, because) }),
	}
	c.Flags().StringVar(&because, "because", "", "`WHY` it was decided")
	return c
}

func (a *app) logDecision(s *store.Store, args []string, because string) error {
	text, err := entryText(args)
	if err == nil && memory.SafeLine(because) != "" {
		because, err = entryText([]string{because})
		if err == nil {
			text, err = memory.EntryText(text + entry.Because + because)
		}
	}
	if err != nil {
		return err
	}
	e := s.NewDecision(text, "", s.Project.Branch())
	if s.Project.UnknownAgent() != "" {
		return a.setAside(s, e)
	}
	added, err := s.Decide(s.Memory.Home(s.Project.Scope(), entry.Decision), e)
	if err != nil {
		return err
	}
	s.MarkSeen(e)
	if added {
		a.line("Logged decision %s in %s.", a.paint(bold, e.ID.String()), e.Path)
	} else {
		a.line("Decision %s is in %s already.", a.paint(bold, e.ID.String()), e.Path)
	}
	return nil
}
