package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"heed/internal/keep"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/internal/upgrade"
)

func (a *app) restore() *cobra.Command {
	var all bool
	var journal string
	c := &cobra.Command{
		Use: "restore [ID]...", Short: "List, or bring back, entries that ended with no copy in git",
		Long: "Lists the entries that an editor, your own git command or a deleted branch took out in the\n" +
			"last 30 days, and that no branch has. With ids, it writes them back into this checkout.",
		Example: "heed restore\nheed restore 3b116c4e\nheed restore --all",
		RunE: a.writing(func(s *store.Store, ids []string) error {
			if journal != "" {
				return a.takeOver(s, journal)
			}
			items, err := s.Restorable()
			if err == nil && len(ids) > 0 {
				items, err = a.pickEnded(items, ids)
			}
			switch {
			case err != nil:
				return err
			case len(items) == 0:
				a.line("Nothing has ended in the last %d days that git has no copy of.", keep.RestoreDays)
			case all || len(ids) > 0:
				return a.bringBack(s, items)
			default:
				a.listEnded(items)
			}
			return nil
		}),
	}
	c.Flags().BoolVar(&all, "all", false, "bring back every one")
	c.Flags().StringVar(&journal, "journal", "", "take over the journal that an earlier heed left in `FOLDER`")
	c.MarkFlagsMutuallyExclusive("all", "journal")
	return c
}

func (a *app) listEnded(items []*keep.Item) {
	for _, it := range items {
		about := it.Kind.String() + ", ended " + it.Since.Local().Format(time.DateOnly)
		a.line("%s  %s  %s", a.paint(bold, it.ID.String()), about, a.paint(green, plain.Line(it.Path)))
		a.line("  %s", plain.Clip(plain.Line(it.Title()), 200))
	}
	a.line("`%s restore ID` brings one back.", a.program)
}

func (a *app) pickEnded(items []*keep.Item, ids []string) (picked []*keep.Item, err error) {
	for _, id := range ids {
		matches := slices.DeleteFunc(slices.Clone(items), func(it *keep.Item) bool {
			return len(id) < 4 || !strings.HasPrefix(it.ID.String(), strings.ToLower(id))
		})
		switch {
		case len(matches) == 0:
			hint := "`" + a.program + " restore` lists them; an id has at least four digits"
			return nil, problem.New(hint, "no entry that can be restored has the id %q", plain.Line(id))
		case slices.ContainsFunc(matches, func(it *keep.Item) bool { return it.ID != matches[0].ID }):
			return nil, problem.New("give more of it", "several ids begin with %s", id)
		case !slices.Contains(picked, matches[0]):
			picked = append(picked, matches[0])
		}
	}
	return picked, nil
}

func (a *app) bringBack(s *store.Store, items []*keep.Item) error {
	if err := s.Restore(items); err != nil {
		return err
	}
	for _, it := range items {
		a.line("Restored %s to %s: %s", it.ID, plain.Line(it.Path), plain.Clip(plain.Line(it.Title()), 80))
	}
	return nil
}

func (a *app) takeOver(s *store.Store, dir string) error {
	if err := personOnly(s, "take over a journal"); err != nil {
		return err
	}
	if err := upgrade.TakeOver(s, dir); err != nil {
		return err
	}
	s.Settle()
	a.line("This project has the journal that was in %s.", plain.Line(dir))
	return nil
}
