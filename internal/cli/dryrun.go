package cli

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"heed/internal/client"
	"heed/internal/hook"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

func (a *app) dryRun(name string) error {
	e, err := a.readEvent(name)
	if err != nil {
		return err
	}
	switch {
	case e.Kind == event.Other:
		a.aside("%s does nothing on %s", a.program, e.Name)
		return nil
	case hook.Disabled():
		a.aside("%s does nothing while HEED_DISABLE is set", a.program)
		return nil
	}
	run, err := hook.Try(e, a.options())
	if err != nil {
		return err
	}
	if a.terminal {
		a.describe(run)
	} else {
		_, _ = a.stdout.Write(client.Default().Encode(e, run.Reply)) // flush reports a failure
	}
	for _, addition := range run.Additions {
		a.aside("would add to %s:\n%s", addition.Path, block(addition.Text))
	}
	return a.tell(run.Faults, len(run.Faults))
}

func (a *app) readEvent(name string) (*event.Event, error) {
	known := slices.Concat(client.Events(), client.UnusedEvents())
	i := slices.IndexFunc(known, func(event string) bool { return strings.EqualFold(event, name) })
	if i < 0 {
		hint := "heed uses " + strings.Join(client.Events(), ", ")
		if near := plain.Nearest(name, known); near != "" {
			hint = "did you mean " + near + "?"
		}
		return nil, problem.New(hint, "there is no event %q", name)
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return client.ParseAs(known[i], "{}")
	}
	message, err := hook.ReadMessage(os.Stdin)
	var e *event.Event
	if err == nil {
		e, err = client.ParseAs("", message)
	}
	if err != nil {
		return nil, problem.New("give one JSON object on stdin, such as examples/sample.json or {}", "%w", err)
	}
	if e.Name != "" && e.Name != known[i] {
		a.warn(problem.New("", "the JSON is of a %s event, and is taken as %s", e.Name, known[i]))
	}
	return client.ParseAs(known[i], message)
}

// describe words a dry run for a person.
func (a *app) describe(run *hook.DryRun) {
	reply := run.Reply
	for _, part := range [...]struct{ heading, text string }{
		{"The model is told:", reply.Context}, {"The call is denied:", reply.Deny},
		{"The model is asked to go on:", reply.Continue}, {"The person is told:", reply.Message},
	} {
		if part.text != "" {
			a.line("%s\n%s\n", a.paint(bold, part.heading), block(part.text))
		}
	}
	if reply == (event.Reply{}) {
		a.line("The hook would say nothing.")
	}
	in := run.Injection
	if in == nil || in.Text == "" && in.LeftOut == [entry.Kinds]int{} {
		return
	}
	rows, frame := [][]string{{"SECTION", "ENTRIES", "TOKENS", "LEFT OUT"}}, in.Tokens
	for kind, section := range in.Sections {
		frame -= section.Tokens
		if section.Entries+in.LeftOut[kind] > 0 {
			rows = append(rows, []string{
				entry.Kind(kind).String(),
				plain.Number(section.Entries), plain.Number(section.Tokens), plain.Number(in.LeftOut[kind]),
			})
		}
	}
	a.table(append(rows, []string{"frame and notes", "", plain.Number(frame)}))
	leftOut := inject.Counts(in.LeftOut)
	if leftOut == "" {
		leftOut = "nothing"
	}
	a.line("%s of %s; left out: %s.", plain.Number(in.Tokens), plain.Count(run.Budget, "token"), leftOut)
}
