package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"heed/internal/history"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

func (a *app) commit() *cobra.Command {
	var push bool
	c := &cobra.Command{
		Use: "commit", Short: "Publish the live logs, and commit the memory's files alone", Args: takes(),
		Example: "heed commit\nheed commit --push",
		RunE: a.writing(func(s *store.Store, _ []string) error {
			s.Session = "" // publishing is not the session's to undo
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

func (a *app) diff() *cobra.Command {
	var since string
	c := &cobra.Command{
		Use: "diff", Short: "List the entries that were added, changed and removed, and by whom", Args: takes(),
		Example: "heed diff\nheed diff --since 2027-01-01 --agent pricing",
		RunE:    a.reading(func(s *store.Store, _ []string) error { return a.listDifferences(s, since) }),
	}
	c.Flags().StringVar(&since, "since", "7d", "from `DATE` on, or in a span such as 12h, 7d or 2w")
	return c
}

func (a *app) listDifferences(s *store.Store, since string) error {
	from, err := moment("since", since, s.Now, past)
	if err != nil {
		return err
	}
	differences, err := history.Diff(s, from, a.progress)
	if err != nil {
		return err
	}
	counts := map[string]int{}
	for i, d := range differences {
		e, verb, colour := d.Entry(), "changed", yellow
		if d.Old == nil {
			verb, colour = "added", green
		} else if d.New == nil {
			verb, colour = "removed", red
		}
		if counts[verb]++; i == 0 || e.Scope != differences[i-1].Entry().Scope {
			a.line("%s", a.paint(bold, cmp.Or(e.Scope, topLevel)))
		}
		by := "a person"
		if d.By == entry.Agent {
			by = "an agent"
		}
		a.line("  %s %-10s %s  %s  %s", a.paint(colour, fmt.Sprintf("%-7s", verb)), e.Kind, e.ID, inject.Title(e), a.paint(faint, "by "+by))
		switch {
		case verb != "changed":
		case d.Old.ID != d.New.ID:
			a.line("          was: %s", inject.Title(d.Old))
		default:
			a.line("          its guards are now: %s", cmp.Or(d.New.GuardList(), "none"))
		}
	}
	a.line("Since %s: %d added, %d changed, %d removed.", from.Format("2006-01-02 15:04"), counts["added"], counts["changed"], counts["removed"])
	return nil
}
