package cli

import (
	"bufio"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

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
		Use: "review", Short: "See whether the memory is working, and what needs a person", Args: takes(),
		Long: "Says how often each correction was given again and its guard fired. Then finds what needs\n" +
			"a guard, or is stale, repeated, oversized or waiting, over the whole fleet.\n" +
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

func (a *app) runReview(s *store.Store, flags *reviewFlags) error {
	defer debug.SetGCPercent(debug.SetGCPercent(300)) // most of what is read stays in use until the end
	r := review.Read(s, a.progress)
	if flags.apply {
		repaired, err := a.applyRepairs(r, flags.json)
		if err != nil {
			return err
		}
		if repaired {
			r = r.Reread()
		}
	}
	r.Judge()
	r.SuggestByMeaning()
	if flags.html != "" {
		if err := os.WriteFile(flags.html, []byte(report.Page(r, s.View.Briefings())), 0o600); err != nil {
			return problem.In(flags.html, "name a file that you can write", err)
		}
	}
	byPerson := s.Project.By == entry.User
	interactive := *flags == reviewFlags{} && byPerson && a.terminal && term.IsTerminal(int(os.Stdin.Fd()))
	switch {
	case flags.json:
		if err := a.findingsAsJSON(r.Findings); err != nil {
			return err
		}
	case flags.html != "":
		a.line("Wrote %s, with %s.", flags.html, plain.Count(len(r.Findings), "finding"))
	case len(r.Findings) == 0:
		a.results(r)
		entries, files := plain.Count(len(r.Entries), "entry"), plain.Count(len(r.Docs), "file")
		a.wrapped("", "Nothing to review: the memory is healthy, with %s in %s.", entries, files)
	case interactive:
		a.results(r)
		a.walk(r)
	default:
		a.results(r)
		a.listFindings(r)
	}
	if byPerson && (interactive || flags.apply) {
		review.Done(s.Project)
	}
	if flags.check && slices.ContainsFunc(r.Findings, func(f *review.Finding) bool { return f.Repair == nil }) {
		return errReported
	}
	return nil
}

func (a *app) applyRepairs(r *review.Review, asJSON bool) (repaired bool, err error) {
	applied, err := r.Apply()
	for _, f := range applied {
		if asJSON {
			a.aside("Repaired %s:%d: %s", f.Path, f.Line, f.Summary)
		} else {
			a.wrapped("", "Repaired %s:%d: %s", f.Path, f.Line, f.Summary)
		}
	}
	return len(applied) > 0, err
}

func (a *app) findingsAsJSON(findings []*review.Finding) error {
	for _, f := range findings {
		f.Path, f.Summary, f.Fix = memory.Safe(f.Path), memory.Safe(f.Summary), memory.Safe(f.Fix)
	}
	return a.json(append([]*review.Finding{}, findings...))
}

// results answers "is it working?", if anything has happened that could tell.
func (a *app) results(r *review.Review) {
	const mostOnAScreen = 10
	telling := slices.DeleteFunc(slices.Clone(r.Results), func(res *review.Result) bool { return res.Quiet() })
	if len(telling) == 0 {
		return
	}
	const explained = "How often each correction had to be given again, and how often its guard fired:"
	a.wrapped("", "%s %s", a.paint(bold, "Is it working?"), explained)
	a.line("%s", a.paint(faint, "GIVEN AGAIN  FIRED  CORRECTION"))
	margin := strings.Repeat(" ", len("GIVEN AGAIN  FIRED  "))
	for i, res := range telling {
		if a.terminal && i == mostOnAScreen {
			a.wrapped(margin, "and %d more, which `%s review --html FILE` shows", len(telling)-i, a.program)
			break
		}
		fired, colour := "-", faint
		if res.Guarded || len(res.Acts) > 0 {
			fired = plain.Number(res.Acts.Fired())
		}
		if res.NeedsGuard() || res.TooWide() {
			colour = yellow
		}
		title := plain.Clip(plain.Line(res.Title()), 120)
		if res.Scope != "" {
			title = res.Scope + ": " + title
		}
		counts := fmt.Sprintf("%11s  %5s  ", plain.Number(res.GivenAgain), fired)
		a.wrapped(counts, "%s  %s", title, a.paint(colour, "("+res.Verdict()+")"))
	}
	if quiet := len(r.Results) - len(telling); quiet > 0 {
		a.wrapped("", "Neither given again nor fired: %s.", plain.Count(quiet, "other correction"))
	}
	a.line("")
}

// listFindings words them on all processors, since a large fleet can have a hundred thousand.
func (a *app) listFindings(r *review.Review) {
	const perPage = 1000
	pages := make([]string, (len(r.Findings)+perPage-1)/perPage)
	memory.Parallel(len(pages), func(page int) {
		pages[page] = a.captured(func(a *app) {
			for i := page * perPage; i < min((page+1)*perPage, len(r.Findings)); i++ {
				f := r.Findings[i]
				a.finding(r, strconv.Itoa(i+1)+".", f)
				a.line("   fix: %s", f.Fix) // not wrapped, so that it can be copied
				a.wrapped("   effect: ", "%s", r.Effect(f))
			}
		})
	})
	a.meter.end()
	for _, page := range pages {
		_, _ = a.stdout.WriteString(page) // flush reports a failure
	}
}

// captured returns what do writes to stdout, in place of showing it.
func (a *app) captured(do func(*app)) string {
	var text strings.Builder
	out := &output{stdout: bufio.NewWriter(&text), program: a.program, terminal: a.terminal, colour: a.colour}
	do(&app{output: out, program: a.program})
	_ = out.flush() // a builder cannot fail
	return text.String()
}

func (a *app) finding(r *review.Review, number string, f *review.Finding) {
	a.line("%s %s  %s", ready(number), a.paint(bold, f.Kind), a.paint(green, r.Place(f)))
	a.wrapped("   ", "%s", f.Summary)
	for _, evidence := range f.Evidence {
		a.wrapped("   ", "%s", a.paint(faint, evidence))
	}
}
