package install

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/plain"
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

// Probe runs a command as a client would, with an event that heed takes as a dry run.
func (r *Report) Probe(command string) {
	ctx, cancel := context.WithTimeout(context.Background(), Timeout*time.Second)
	defer cancel()
	run := exec.CommandContext(ctx, "sh", "-c", command)
	if disk.Exists("/bin/sh") { // the client's shell, which needs no PATH
		run.Path, run.Err = "/bin/sh", nil
	}
	cwd := string(gjson.AppendJSONString(nil, r.Launch))
	start := `{"hook_event_name":"SessionStart","source":"` + ProbeSource + `","cwd":` + cwd + "}\n"
	run.Stdin = strings.NewReader(start)
	run.Dir, run.WaitDelay = r.Launch, time.Second
	run.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+r.Launch, "HEED_DISABLE=")
	if r.MemoryDir != "" {
		run.Env = append(run.Env, "HEED_DIR="+r.MemoryDir)
	}
	began := time.Now()
	out, err := run.Output()
	message := gjson.GetBytes(out, "systemMessage").Str
	hint := "put " + r.Program + " on the PATH that the client starts with, or in ~/go/bin or ~/.local/bin"
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case exit != nil && exit.ExitCode() == 127, err == nil && len(out) == 0 && Written(command):
		r.Fail(problem.New(hint, "the hook does not find the binary on its PATH"))
	case exit != nil:
		r.Fail(problem.New(hint, "the registered command failed (%w): %s", err, excerpt(exit.Stderr)))
	case err != nil:
		r.Fail(problem.New("it needs a POSIX shell", "cannot run the registered command: %w", err))
	case !gjson.ValidBytes(out) || message == "":
		answer := cmp.Or(excerpt(out), "it prints nothing")
		r.Fail(problem.New(hint, "the registered command does not answer as heed does: %s", answer))
	default:
		took := time.Since(began).Round(time.Millisecond)
		r.Pass("the registered command answers in " + took.String() + ": " + message)
	}
}

func excerpt(output []byte) string { return plain.Clip(plain.Line(string(output)), 200) }
