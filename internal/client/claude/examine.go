package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/install"
	"heed/internal/plain"
	"heed/internal/problem"
)

// Examine checks the registration, and runs its command where that is safe.
func (Client) Examine(r *install.Report) {
	hooks := Hooks(r.Program)
	files := r.Read(hooks, loaded(r.Home, r.Launch, r.Checkout)...)
	for _, f := range files {
		if f.JSON.Get("disableAllHooks").Bool() {
			r.Fail(problem.At(f.Name, 0, "remove that setting", "disableAllHooks switches all hooks off"))
		}
	}
	holders, plugin := install.Holders(files), slices.ContainsFunc(files, enablesPlugin)
	r.Registered = r.Registered || plugin
	switch {
	case len(holders) > 0 && plugin:
		const text = "heed is registered twice, as a plugin and in %s, so it is started twice for each event"
		hint := "keep one: `claude plugin uninstall heed@heed` or `" + r.Program + " uninstall`"
		r.Fail(problem.New(hint, text, strings.Join(holders, " and ")))
	case plugin:
		r.Pass("registered as a plugin")
	case len(holders) > 0:
		r.Cover(Events(), files)
	default:
		if r.Read(hooks, r.Abs(ProjectFile)); r.Registered {
			const text = "Claude Code skips the root's %s when it is launched in this subdirectory"
			hint := r.RunInit() + ", which also writes " + LocalFile + ", or launch in " + r.Checkout.Root
			r.Fail(problem.New(hint, text, ProjectFile))
		}
		return
	}
	if slices.Equal(holders, []string{ProjectFile}) {
		const text = "a session launched in a subdirectory has no hook, since only %s registers it"
		r.Fail(problem.New(r.RunInit(), text, ProjectFile).AsMinor())
	}
	trusted := Trusted(r.Home, r.Launch)
	examineAllowRules(r, files, trusted)
	if plugin {
		Probe(r, Command("heed"))
	}
	probeHarmless(r, files, trusted)
}

func enablesPlugin(s install.Settings) bool {
	for name, enabled := range s.JSON.Get("enabledPlugins").ForEach {
		if strings.HasPrefix(name.Str, "heed@") && enabled.Bool() {
			return true
		}
	}
	return false
}

// own reports whether a file is one that no clone can have brought.
func own(r *install.Report, s install.Settings) bool {
	local := filepath.Base(s.Path) == filepath.Base(LocalFile)
	return s.Path == userFile(r.Home) || local && r.Checkout.Exists() && !r.Checkout.Tracks(s.Path)
}

// probeHarmless runs no command that an untrusted clone has brought.
func probeHarmless(r *install.Report, files []install.Settings, trusted bool) {
	harmless := []string{StartCommand(r.Program), StartCommand("heed"), r.Program}
	for _, command := range install.Commands(SessionStart, files...) {
		theirs := func(s install.Settings) bool {
			return slices.Contains(install.Commands(SessionStart, s), command) && own(r, s)
		}
		if trusted || slices.Contains(harmless, command) || slices.ContainsFunc(files, theirs) {
			Probe(r, command)
			continue
		}
		const text = "the registered command was not run, since it came with an untrusted folder: %s"
		r.Fail(problem.New("read it, then trust the folder in Claude Code", text, plain.Clip(command, 200)).AsMinor())
	}
}

func examineAllowRules(r *install.Report, files []install.Settings, trusted bool) {
	const trust = "start `claude` in the clone's root once and trust the folder"
	allowing := slices.DeleteFunc(slices.Clone(files), func(s install.Settings) bool { return !allows(s) })
	needsNoTrust := func(s install.Settings) bool { return own(r, s) || s.Name == LocalFile && !r.Checkout.Exists() }
	switch {
	case len(allowing) == 0:
		const text = "no allow rules cover heed's commands, so an agent must ask before it runs one, " +
			"and an unattended one cannot"
		r.Fail(problem.New(r.RunInit(), text).AsMinor())
	case trusted:
		r.Pass("the folder is trusted, and agents may run heed's commands")
	case slices.ContainsFunc(allowing, needsNoTrust):
		const text = "the folder is not trusted yet; unattended agents can save all the same, " +
			"through the allow rules in %s"
		r.Fail(problem.New(trust, text, allowing[len(allowing)-1].Name).AsMinor())
	default:
		const text = "the folder is not trusted, so print mode ignores the project's allow rules " +
			"and an unattended agent cannot save"
		r.Fail(problem.New(trust+", or "+r.RunInit(), text))
	}
}

// allows reports whether a file lets an agent run heed's commands without a prompt.
func allows(s install.Settings) bool {
	var rules []string
	for _, rule := range s.JSON.Get("permissions.allow").Array() {
		rules = append(rules, strings.Replace(rule.Str, ":*)", " *)", 1))
	}
	missing := func(rule string) bool { return !slices.Contains(rules, rule) }
	words := s.Programs()
	if len(words) == 0 {
		words = []string{"heed", "hook"}
	}
	return !missing("Bash") || !missing("Bash(*)") || slices.ContainsFunc(words, func(word string) bool {
		return !missing("Bash("+word+" *)") || !slices.ContainsFunc(allowRules(word), missing)
	})
}
