package review

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/shell"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// unguarded finds the corrections that had to be given again, and that nothing enforces.
func (r *Review) unguarded() (found []*Finding) {
	forms := sync.OnceValue(sentenceForms)
	for _, res := range r.Results {
		if !res.NeedsGuard() {
			continue
		}
		e := res.Entry.Entry
		summary := fmt.Sprintf("%s was given again %s, and has no guard", quote(e), times(res.GivenAgain))
		f := about(Unguarded, e, summary)
		f.weight = res.GivenAgain
		found = append(found, f)
		if strings.HasPrefix(strings.TrimSpace(res.doc.Text[e.Start:e.End]), "|") {
			f.Summary += "; make this table row a list item, which has room for one"
			fixedByHand(f)
			continue
		}
		if g, ok := suggestGuard(e.Title(), forms()); ok {
			r.fixedByGuard(f, "add this guard", g)
			replay := append([]string{"guards", "--replay"}, guardFlags(g)...)
			f.choices = append(f.choices, Choice{
				Key: 't', Effect: "try it on past sessions first", Args: replay, OnlyShows: true,
			})
		} else {
			f.Summary += ". Your agent can propose one: ask it to use the skill heed-review"
			f.Fix = r.command("review")
			f.Evidence = []string{"To add one yourself: " + r.command(replacing(e)...) + " --block RULE"}
		}
		f.choices = append(f.choices, Choice{
			Key: 'w', Effect: "write a guard for it", Question: "The calls to deny, such as Bash(npm *)",
			Complete: func(typed string) []string { return replacing(e, typedFlags(typed)...) },
		})
	}
	return found
}

// tooWide finds the guards that a person often lets a call through.
func (r *Review) tooWide() (found []*Finding) {
	for _, res := range r.Results {
		if !res.TooWide() {
			continue
		}
		e, allowed := res.Entry.Entry, res.present[journal.Allowed]
		const format = "the guard of %s is too wide: it fired %s, and was allowed through %s"
		f := about(Wide, e, fmt.Sprintf(format, quote(e), times(res.present.Fired()), times(allowed)))
		f.weight, f.Key, f.Line = allowed, key(Wide, f.ID, e.GuardList()), max(e.Guards[0].Line, e.Line)
		for _, g := range e.Guards {
			f.Evidence = append(f.Evidence, "Its guard: "+guard.Describe(g))
		}
		found = append(found, fixedByHand(f))
		milder := e.Guards[0]
		milder.Action = entry.Ask
		// The command replaces all of a correction's guards, so several are edited by hand.
		if len(e.Guards) > 1 || e.Guards[0].Action != entry.Block || guard.Check(milder) != nil {
			continue
		}
		r.fixedByGuard(f, "make it ask you, in place of denying", milder)
		f.choices = append(f.choices, Choice{
			Key: 'w', Effect: "write a narrower guard in its place", Question: "The guard's flags",
			Draft:    quoted(guardFlags(e.Guards[0])),
			Complete: func(typed string) []string { return replacing(e, typedFlags(typed)...) },
		})
	}
	return found
}

func (r *Review) fixedByGuard(f *Finding, effect string, g entry.Guard) {
	r.fixedBy(f, replacing(f.entry, guardFlags(g)...)...)
	f.Evidence = append(f.Evidence, "Guard to try: "+guard.Describe(g))
	f.choices = []Choice{{Key: 'a', Effect: effect, Args: f.args}}
}

// replacing returns the command that gives a correction other guards, and leaves the rest as it is.
func replacing(e *entry.Entry, flags ...string) []string {
	args := []string{"correct", "--replace", e.ID.String()}
	if last := e.Comment.Get(entry.Until); last != "" {
		args = append(args, "--until", last)
	}
	return append(args, flags...)
}

func guardFlags(g entry.Guard) []string {
	flags := []string{"--" + string(g.Action), g.Rule}
	for _, c := range g.Conditions {
		flags = append(flags, "--"+c.Word, c.Value)
	}
	return flags
}

// typedFlags reads a guard as a person types it: its flags, or only the rule to deny.
func typedFlags(typed string) []string {
	typed = strings.TrimSpace(typed)
	if commands := shell.Commands("heed " + typed); strings.HasPrefix(typed, "--") && len(commands) == 1 {
		return slices.Clone(commands[0].Args[1:])
	}
	return []string{"--block", typed}
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return plain.Count(n, "time")
}
