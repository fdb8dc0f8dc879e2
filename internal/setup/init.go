// Package setup starts a memory, registers the hook, and takes it out again.
package setup

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"heed/internal/git"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Plan is what `heed init` was asked for.
type Plan struct {
	// Layout is empty to go on with the one in use.
	Layout         string
	Agents         []string
	User, TrackLog bool
}

// Done is what was changed, and what the person must see to.
type Done struct {
	Steps  []string
	Faults []error
}

func (d *Done) step(format string, args ...any) {
	d.Steps = append(d.Steps, fmt.Sprintf(format, args...))
}

// Init checks all that it can before it changes anything.
func Init(o project.Options, plan Plan) (*Done, error) {
	done := &Done{}
	if err := plan.check(o); err != nil {
		return done, err
	}
	o.Session = "" // setting up is not a session's to undo
	w, err := project.New(o)
	if err != nil {
		return done, err
	}
	defer w.Close()
	registration := newRegistration(w, plan.User)
	if err := registration.check(); err != nil {
		return done, err
	}
	// With --user, the home folder is where the person happens to be, and no project.
	if !plan.User || w.Memory.Root != w.Home || w.Memory.Checkout.Exists() {
		s := &scaffold{store.ForCommand(w), done}
		if err := s.build(plan); err != nil {
			return done, err
		}
	}
	if w.Dir != "" && !findable(w) {
		hint := "set HEED_DIR=" + w.Memory.Abs() + " for Claude Code, or dir in your own config file"
		w.Fault(problem.New(hint, "the hook does not look in %s by itself", w.Memory.Abs()).AsMinor())
	}
	done.Faults = w.Faults
	return done, registration.add(done)
}

func (plan *Plan) check(o project.Options) error {
	if plan.Layout = strings.ToLower(plan.Layout); plan.Layout != "" && !slices.Contains(Layouts(), plan.Layout) {
		return problem.New("the layouts are "+strings.Join(Layouts(), ", "), "there is no layout %q", plan.Layout)
	}
	for _, name := range plan.Agents {
		if !memory.ValidAgent(name) {
			return problem.New("use up to 64 letters, digits, - and _; shared and archive are taken", "%q cannot be an agent's name", name)
		}
	}
	if o.By == entry.Agent && o.Dir != "" {
		return problem.New("ask the person to run it in a terminal", "an agent's command cannot leave its session's memory with --dir")
	}
	return nil
}

func findable(w *project.Project) bool {
	o := w.Options
	o.Dir = ""
	found, err := project.Open(o)
	if err != nil {
		return false
	}
	defer found.Close()
	return found.Memory.Abs() == w.Memory.Abs()
}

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
	scopes := slices.Clone(s.Memory.Agents())
	if len(plan.Agents) > 0 {
		scopes = nil
		for _, name := range plan.Agents {
			agent, _ := s.Memory.Agent(name)
			scopes = append(scopes, agent)
		}
		if err := s.start(s.Memory.Home(entry.Shared, entry.Correction), store.Header(entry.Correction)); err != nil {
			return err
		}
	} else if len(scopes) == 0 {
		scopes = []string{""}
	}
	if err := s.writeSettings(layout); err != nil {
		return err
	}
	s.TrackLog = plan.TrackLog || s.tracksALog()
	if err := s.ignoreLogs(plan.TrackLog); err != nil {
		return err
	}
	s.KeepLogs(scopes...)
	for _, scope := range scopes {
		if err := s.writeFiles(layout, scope); err != nil {
			return err
		}
	}
	s.Flush()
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

// Uninstall takes out what [Init] put into the client's settings.
func Uninstall(o project.Options, user bool) (*Done, error) {
	done := &Done{}
	registration := newRegistration(project.WithoutMemory(o), user)
	if err := registration.check(); err != nil {
		return done, err
	}
	return done, registration.remove(done)
}

// removeEmpty removes folders, innermost first, that hold nothing.
func removeEmpty(dirs ...string) {
	for _, dir := range dirs {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir) // it fails where there is more in it
		}
	}
}
