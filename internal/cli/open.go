package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"heed/internal/client"
	"heed/internal/merge"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/review"
	"heed/internal/store"
	"heed/internal/upgrade"
	"heed/pkg/memory/entry"
)

func (a *app) options() project.Options {
	o := project.Options{Program: a.program, Dir: a.dir, Agent: a.agent, By: entry.User}
	o.Cwd, _ = os.Getwd()
	id, launch, byAgent := client.Around()
	o.Client, o.Launch = client.Default(), cmp.Or(os.Getenv(project.LaunchVariable), launch)
	if byAgent {
		o.By, o.Session = entry.Agent, id
	}
	return o
}

type work func(s *store.Store, args []string) error

// reading runs a command whose result is incomplete if a file cannot be read,
// so that any fault makes it fail.
func (a *app) reading(do work) func(*cobra.Command, []string) error { return a.run(do, true) }

// writing runs a command that has done its job once it has written. Only
// settings that could not be used make it fail afterwards.
func (a *app) writing(do work) func(*cobra.Command, []string) error { return a.run(do, false) }

func (a *app) run(do work, strict bool) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		p, err := project.ForCommand(a.options(), a.args)
		if err != nil {
			return err
		}
		defer p.Close()
		s, grave := store.ForCommand(p), len(p.Faults)
		p.Fault(p.UnknownAgentWarning())
		s.AllowSpill()
		a.working("Working through the branches")
		upgrade.Run(s)
		if strict {
			s.Observe()
		} else {
			s.Settle()
		}
		a.meter.end()
		changes := s.Changes
		err = do(s, args)
		if s.Changes > changes {
			s.Settle()
			merge.RegisterIfWanted(p.Memory)
		}
		if s.Changes > 0 && s.Project.By == entry.User {
			review.ForgetFindingCount(p)
		}
		for _, notice := range s.Notices {
			a.aside("%s: %s", a.program, notice)
		}
		if strict {
			grave = len(s.Project.Faults)
		}
		if failed := a.tell(s.Project.Faults, grave); err == nil {
			return failed
		}
		return err
	}
}

// tell reports each fault once. One of the first so many fails the command,
// unless it is minor.
func (a *app) tell(faults []error, grave int) (failed error) {
	const most = 10
	var told []string
	for i, err := range faults {
		report := a.warn
		if i < grave && !problem.Minor(err) {
			report, failed = a.error, errReported
		}
		if len(told) < most && !slices.Contains(told, err.Error()) {
			told = append(told, err.Error())
			report(err)
		}
	}
	return failed
}

// personOnly refuses an agent's command.
func personOnly(s *store.Store, what string) error {
	if s.Project.By == entry.Agent {
		return problem.New("ask the person to run it in a terminal", "an agent's command cannot %s", what)
	}
	return nil
}
