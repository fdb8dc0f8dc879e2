package cli

import (
	"github.com/spf13/cobra"

	"heed/internal/problem"
	"heed/internal/store"
)

// orPersonal gives a command that saves the flag --personal, which makes it work
// on the user's personal memory.
func (a *app) orPersonal(c *cobra.Command, do work) {
	personal := c.Flags().Bool("personal", false, "for you alone, in every project: it stays out of this one")
	c.MarkFlagsMutuallyExclusive("personal", "shared")
	c.RunE = a.writing(func(s *store.Store, args []string) error {
		if !*personal {
			return do(s, args)
		}
		return a.inPersonal(s, func(s *store.Store) error { return do(s, args) })
	})
}

func (a *app) inPersonal(s *store.Store, do func(*store.Store) error) error {
	return s.InPersonal(func(personal *store.Store) error {
		err := do(personal)
		if err == nil {
			a.line("That is your personal memory, in %s.", personal.Memory.Abs())
		}
		return err
	})
}

// onOutside runs a command on an entry that the project's memory lacks. It
// returns notFound unless the personal memory or the client's notes have it.
func (a *app) onOutside(s *store.Store, command, id string, notFound error, do entryWork) error {
	found, err := s.FindOutside(id)
	switch {
	case err != nil:
		return notFound
	case command == "show":
		return do(s, found)
	case !s.IsPersonal(found):
		return problem.New("edit that file", "%s is one of the client's own notes, in %s", found.ID, found.Path)
	case command != "confirm" && command != "forget":
		return problem.New("to give it to the project, save it again without --personal", "%s is personal", found.ID)
	case command == "forget" && !s.MayForget(found.Entry):
		return personOnly(s, "forget this personal entry")
	}
	return a.inPersonal(s, func(personal *store.Store) error {
		found, err := personal.Find(id)
		if err != nil {
			return err
		}
		return do(personal, found)
	})
}

type entryWork func(*store.Store, *store.Found) error
