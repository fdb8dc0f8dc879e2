package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/install"
	"heed/pkg/guard"
	"heed/pkg/memory"
)

// Setup returns what init writes. The untracked copy is for sessions that are
// launched in a subdirectory, and for unattended ones in an untrusted folder.
func (Client) Setup(p install.Place) install.Setup {
	hooks := Hooks(p.Program)
	setup := install.Setup{
		Files:   []install.File{{Path: p.Pick(ProjectFile, userFile(p.Home)), Registration: hooks}},
		Skills:  p.Pick(".claude/skills", filepath.Join(userDir(p.Home), "skills")),
		UserDir: userDir(p.Home),
	}
	if !p.User {
		setup.Files = append(setup.Files, install.File{Path: LocalFile, Registration: hooks, Untracked: true})
	}
	return setup
}

// Hooks returns the registration of the binary called program. It is the same
// in every file, so that the client runs it once.
func Hooks(program string) install.Hooks {
	hooks := install.Hooks{Program: program, Allow: allowRules}
	// Copilot CLI runs these hooks too, and PreCompact is its only sign of compaction.
	for _, name := range append(Events(), "PreCompact") {
		g := install.On(name, Command(program), install.Timeout)
		switch name {
		case SessionStart:
			g.Hooks[0].Command = StartCommand(program)
		case PreToolUse, PostToolUseFailure:
			g.Matcher = allBut(guard.UnwatchedTools())
		case PostToolUse:
			g.Matcher = allBut(slices.Concat(guard.UnwatchedTools(), guard.ReadOnlyTools()))
		case SessionEnd:
			g.Hooks[0].Timeout = install.EndTimeout
		}
		hooks.Groups = append(hooks.Groups, g)
	}
	return hooks
}

// EndsUnseen reports whether [Hooks] leaves out the successful end of a tool's calls.
func EndsUnseen(tool string) bool { return slices.Contains(guard.ReadOnlyTools(), tool) }

// allBut returns a matcher, in JavaScript's syntax, that names what to leave
// out, so that a tool which does not exist yet needs no new registration.
// Copilot CLI wants it to match the whole name.
func allBut(tools []string) string { return "^(?!(" + strings.Join(tools, "|") + ")$).*" }

// allowRules lists what an agent may run unasked; word is the binary's name.
func allowRules(word string) (rules []string) {
	for _, command := range []string{"decide", "correct", "learn", "search", "show", "guards", "adopt", "send"} {
		rules = append(rules, "Bash("+word+" "+command+" *)")
	}
	return rules
}

// supplanted reports whether the client also gives an event to another
// registration, to which this one yields. The plugin yields to any in settings.
// An earlier version's command yields to this version's, as when a teammate has
// updated settings.json and this clone's settings.local.json is as it was.
func supplanted(event string) bool {
	plugin, launch := os.Getenv("CLAUDE_PLUGIN_ROOT") != "", os.Getenv(launchVariable)
	if !plugin && (install.Launched() || launch == "") {
		return false
	}
	home, _ := os.UserHomeDir()
	launch, _ = filepath.Abs(launch)
	var files []install.Settings
	for _, path := range loaded(home, launch, git.Find(launch)) {
		text, _ := disk.Read(path, memory.MaxFileSize)
		files = append(files, install.Settings{Found: install.Find([]byte(text))})
	}
	commands := install.Commands(event, files...)
	current := func(command string) bool { return install.Written(command) && !install.Earlier(command) }
	return plugin && len(commands) > 0 ||
		slices.ContainsFunc(commands, install.Earlier) && slices.ContainsFunc(commands, current)
}
