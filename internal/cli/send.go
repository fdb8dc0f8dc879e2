package cli

import (
	"github.com/spf13/cobra"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/budget"
	"heed/pkg/inject"
)

func (a *app) send() *cobra.Command {
	return &cobra.Command{
		Use: "send AGENT TEXT", Args: takes("AGENT", "TEXT"),
		Short:   "Leave a note that an agent gets once, at its next start or prompt",
		Example: `heed send pricing 'The supplier raises prices on Monday'`,
		RunE: a.writing(func(s *store.Store, args []string) error {
			agent, known := s.Memory.Agent(args[0])
			if !known {
				return s.Project.NoSuchAgent(agent)
			}
			text, err := entryText(args[1:])
			if err == nil {
				err = s.Send(agent, text)
			}
			if err != nil {
				return err
			}
			a.line("Left a note for %s.", agent)
			room := max(inject.NotesShare(s.Project.Config.Budget.Start), s.Project.Config.Budget.Prompt)
			if tokens := new(budget.Counter).Tokens(text); tokens > room {
				const hint = "send a shorter one, or raise [budget]"
				const waits = "the note has %s, and waits until an injection has room for more than %d"
				s.Project.Fault(problem.New(hint, waits, plain.Count(tokens, "token"), room))
			}
			return nil
		}),
	}
}
