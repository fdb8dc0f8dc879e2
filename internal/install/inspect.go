package install

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/claude"
	"heed/internal/git"
)

// Settings is what one settings file says about heed.
type Settings struct {
	// Commands holds the hooks that run heed, by event, hand-written or not.
	Commands map[string][]string
	// Allowed is set when an agent may run all its commands without a prompt.
	Allowed bool
	// HooksDisabled is set by disableAllHooks.
	HooksDisabled bool
	// Plugin is set when heed's plugin is enabled.
	Plugin bool
}

// Inspect reads a settings file. It refuses the same files as [Register].
func Inspect(settings []byte) (Settings, error) {
	d, err := parse(settings)
	if err != nil {
		return Settings{}, err
	}
	root := d.root()
	s := Settings{Commands: commands(settings), HooksDisabled: root.member("disableAllHooks").text() == "true"}
	for _, plugin := range root.member("enabledPlugins").children() {
		s.Plugin = s.Plugin || strings.HasPrefix(plugin.key, "heed@") && plugin.text() == "true"
	}
	var rules []string
	for _, rule := range root.member("permissions").member("allow").children() {
		rules = append(rules, strings.Replace(rule.text(), ":*)", " *)", 1))
	}
	names := programs(root)
	if len(names) == 0 {
		names = []string{"heed", "hook"}
	}
	s.Allowed = slices.ContainsFunc(names, func(word string) bool { return allows(rules, word) })
	return s, nil
}

func allows(rules []string, word string) bool {
	present := func(rule string) bool { return slices.Contains(rules, rule) }
	missing := func(rule string) bool { return !present(rule) }
	return present("Bash") || present("Bash(*)") || present("Bash("+word+" *)") ||
		!slices.ContainsFunc(allowRules(word), missing)
}

// Registered reports whether settings run heed on every event that it uses.
// It is quick enough for the hook. Part of a registration does not count: a
// plugin that stepped aside for it would leave the other events unheard.
func Registered(settings []byte) bool {
	found := commands(settings)
	return !slices.ContainsFunc(claude.Events(), func(event string) bool { return found[event] == nil })
}

func commands(settings []byte) map[string][]string {
	text := string(bytes.TrimPrefix(settings, []byte(bom)))
	if !gjson.Valid(text) {
		return nil
	}
	found := map[string][]string{}
	for event, groups := range gjson.Get(text, "hooks").ForEach {
		for _, group := range groups.ForEach {
			for _, hook := range group.Get("hooks").ForEach {
				if command := hook.Get("command").Str; runsHook(command + " " + hook.Get("args.0").Str) {
					found[event.Str] = append(found[event.Str], command)
				}
			}
		}
	}
	return found
}

// Trusted reports whether the client, launched in dir, obeys the allow rules in
// the project's settings.json. Its state, ~/.claude.json, must name the root of
// the clone's main checkout or, outside git, dir itself: a trusted folder above
// is not enough. The rules in an untracked settings.local.json need no trust.
func Trusted(claudeJSON []byte, dir string) bool {
	if checkout := git.Find(dir); checkout.Exists() {
		dir = checkout.Main()
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	for project, state := range gjson.GetBytes(claudeJSON, "projects").ForEach {
		if filepath.Clean(project.Str) == filepath.Clean(dir) && state.Get("hasTrustDialogAccepted").Type == gjson.True {
			return true
		}
	}
	return false
}
