package setup

import (
	"errors"
	"slices"

	"heed/internal/git"
	"heed/internal/merge"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/internal/upgrade"
	"heed/pkg/memory"
)

// A scaffold writes a memory's starting files.
type scaffold struct {
	*store.Store
	done *Done
}

func (s *scaffold) build(plan Plan) error {
	layout := plan.Layout
	if layout == "" {
		layout = s.layoutInUse()
	}
	scopes, err := s.scopes(plan.Agents, layout)
	if err != nil {
		return err
	}
	if len(plan.Agents) > 0 || layout == team && scopes[0] != "" {
		if err := s.startShared(layout); err != nil {
			return err
		}
	}
	if err := s.writeSettings(layout); err != nil {
		return err
	}
	s.TrackLog = plan.TrackLog || s.tracksALog()
	if err := s.ignoreLogs(plan.TrackLog); err != nil {
		return err
	}
	upgrade.Run(s.Store)
	s.SettleAll()
	s.done.Steps = append(s.done.Steps, s.Notices...)
	for _, scope := range scopes {
		if err := s.writeFiles(layout, scope); err != nil {
			return err
		}
	}
	if err := s.listFiles(); err != nil {
		return err
	}
	s.Flush()
	return s.setUpMerging()
}

// scopes returns those to give files to: the named agents, or else all that there are.
func (s *scaffold) scopes(named []string, layout string) ([]string, error) {
	scopes := slices.Clone(s.Memory.Agents())
	if len(named) > 0 {
		scopes = nil
	}
	for _, name := range named {
		agent, known := s.Memory.Agent(name)
		if !known && s.isEntryFolder(name, layout) {
			return nil, problem.New("choose another name", "%q is a folder of entries, and cannot be an agent's", name)
		}
		scopes = append(scopes, agent)
	}
	if len(scopes) == 0 {
		return []string{""}, nil
	}
	return scopes, nil
}

// setUpMerging lets a person's own merge or rebase join two branches' entries.
func (s *scaffold) setUpMerging() error {
	if !s.Memory.Checkout.Exists() {
		return nil
	}
	f, changes := merge.AttributesFile(s.Memory), s.Changes
	err := s.Change(f, "", func(text string) (string, error) { return git.Ignoring(text, merge.Attributes), nil })
	if err != nil {
		return err
	}
	if s.Changes > changes {
		s.done.step("Wrote %s", f.Path)
	}
	changed, err := merge.Register(s.Memory)
	if err != nil {
		s.Project.Fault(problem.New("run this again", "git will merge the memory by line: %w", err).AsMinor())
	} else if changed {
		s.done.step("Told git to merge the memory by entry")
	}
	return nil
}

func (s *scaffold) tracksALog() bool {
	args := []string{"ls-files", "--"}
	for _, scope := range append([]string{""}, s.Memory.Agents()...) {
		args = append(args, s.Memory.In(scope, memory.DecisionLog).Path)
	}
	tracked, _ := git.Run(s.Memory.Root, args...) // outside git, none is
	return tracked != ""
}

// start creates a file, unless there is one.
func (s *scaffold) start(f *memory.File, text string) error {
	if f.Exists() {
		return nil
	}
	err := s.Create(f, text)
	if err == nil {
		s.done.step("Created %s", f.Path)
	}
	return err
}

// ignoreLogs keeps the live logs out of git's way or, if asked, ends that.
func (s *scaffold) ignoreLogs(track bool) error {
	if s.TrackLog && !track {
		return nil
	}
	f, changes := s.ignoreFile(), s.Changes
	err := s.Change(f, "", func(text string) (string, error) {
		if track {
			return git.NotIgnoring(text, memory.LivePatterns(true)...), nil
		}
		return git.Ignoring(text, memory.LivePatterns(s.Project.Config.DailyLog)...), nil
	})
	if s.Changes > changes {
		s.done.step("Wrote %s", f.Path)
	}
	if track {
		return errors.Join(err, s.Memory.TrackLogs())
	}
	return errors.Join(err, s.Memory.IgnoreLogs(s.Project.Config.DailyLog))
}

func (s *scaffold) ignoreFile() *memory.File { return s.Memory.Plain(s.Memory.Dir + "/.gitignore") }
