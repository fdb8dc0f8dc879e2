package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"heed/internal/problem"
	"heed/internal/review"
	"heed/internal/store"
	"heed/internal/workspace"
	"heed/pkg/memory/entry"
)

func (a *app) options() workspace.Options {
	o := workspace.Options{Program: a.program, Dir: a.dir, Agent: a.agent, By: entry.User}
	o.Cwd, _ = os.Getwd()
	o.Launch = os.Getenv("CLAUDE_PROJECT_DIR")
	if launch := os.Getenv(workspace.LaunchVariable); launch != "" {
		o.Launch = launch
	}
	if os.Getenv("CLAUDECODE") != "" {
		o.By, o.Session = entry.Agent, os.Getenv("CLAUDE_CODE_SESSION_ID")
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
		w, err := workspace.ForCommand(a.options(), a.args)
		if err != nil {
			return err
		}
		defer w.Close()
		s, grave := store.ForCommand(w), len(w.Faults)
		s.WarnStranger()
		s.PutBack(false, s.Scopes()...)
		s.KeepLogs(s.Scopes()...)
		changes := s.Changes
		if err = do(s, args); s.Changes > changes {
			s.PutBack(false, s.Memory.Scopes()...) // so that no sweep brings back what was just taken out
		}
		if s.Changes > 0 && s.By == entry.User {
			review.Outdate(w)
		}
		for _, notice := range s.Notices {
			a.aside("%s: %s", a.program, notice)
		}
		if strict {
			grave = len(s.Faults)
		}
		if failed := a.tell(s.Faults, grave); err == nil {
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
	if s.By == entry.Agent {
		return problem.New("ask the person to run it in a terminal", "an agent's command cannot %s", what)
	}
	return nil
}
