//go:build linux

package client

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/test/rig"
)

// sandboxed returns a script whose commands run in Claude Code's sandbox.
func (m *machine) sandboxed(s script) script {
	rig.Program(m.T, "bwrap")
	rig.Program(m.T, "socat")
	sandbox := object{"enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false}
	sandbox["enableWeakerNestedSandbox"] = true // CI may be a container
	s.args = append(s.args, "--settings="+toJSON(object{"sandbox": sandbox}))
	return s
}

// said returns all that the hooks printed.
func (s *session) said() string {
	var said strings.Builder
	for _, hook := range s.hooks {
		said.WriteString(hook.Stdout)
	}
	return said.String()
}

func (m *machine) hasInHome(name string) bool {
	_, err := os.Stat(filepath.Join(m.Home, name))
	return err == nil
}

func TestSandboxedCorrectionOutlastsAReset(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Commit("Add the memory")

	s := m.play(m.sandboxed(ask("Start afresh.",
		use(bash("echo 1 > ~/outside").approved()),
		use(bash("heed correct '"+stampRule+"' --block 'Bash(touch *)'").approved()),
		use(bash("git reset --hard").approved()),
		use(bash("touch stamp").approved()),
	)))

	if m.hasInHome("outside") {
		t.Fatal("the sandbox is off")
	}
	results := s.requests(mainThread, 5)[4].results
	has(t, "the command's output", results[1], "Saved correction")
	lacks(t, "the command's output", results[1], "cannot", "warning")
	has(t, "what the person was told", s.said(), stampRule, "back into memory/corrections.md")
	has(t, "the reset's output", results[2], "HEAD is now at")
	has(t, "the reason", results[3], stampRule)
	hasOnce(t, "the corrections", m.Read("memory/corrections.md"), stampRule)
	if m.Exists("stamp") {
		t.Error("the blocked command ran")
	}
}

func TestSandboxedWorktreeDecidesAndSends(t *testing.T) {
	m := newMachine(t)
	m.Heed("init", "--agent", "pricing", "--agent", "support")
	m.Commit("Add the memory")
	tree := filepath.Join(filepath.Dir(m.Dir), "my tree")
	m.Run("git", "worktree", "add", "-q", "-b", "work", tree)
	const both = "heed decide 'Poll instead' && heed send support 'Prices change' && echo both"
	s := ask("Work.", use(bash(both).approved()))
	s.dir, s.env = "../my tree", []string{"HEED_AGENT=pricing"}

	result := m.play(m.sandboxed(s)).requests(mainThread, 2)[1].results[0]

	has(t, "the output", result, "both")
	lacks(t, "the output", result, "cannot", "warning")
	has(t, "the main checkout's log", m.Read("memory/pricing/decision-log.md"), "Poll instead")
	has(t, "the other agent's briefing", m.Heed("context", "--agent", "support"), "Prices change")
}

// Codex's sandbox also closes the git folder.
func TestCommandThatCanWriteOnlyTheMemory(t *testing.T) {
	m := newMachine(t)
	m.Heed("init", "--client", "codex")
	m.Commit("Add the memory")

	s := m.playIn("codex", ask("Work.",
		sh("touch .git/inside; true"),
		sh("heed correct '"+stampRule+"' && heed decide 'Poll instead'"),
	))

	if m.Exists(".git/inside") {
		t.Fatal("the sandbox is off")
	}
	output := s.requests(mainThread, 3)[2].latest
	has(t, "the output", output, "Saved correction", "Logged decision")
	lacks(t, "the output", output, "cannot", "warning")
	has(t, "the session's changes", m.Heed("trace", "last"), stampRule, "Poll instead")
	hasOnce(t, "git's status", m.Run("git", "status", "--short", "--ignored", "memory"), "corrections.md")
	lacks(t, "git's status", m.Run("git", "status", "--short", "--ignored", "memory"), ".heed")
}
