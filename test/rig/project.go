package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A Project is a scratch folder and a scratch home. Its programs inherit
// nothing from the test's environment.
type Project struct {
	T         *testing.T
	Dir, Home string
	// Binary is the heed that the person types.
	Binary string
	Env    []string
}

// Command returns a program that will run in the project.
func (p *Project) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = p.Dir, p.Env
	return command
}

// Run runs a program, which must succeed, and returns all that it printed.
func (p *Project) Run(program string, args ...string) string {
	p.T.Helper()
	output, err := p.Command(program, args...).CombinedOutput()
	if err != nil {
		p.T.Fatalf("%s %.200q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// Heed is [Project.Run] for the binary.
func (p *Project) Heed(args ...string) string { p.T.Helper(); return p.Run(p.Binary, args...) }

// InitGit makes the project a repository.
func (p *Project) InitGit() {
	p.T.Helper()
	const config = "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
	Must(p.T, os.WriteFile(filepath.Join(p.Home, ".gitconfig"), []byte(config), 0o600))
	p.Run("git", "init", "-q")
}

// Commit commits every file.
func (p *Project) Commit(subject string) {
	p.T.Helper()
	p.Run("git", "add", "-A")
	p.Run("git", "commit", "-qm", subject)
}

// Path returns where a file of the project is.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, name) }

// Write writes a file of the project.
func (p *Project) Write(name, text string) {
	p.T.Helper()
	Must(p.T, os.MkdirAll(filepath.Dir(p.Path(name)), 0o755))
	Must(p.T, os.WriteFile(p.Path(name), []byte(text), 0o644))
}

// Read returns the text of the project's files that match a pattern.
func (p *Project) Read(pattern string) string {
	p.T.Helper()
	paths, err := filepath.Glob(p.Path(pattern))
	Must(p.T, err)
	var text strings.Builder
	for _, path := range paths {
		data, err := os.ReadFile(path)
		Must(p.T, err)
		text.Write(data)
	}
	return text.String()
}

// Exists reports whether the project has a file.
func (p *Project) Exists(name string) bool {
	_, err := os.Stat(p.Path(name))
	return err == nil
}

// Patience only ends a program that hangs.
const Patience = 3 * time.Minute

// A Terminal is a program on a screen, in a tmux server of its own.
type Terminal struct {
	p      *Project
	socket string
}

// OpenTerminal starts a program on a screen, and ends it with the test.
func (p *Project) OpenTerminal(command ...string) Terminal {
	Program(p.T, "tmux")
	dir, err := os.MkdirTemp("", "tmux-") // T.TempDir is too long for a socket
	Must(p.T, err)
	term := Terminal{p, filepath.Join(dir, "socket")}
	term.tmux(append([]string{"new-session", "-d", "-x", "160", "-y", "50"}, command...)...)
	p.T.Cleanup(func() {
		// Without its whole process group, the program would go on writing to the home.
		term.tmux("run-shell", "-b", "kill -KILL -#{pane_pid}")
		for exec.Command("tmux", "-S", term.socket, "has-session").Run() == nil {
			time.Sleep(50 * time.Millisecond)
		}
		_ = os.RemoveAll(dir)
	})
	return term
}

func (term Terminal) tmux(args ...string) string {
	term.p.T.Helper()
	return term.p.Run("tmux", append([]string{"-u", "-f", "/dev/null", "-S", term.socket}, args...)...)
}

// Press presses keys, by tmux's names for them.
func (term Terminal) Press(keys ...string) { term.tmux(append([]string{"send-keys"}, keys...)...) }

// Colours returns the screen with its escape sequences.
func (term Terminal) Colours() string { return term.tmux("capture-pane", "-p", "-e") }

// Await waits until the screen shows one of the texts, and returns the screen.
func (term Terminal) Await(texts ...string) string {
	term.p.T.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(30 * time.Millisecond) {
		screen := term.tmux("capture-pane", "-p", "-J")
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(screen, text) }) {
			return screen
		}
		if time.Now().After(deadline) {
			term.p.T.Fatalf("the screen never showed %q:\n%s", texts, screen)
		}
	}
}

// Enter types a line.
func (term Terminal) Enter(text string) {
	term.p.T.Helper()
	term.Press("-l", text)
	term.Await(text)
	term.Press("Enter")
}
