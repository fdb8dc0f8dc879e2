package cli

import (
	"github.com/spf13/cobra"

	"heed/internal/effect"
	"heed/internal/store"
)

func (a *app) context() *cobra.Command {
	var task string
	c := &cobra.Command{
		Use: "context", Short: "Print the briefing as plain text, for any other agent runner", Args: takes(),
		Long: "Prints the briefing as plain text. Piped, it counts as the agent's start, and delivers its notes.\n" +
			"On a terminal they stay waiting.",
		Example: `heed context --agent pricing --task 'Reprice the teapots'`,
		RunE: a.reading(func(s *store.Store, _ []string) error {
			text, err := typed([]string{task})
			if err != nil {
				return err
			}
			return a.brief(s, text)
		}),
	}
	c.Flags().StringVar(&task, "task", "", "choose the knowledge that bears on `TEXT`")
	return c
}

func (a *app) brief(s *store.Store, task string) error {
	b, inbox := s.View.Briefing(task), s.OpenInbox()
	var delivered []int
	defer func() { inbox.Close(delivered) }()
	b.Loaded, b.Notes = nil, inbox.Notes // other runners load no CLAUDE.md
	briefed := s.View.BriefAnew(b)
	s.Project.Faults = append(s.Project.Faults, b.Index.Unreadable()...)
	if briefed.Text != "" {
		a.line("%s", ready(briefed.Text))
	}
	err := a.flush()
	if err == nil && !a.terminal {
		delivered = briefed.Notes
		_, err = s.Apply(effect.CountUse{Use: s.View.UseOf(briefed.Injection, true)})
	}
	return err
}
