package cli

import (
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/report"
	"heed/internal/review"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

type reviewFlags struct {
	apply, check, json bool
	html               string
}

func (a *app) review() *cobra.Command {
	var flags reviewFlags
	c := &cobra.Command{
		Use: "review", Short: "Find what in the memory needs a person", Args: takes(),
		Long: "Finds what is stale, repeated, oversized or waiting, over the whole fleet.\n" +
			"On a terminal it walks through the findings. Piped, it lists them and changes nothing.",
		Example: `heed review
			heed review --apply --check
			heed review --html report.html`,
		RunE: a.reading(func(s *store.Store, _ []string) error { return a.runReview(s, &flags) }),
	}
	c.Flags().BoolVar(&flags.apply, "apply", false, "make the repairs that need no judgement and lose nothing")
	c.Flags().BoolVar(&flags.check, "check", false, "exit 1 if something needs a person")
	c.Flags().BoolVar(&flags.json, "json", false, "print an array of {kind, agent, id, path, line, summary, fix}")
	c.Flags().StringVar(&flags.html, "html", "", "write a report on how the memory is working to `FILE`")
	return c
}

func (a *app) runReview(s *store.Store, flags *reviewFlags) (err error) {
	r := review.Run(s, a.progress)
	if flags.apply {
		if r, err = a.applyRepairs(r, flags.json); err != nil {
			return err
		}
	}
	r.SuggestByMeaning()
	if flags.html != "" {
		if err := os.WriteFile(flags.html, []byte(report.Page(r, s.View.Briefings())), 0o600); err != nil {
			return problem.In(flags.html, "name a file that you can write", err)
		}
	}
	interactive := *flags == reviewFlags{} && a.terminal && s.Project.By == entry.User && term.IsTerminal(int(os.Stdin.Fd()))
	switch {
	case flags.json:
		for _, f := range r.Findings {
			f.Path, f.Summary, f.Fix = memory.Safe(f.Path), memory.Safe(f.Summary), memory.Safe(f.Fix)
		}
		err = a.json(append([]*review.Finding{}, r.Findings...))
	case flags.html != "":
		a.line("Wrote %s, with %s.", flags.html, plain.Count(len(r.Findings), "finding"))
	case len(r.Findings) == 0:
		a.line("Nothing to review: the memory is healthy, with %s in %s.", plain.Count(len(r.Entries), "entry"), plain.Count(len(r.Docs), "file"))
	case interactive:
		a.walk(r)
	default:
		for i, f := range r.Findings {
			a.finding(strconv.Itoa(i+1)+".", f)
		}
	}
	if err == nil && s.Project.By == entry.User && (interactive || flags.apply) {
		review.Done(s.Project)
	}
	if err == nil && flags.check && slices.ContainsFunc(r.Findings, func(f *review.Finding) bool { return f.Repair == nil }) {
		return errReported
	}
	return err
}

// applyRepairs returns the review of what remains, whose lines have moved.
func (a *app) applyRepairs(r *review.Review, quiet bool) (*review.Review, error) {
	applied, err := r.Apply()
	say := a.line
	if quiet {
		say = a.aside
	}
	for _, f := range applied {
		say("Repaired %s:%d: %s", f.Path, f.Line, f.Summary)
	}
	if err != nil || len(applied) == 0 {
		return r, err
	}
	return review.Run(r.Store, a.progress), nil
}

func (a *app) finding(number string, f *review.Finding) {
	a.line("%s %s  %s", number, a.paint(bold, f.Kind), a.paint(green, f.Path+":"+strconv.Itoa(f.Line)))
	a.line("   %s", f.Summary)
	for _, evidence := range f.Evidence {
		a.line("   %s", a.paint(faint, evidence))
	}
	a.line("   fix: %s", f.Fix)
}
