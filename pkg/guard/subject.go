package guard

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/shell"
	"heed/pkg/event"
)

// A Subject is a tool call and its surroundings. It keeps what it has parsed,
// so use one for all the guards. Any of its functions may be nil.
type Subject struct {
	Call *event.Call
	// Root is the project's folder, Cwd the call's and Home the user's.
	Root, Cwd, Home string
	// Roots are the project's other checkouts.
	Roots []string
	// Program is heed's own name. Only a rule that names it matches its commands.
	Program string
	// InsideOnly keeps rules from matching commands that act outside the project.
	InsideOnly bool

	// Existing returns a file's current text, or nothing.
	Existing func(path string) string
	// Expand returns the files that a shell's wildcard stands for.
	Expand func(pattern string) []string
	// Target returns where a path leads through symbolic links.
	Target func(path string) string
	// Branch returns the branch of the checkout that holds a folder, or nothing.
	Branch func(dir string) string

	typed    []shell.Command
	parsed   bool
	script   []shell.Command
	commands []command
	own      []command
	listed   bool
	files    []fileUse
	inputs   []string
	matches  map[string]match
	// branch is that of branchDir, the last folder that was asked about.
	branchDir, branch string
}

// StopCall stands for the end of a turn, at which the agent said finalMessage.
func StopCall(finalMessage string) *event.Call { return &event.Call{Tool: Stop, Text: finalMessage} }

// ShellCall returns the call that would run a command.
func ShellCall(command string) event.Call {
	input, _ := json.Marshal(map[string]string{"command": command})
	return event.Call{Kind: event.Shell, Tool: "Bash", Command: command, Input: event.JSON(input)}
}

// Script returns the commands of a shell call.
func (s *Subject) Script() []shell.Command {
	if s.typed == nil && s.Call.Kind == event.Shell {
		s.typed = shell.Commands(s.Call.Command)
	}
	return s.typed
}

func (s *Subject) parse() {
	if s.parsed {
		return
	}
	s.parsed, s.script = true, s.Script()
	if s.Call.Tool == "PowerShell" { // there a backslash parts a path, and escapes nothing
		s.script = shell.Commands(strings.ReplaceAll(s.Call.Command, `\`, "/"))
	}
	s.commands, s.own = splitCommands(s.script, s.Program)
	for i := range s.commands {
		s.namePushedBranch(&s.commands[i])
	}
}

// Resolve replaces the variable that a script's path begins with, if it is a usual one.
func (s *Subject) Resolve(name string) string {
	first, rest, _ := strings.Cut(name, "/")
	variable, isVariable := strings.CutPrefix(first, "$")
	variable = strings.Trim(variable, "{}")
	switch {
	case !isVariable || variable == "":
	case variable == "HOME":
		return "~/" + rest
	case variable == "PWD", variable == "(pwd)":
		return cmp.Or(rest, ".")
	case s.Root != "" && (variable == s.Call.RootVariable || variable == "(git rev-parse --show-toplevel)"):
		return filepath.ToSlash(s.Root) + "/" + rest
	}
	return name
}

// Abs returns the absolute form of a path that the call names.
func (s *Subject) Abs(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return filepath.Join(s.Home, name[1:])
	}
	if filepath.IsAbs(name) || strings.HasPrefix(name, "/") {
		return filepath.Clean(name)
	}
	return filepath.Join(cmp.Or(s.Cwd, s.Root), name)
}

// Rel returns an absolute path from the innermost checkout that holds it,
// with forward slashes, or nothing if it is outside the project.
func (s *Subject) Rel(abs string) string {
	best := below(s.Root, abs)
	for _, root := range s.Roots {
		if rel := below(root, abs); rel != "" && (best == "" || len(rel) < len(best)) {
			best = rel
		}
	}
	return best
}

func below(dir, abs string) string {
	rel, err := filepath.Rel(dir, abs)
	if dir == "" || err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}

// actsInside reports whether a command runs in the project, or on a file of it.
func (s *Subject) actsInside(c command) bool {
	inside := func(f fileUse) bool { return f.step == c.step && f.fromRoot != "" }
	return s.Rel(s.Abs(c.dir)) != "" || slices.ContainsFunc(s.fileUses(), inside)
}

// Folders returns the folders that the call acts in: those where its commands
// run, and those of its files.
func (s *Subject) Folders() []string {
	var folders []string
	add := func(dir string) {
		if !slices.Contains(folders, dir) {
			folders = append(folders, dir)
		}
	}
	s.parse()
	for _, c := range s.commands {
		if c.Args[0] != "cd" {
			add(s.Abs(c.dir))
		}
	}
	for _, f := range s.fileUses() {
		if f.Path != "" {
			add(filepath.Dir(f.Path))
		}
	}
	if len(folders) == 0 {
		add(s.Abs(""))
	}
	return folders
}
