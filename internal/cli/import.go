package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/plain"
	"heed/internal/setup"
	"heed/internal/store"
)

func (a *app) importNotes() *cobra.Command {
	var personal bool
	c := &cobra.Command{
		Use: "import [DIR]", Short: "Copy Claude Code's auto memory for this project into the memory", Args: cobra.MaximumNArgs(1),
		Long:    "Copies Claude Code's machine-local auto memory for this project, or the notes in DIR, into the memory:\nmasked, without duplicates, and with the source untouched.",
		Example: "heed import\nheed import ~/notes --personal",
		RunE: a.writing(func(s *store.Store, args []string) error {
			done, err := setup.Import(s, strings.Join(args, ""), personal)
			if err != nil {
				return err
			}
			for _, path := range done.Written {
				a.line("Wrote %s", path)
			}
			a.line("Imported %s from %s; the memory had %d already.", plain.Count(done.Added, "entry"), done.From, done.Known)
			if done.Personal > 0 {
				a.line("Left out %s of type user; --personal copies those too.", plain.Count(done.Personal, "personal note"))
			}
			return a.tell(done.Failures, len(done.Failures))
		}),
	}
	c.Flags().BoolVar(&personal, "personal", false, "copy personal notes (type: user) too")
	return c
}
