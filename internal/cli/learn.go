package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

type learnFlags struct {
	topic, replace, until string
	also                  []string
	shared                bool
}

func (a *app) learn() *cobra.Command {
	var flags learnFlags
	c := &cobra.Command{
		Use: "learn TEXT", Short: "Save a fact, to be recalled when it is relevant", Args: takes("TEXT"),
		Example: `heed learn 'Deploys go out on Tuesdays' --also ship,release
			heed learn 'The printer needs 4x6 labels' --topic 'label printer'
			heed learn 'Deploys go out on Mondays' --replace 3b116c4e`,
	}
	c.Flags().StringVar(&flags.topic, "topic", "", "put it in the file on the topic `NAME`; MEMORY is the core file")
	c.Flags().StringVar(&flags.replace, "replace", "", "put it in place of the fact `ID`, which is archived")
	c.Flags().StringVar(&flags.until, "until", "", "stop injecting it after `DATE`")
	c.Flags().StringArrayVar(&flags.also, "also", nil, "other `WORDS` that people use for it, between commas")
	c.Flags().BoolVar(&flags.shared, "shared", false, "for every agent")
	a.orPersonal(c, func(s *store.Store, args []string) error { return a.saveFact(s, args, &flags) })
	return c
}

func (flags *learnFlags) comment(s *store.Store, c entry.Comment) (entry.Comment, error) {
	if flags.until != "" {
		last, err := moment("until", flags.until, s.Project.Now, future)
		if err != nil {
			return "", err
		}
		if entry.DateOf(last) < s.Project.Today {
			const format = "--until %s has passed, so the fact will not be injected"
			s.Project.Fault(problem.New("", format, entry.DateOf(last)))
		}
		c = c.With(entry.Until, entry.DateOf(last).String())
	}
	words := memory.SafeLine(strings.Join(flags.also, ","))
	const most = 500
	if len(words) > most {
		const hint = "give the few words that people really use"
		return "", problem.New(hint, "--also is over the limit of %s", plain.Count(most, "byte"))
	}
	also := strings.Fields(strings.ReplaceAll(words, ",", " "))
	return c.With(entry.Also, strings.Join(also, ",")), nil
}

func (a *app) saveFact(s *store.Store, args []string, flags *learnFlags) error {
	unfinished := func(words string) bool { return strings.HasSuffix(words, ",") }
	if len(args) > 1 && slices.ContainsFunc(flags.also, unfinished) {
		return problem.New("put its words in quotes, as in --also 'wipe, clean'",
			"--also ends in a comma, so its next word would become part of the fact")
	}
	text, err := entryText(args)
	if err != nil {
		return err
	}
	e := s.NewEntry(entry.Knowledge, text)
	e.Comment, err = flags.comment(s, e.Comment)
	if err != nil {
		return err
	}
	switch {
	case s.Project.UnknownAgent() != "":
		return a.setAside(s, e)
	case flags.replace != "":
		return a.replaceFact(s, flags.replace, e)
	}
	scope := scopeFor(s, flags.shared)
	f, header := s.Memory.Home(scope, entry.Knowledge), store.Header(entry.Knowledge)
	if flags.topic != "" {
		f, header, err = s.Topic(scope, flags.topic)
		if err != nil {
			return err
		}
		e.Kind = f.Role
	}
	saved, err := s.Save(f, header, e)
	if err != nil {
		return err
	}
	s.Project.Fault(s.IndexTopics(f))
	return a.acknowledge(s, saved, flags.shared)
}

func (a *app) replaceFact(s *store.Store, id string, e *entry.Entry) error {
	found, err := s.Find(id)
	if err != nil {
		return err
	}
	if s.Project.By == entry.Agent && found.Scope != s.Project.Scope() {
		const hint = "save the new fact with --shared, which proposes it"
		return problem.New(hint, "%s is in %s, which is not this agent's to change", found.ID, found.Path)
	}
	if err := s.Replace(found, e); err != nil {
		return err
	}
	s.MarkSeen(e)
	a.line("Replaced %s by %s at %s.", found.ID, a.paint(bold, e.ID.String()), e.Place())
	return nil
}
