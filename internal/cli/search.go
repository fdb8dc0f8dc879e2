package cli

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/search"
	"heed/internal/store"
	"heed/internal/terms"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

type searchFlags struct {
	limit        int
	all, json    bool
	kinds        []string
	since, until string
}

// A result is one element of `search --json`.
type result struct {
	ID    string  `json:"id"`
	Kind  string  `json:"kind"`
	Path  string  `json:"path"`
	Line  int     `json:"line"`
	Date  string  `json:"date"`
	Text  string  `json:"text"`
	Score float64 `json:"score"`
}

func (a *app) search() *cobra.Command {
	var flags searchFlags
	c := &cobra.Command{
		Use: "search QUERY", Short: "Find entries, archives included, best first", Args: takes("QUERY"),
		Example: `heed search 'why sqlite'
			heed search 'prices last week' --kind decision --all --json`,
		RunE: a.reading(func(s *store.Store, args []string) error { return a.find(s, args, &flags) }),
	}
	c.Flags().IntVar(&flags.limit, "limit", 10, "show at most `N` entries")
	c.Flags().BoolVar(&flags.all, "all", false, "search every agent's memory")
	c.Flags().BoolVar(&flags.json, "json", false, "print an array of {id, kind, path, line, date, text, score}")
	kinds := strings.Join(entry.KindNames(), ", ")
	c.Flags().StringSliceVar(&flags.kinds, "kind", nil, "only entries of this `KIND`: "+kinds)
	c.Flags().StringVar(&flags.since, "since", "", "only entries from `DATE` on, or of a span such as 7d")
	c.Flags().StringVar(&flags.until, "until", "", "only entries up to `DATE`")
	complete(c, "kind", entry.KindNames()...)
	return c
}

// shownKind is what a person calls an entry's kind.
func shownKind(kind entry.Kind, archived bool) entry.Kind {
	if archived {
		return entry.Archive
	}
	return kind
}

func (flags *searchFlags) filter(s *store.Store) (func(*index.EntryMeta) bool, error) {
	var kinds []entry.Kind
	for _, name := range flags.kinds {
		kind, ok := entry.ParseKind(strings.ToLower(name))
		if !ok {
			return nil, problem.New("the kinds are "+strings.Join(entry.KindNames(), ", "), "there is no kind %q", name)
		}
		kinds = append(kinds, kind)
	}
	day := func(flag, value string) (entry.Date, error) {
		if value == "" {
			return 0, nil
		}
		at, err := moment(flag, value, s.Project.Now, past)
		return entry.DateOf(at), err
	}
	since, err := day("since", flags.since)
	if err != nil {
		return nil, err
	}
	until, err := day("until", flags.until)
	if err != nil {
		return nil, err
	}
	return func(f *index.EntryMeta) bool {
		return (kinds == nil || slices.Contains(kinds, shownKind(f.Kind, f.Archived))) &&
			f.Date >= since && (until == 0 || f.Date != 0 && f.Date <= until)
	}, nil
}

func (a *app) find(s *store.Store, args []string, flags *searchFlags) error {
	text, err := typed(args)
	if err != nil {
		return err
	}
	keep, err := flags.filter(s)
	switch {
	case err != nil:
		return err
	case flags.limit < 1:
		return problem.New("give 1 or more", "--limit is %d", flags.limit)
	case strings.TrimSpace(text) == "":
		return problem.New("give a few words to look for", "the query is empty")
	}
	view := s.Project.Scope()
	if flags.all && len(s.Memory.Agents()) > 0 {
		if err := personOnly(s, "search other agents' memory with --all"); err != nil {
			return err
		}
		view = memory.Everyone
	}
	x, query := s.View.SearchIndex(view), search.NewQuery(text, s.Project.Today)
	s.Project.Faults = append(s.Project.Faults, x.Unreadable()...)
	results := []result{}
	hits := s.View.Search(x, query, flags.limit, keep)
	for _, hit := range hits {
		e := x.Entry(hit.Number)
		kind := shownKind(e.Kind, e.Archived).String()
		results = append(results, result{
			ID: e.ID.String(), Kind: kind, Path: memory.Safe(e.Path), Line: e.Line, Date: e.Date.String(),
			Text: e.Text, Score: math.Round(float64(hit.Score)*1000) / 1000,
		})
		if !flags.json {
			about := plain.Line(kind+" "+e.Date.String()) + "  " + e.ID.String()
			a.line("%s  %s\n  %s", a.paint(green, e.Place()), a.paint(faint, about), a.highlight(e, query))
		}
	}
	switch {
	case flags.json:
		return a.json(results)
	case len(results) > 0:
	case view != memory.Everyone && s.Project.Reach() == memory.Everyone && s.Project.Scope() == "":
		a.aside("No match outside the agents' folders; --all searches those too.")
	default:
		a.aside("No match.")
	}
	return nil
}

// highlight returns an entry, or the part of a long one that matches, on one line.
func (a *app) highlight(e *entry.Entry, query *search.Query) ready {
	const limit = 500
	text := plain.Line(e.Text)
	if len(text) > limit {
		text = query.Excerpt(e.Text, limit)
	}
	if n := len(e.Headings); n > 0 && !strings.Contains(text, e.Headings[n-1]) {
		text = "[" + plain.Clip(plain.Line(e.Headings[n-1]), 80) + "] " + text
	}
	if !a.colour {
		return ready(text)
	}
	var marked ready
	done := 0
	for at, word := range terms.Words(text) {
		if query.Matches(word) {
			marked, done = marked+ready(text[done:at])+a.paint(match, word), at+len(word)
		}
	}
	return marked + ready(text[done:])
}
