package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"heed/internal/history"
	"heed/internal/store"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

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
	from, err := moment("since", since, s.Project.Now, past)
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
		counts[verb]++
		if i == 0 || e.Scope != differences[i-1].Entry().Scope {
			a.line("%s", a.paint(bold, cmp.Or(e.Scope, topLevel)))
		}
		by := "a person"
		if d.By == entry.Agent {
			by = "an agent"
		}
		painted := a.paint(colour, fmt.Sprintf("%-7s", verb))
		a.line("  %s %-10s %s  %s  %s", painted, e.Kind, e.ID, inject.Title(e), a.paint(faint, "by "+by))
		switch {
		case verb != "changed":
		case d.Old.ID != d.New.ID:
			a.line("          was: %s", inject.Title(d.Old))
		default:
			a.line("          its guards are now: %s", cmp.Or(d.New.GuardList(), "none"))
		}
	}
	a.line("Since %s: %d added, %d changed, %d removed.",
		from.Format("2006-01-02 15:04"), counts["added"], counts["changed"], counts["removed"])
	return nil
}
