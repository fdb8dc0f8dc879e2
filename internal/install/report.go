package install

import (
	"slices"
	"strings"

	"heed/internal/problem"
)

// A Check is one line of doctor's report: what is well, or a problem with its
// fix. A minor problem is only worth knowing.
type Check struct {
	Passed string
	Err    error
}

// A Report is what doctor finds out about one client.
type Report struct {
	Place
	// Init is the command that registers heed with the client.
	Init   string
	Checks []Check
	// Registered is set if any file that the client might read runs heed.
	Registered bool
	// Command is the registered one, if it is still to be tried.
	Command string
}

// Pass notes what is well.
func (r *Report) Pass(text string) { r.Checks = append(r.Checks, Check{Passed: text}) }

// Fail notes a problem.
func (r *Report) Fail(err error) { r.Checks = append(r.Checks, Check{Err: err}) }

// RunInit returns the fix for most problems.
func (r *Report) RunInit() string { return "run `" + r.Init + "`" }

// Read reads settings files. It notes those that cannot be used.
func (r *Report) Read(h Hooks, paths ...string) (files []Settings) {
	for _, path := range paths {
		s, err := h.Inspect(r.Place, path)
		if err != nil {
			r.Fail(err)
		}
		r.Registered = r.Registered || len(s.Found) > 0
		files = append(files, s)
	}
	return files
}

// Holders returns the names of the files that run heed.
func Holders(files []Settings) (names []string) {
	for _, s := range files {
		if len(s.Found) > 0 {
			names = append(names, s.Name)
		}
	}
	return names
}

// Cover checks that the files, taken together, run heed once at each event.
func (r *Report) Cover(events []string, files []Settings) {
	where := strings.Join(Holders(files), " and ")
	covered := func(event string) bool { return Commands(event, files...) != nil }
	missing := slices.DeleteFunc(slices.Clone(events), covered)
	twice := slices.IndexFunc(events, func(event string) bool { return len(Commands(event, files...)) > 1 })
	outdated := slices.IndexFunc(files, func(s Settings) bool { return s.Outdated })
	switch {
	case twice >= 0:
		hint := r.RunInit() + ", with --user for your own settings, and remove any hook that it did not write"
		const text = "heed is registered twice for %s, with different commands, in %s"
		r.Fail(problem.New(hint, text, events[twice], where))
	case len(missing) > 0:
		r.Fail(problem.New(r.RunInit(), "the hook is not registered for %s", strings.Join(missing, ", ")))
	case outdated >= 0:
		const text = "the registration in %s is from another version"
		r.Fail(problem.New(r.RunInit(), text, files[outdated].Name).AsMinor())
	default:
		r.Pass("registered in " + where)
	}
}

// Events returns the events that the hooks are for.
func (h Hooks) Events() (events []string) {
	for _, g := range h.Groups {
		events = append(events, g.Event)
	}
	return events
}

// ProbeSource marks the start of a session that doctor sends, which is a dry run.
const ProbeSource = "doctor"
