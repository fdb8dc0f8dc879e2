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
		Use: "import [PATH]", Short: "Copy notes into the memory", Args: cobra.MaximumNArgs(1),
		Long: "Copies a markdown file, a folder of them, or else Claude Code's auto memory for this project:\n" +
			"masked, without duplicates, and with the source untouched.",
		Example: "heed import\nheed import ~/lessons.md\nheed import ~/notes --personal",
		RunE: a.writing(func(s *store.Store, args []string) error {
			done, err := setup.Import(s, strings.Join(args, ""), personal)
			if err != nil {
				return err
			}
			for _, path := range done.Written {
				a.line("Wrote %s", path)
			}
			added := plain.Count(done.Added, "entry")
			a.line("Imported %s from %s; the memory had %d already.", added, done.From, done.Known)
			if done.Personal > 0 {
				left := plain.Count(done.Personal, "personal note")
				a.line("Left out %s of type user; --personal copies those into the project too.", left)
			}
			return a.tell(done.Failures, len(done.Failures))
		}),
	}
	c.Flags().BoolVar(&personal, "personal", false, "copy personal notes (type: user) too")
	return c
}
