package doctor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/client/claude"
	"heed/internal/disk"
	"heed/internal/hook"
	"heed/internal/install"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/memory"
)

// A settingsFile is one of the client's, with what it says about heed.
type settingsFile struct {
	install.Settings
	// name is the path as a person would type it.
	name string
	// own is set if no clone can have brought the file.
	own bool
}

func (e *examination) read(path string) settingsFile {
	f := settingsFile{name: path, own: path == install.UserFile(e.Home)}
	if rel, ok := disk.Within(e.Checkout.Root, path); ok {
		f.name = rel
	}
	file := memory.Outside(path)
	if !file.Exists() {
		return f
	}
	text, err := file.Text()
	if err == nil {
		f.Settings, err = install.Inspect([]byte(text))
	}
	if err != nil {
		e.report(problem.In(f.name, "mend the file; Claude Code ignores it until then", err))
	}
	f.own = f.own || filepath.Base(path) == filepath.Base(install.LocalFile) && e.Checkout.Exists() && !e.Checkout.Tracks(path)
	return f
}

func (e *examination) registration() {
	var loaded []settingsFile
	for _, path := range install.Loaded(e.Home, e.Launch, e.Checkout) {
		loaded = append(loaded, e.read(path))
	}
	e.switchedOff(loaded)
	commands := map[string][]string{}
	var holders []string
	for _, f := range loaded {
		for event, found := range f.Commands {
			commands[event] = slices.Compact(slices.Sorted(slices.Values(append(commands[event], found...))))
		}
		if len(f.Commands) > 0 {
			holders = append(holders, f.name)
		}
	}
	plugin := slices.ContainsFunc(loaded, func(f settingsFile) bool { return f.Plugin })
	where, init := strings.Join(holders, " and "), "run `"+e.Program+" init`"
	missing := slices.DeleteFunc(claude.Events(), func(event string) bool { return commands[event] != nil })
	twice := slices.IndexFunc(claude.Events(), func(event string) bool { return len(commands[event]) > 1 })
	switch {
	case len(holders) > 0 && plugin:
		e.report(problem.New("keep one: `claude plugin uninstall heed@heed` or `"+e.Program+" uninstall`", "heed is registered twice, as a plugin and in %s, so it is started twice for each event", where))
	case plugin:
		e.pass("registered as a plugin")
	case len(holders) == 0 && len(e.read(filepath.Join(e.Checkout.Root, install.ProjectFile)).Commands) > 0:
		e.report(problem.New(init+", which also writes "+install.LocalFile+", or launch in "+e.Checkout.Root,
			"Claude Code skips the root's %s when it is launched in this subdirectory", install.ProjectFile))
		return
	case len(holders) == 0:
		e.report(problem.New(init, "the hook is not registered"))
		return
	case twice >= 0:
		e.report(problem.New("remove the one that `"+e.Program+" init` did not write", "heed is registered twice for %s, with different commands, in %s", claude.Events()[twice], where))
	case len(missing) > 0:
		e.report(problem.New(init, "the hook is not registered for %s", strings.Join(missing, ", ")))
	default:
		e.pass("registered in " + where)
	}
	if slices.Equal(holders, []string{install.ProjectFile}) {
		e.report(problem.New(init, "a session launched in a subdirectory has no hook, since only %s registers it", install.ProjectFile).AsMinor())
	}
	state, _ := disk.Read(install.StateFile(e.Home), memory.MaxTotalSize)
	trusted := install.Trusted([]byte(state), e.Launch)
	e.allowRules(loaded, trusted)
	if plugin {
		commands[claude.SessionStart] = append(commands[claude.SessionStart], install.Command("heed"))
	}
	for _, command := range slices.Compact(commands[claude.SessionStart]) {
		own := func(f settingsFile) bool { return f.own && slices.Contains(f.Commands[claude.SessionStart], command) }
		if trusted || slices.ContainsFunc(loaded, own) || install.Harmless(command, e.Program) {
			e.probe(command)
		} else {
			e.report(problem.New("read it, then trust the folder in Claude Code", "the registered command was not run, since it came with an untrusted folder: %s", plain.Clip(command, 200)).AsMinor())
		}
	}
}

func (e *examination) switchedOff(loaded []settingsFile) {
	if hook.Disabled() {
		e.report(problem.New("unset it", "HEED_DISABLE switches the hook off"))
	}
	for _, f := range loaded {
		if f.HooksDisabled {
			e.report(problem.At(f.name, 0, "remove that setting", "disableAllHooks switches all hooks off"))
		}
	}
}

func (e *examination) allowRules(loaded []settingsFile, trusted bool) {
	const trust = "start `claude` in the clone's root once and trust the folder"
	allowing := slices.DeleteFunc(loaded, func(f settingsFile) bool { return !f.Allowed })
	switch {
	case len(allowing) == 0:
		e.report(problem.New("run `"+e.Program+" init`", "no allow rules cover heed's commands, so an agent must ask before it saves, and an unattended one cannot").AsMinor())
	case trusted:
		e.pass("the folder is trusted, and agents may run heed's commands")
	case slices.ContainsFunc(allowing, func(f settingsFile) bool { return f.own || f.name == install.LocalFile && !e.Checkout.Exists() }):
		e.report(problem.New(trust, "the folder is not trusted yet; unattended agents can save all the same, through the allow rules in %s", allowing[len(allowing)-1].name).AsMinor())
	default:
		e.report(problem.New(trust+", or run `"+e.Program+" init`", "the folder is not trusted, so print mode ignores the project's allow rules and an unattended agent cannot save"))
	}
}

// probe runs the registered command as the client would, with an event that
// heed takes as a dry run.
func (e *examination) probe(command string) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	run := exec.CommandContext(ctx, "sh", "-c", command)
	if _, err := os.Stat("/bin/sh"); err == nil { // the client's shell, which needs no PATH
		run.Path, run.Err = "/bin/sh", nil
	}
	run.Dir, run.Stdin, run.WaitDelay = e.Launch, strings.NewReader(claude.StartEvent(hook.ProbeSource, e.Launch)), time.Second
	run.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+e.Launch, "HEED_DISABLE=")
	if e.Dir != "" {
		run.Env = append(run.Env, "HEED_DIR="+e.NamedDir())
	}
	began := time.Now()
	out, err := run.Output()
	reply, valid := claude.ParseReply(string(out))
	hint := "put " + e.Program + " on the PATH that Claude Code starts with, or in ~/go/bin or ~/.local/bin"
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case exit != nil && exit.ExitCode() == 127, err == nil && len(out) == 0 && install.Written(command):
		e.report(problem.New(hint, "the hook does not find the binary on its PATH"))
	case exit != nil:
		e.report(problem.New(hint, "the registered command failed (%w): %s", err, plain.Clip(plain.Line(string(exit.Stderr)), 200)))
	case err != nil:
		e.report(problem.New("it needs a POSIX shell", "cannot run the registered command: %w", err))
	case !valid || reply.Message == "":
		e.report(problem.New(hint, "the registered command does not answer as heed does: %s", cmp.Or(plain.Clip(plain.Line(string(out)), 200), "it prints nothing")))
	default:
		e.pass("the registered command answers in " + time.Since(began).Round(time.Millisecond).String() + ": " + reply.Message)
	}
}
