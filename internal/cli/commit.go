package cli

import (
	"github.com/spf13/cobra"

	"heed/internal/history"
	"heed/internal/plain"
	"heed/internal/store"
)

func (a *app) commit() *cobra.Command {
	var push bool
	c := &cobra.Command{
		Use: "commit", Short: "Publish the live logs, and commit the memory's files alone", Args: takes(),
		Example: "heed commit\nheed commit --push",
		RunE: a.writing(func(s *store.Store, _ []string) error {
			done, err := history.Commit(s, push)
			switch {
			case done != nil && done.Hash != "":
				a.line("Committed %s as %s, with %s from the live logs.", plain.Count(done.Files, "file"), done.Hash, plain.Count(done.Published, "entry"))
			case err == nil:
				a.line("Nothing to commit.")
			}
			if err == nil && done.Pushed {
				a.line("Pushed.")
			}
			return err
		}),
	}
	c.Flags().BoolVar(&push, "push", false, "pull and push too, unless that would publish more than memory")
	return c
}
