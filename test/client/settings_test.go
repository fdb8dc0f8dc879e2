//go:build unix

package client

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/client/claude"
)

// These tests hold what Claude Code's adapter assumes against what the client does.

func (m *machine) register(before string) {
	settings, err := claude.Hooks("heed").Register([]byte(before))
	must(m.T, err)
	m.Write(".claude/settings.json", string(settings))
}

func TestMatchersSpareOnlyTheListedTools(t *testing.T) {
	m := newMachine(t)
	m.register("{}")
	script := ask("Look around.",
		use(call{tool: "TaskList", input: object{}}),
		use(read(m.Path("src/app.js"))),
		use(read(m.Path("absent.js"))),
		use(bash("true").approved()),
		use(bash("false").approved()),
		use(write(m.Path("new.js"), "1\n")),
		use(call{tool: "mcp__shop__Read", input: object{}, allowed: true}),
	)
	script.env = []string{"CLAUDE_CODE_ENABLE_TODO_TOOLS=1"}
	script.args = m.shop()
	s := m.play(script)

	lacks(t, "the result of TaskList", s.requests(mainThread, 8)[1].results[0], "No such tool")
	for name, want := range map[string]int{
		"PreToolUse:TaskList": 0, "PostToolUse:TaskList": 0,
		"PreToolUse:Read": 2, "PostToolUse:Read": 0, "PostToolUseFailure:Read": 1,
		"PreToolUse:Bash": 2, "PostToolUse:Bash": 1, "PostToolUseFailure:Bash": 1,
		"PreToolUse:Write": 1, "PostToolUse:Write": 1,
		"PreToolUse:mcp__shop__Read": 1, "PostToolUse:mcp__shop__Read": 1,
		"PostToolBatch": 7,
	} {
		if got := s.ran(name); got != want {
			t.Errorf("%s ran %d times, want %d", name, got, want)
		}
	}
}

// After an upgrade a teammate pulls the new settings.json, and has the old settings.local.json.
func TestEarlierCommandBesideThisOneActsOnce(t *testing.T) {
	m := newTrial(t, "claude").machine
	earlier := object{"type": "command", "command": `heed_bin=heed; p=; exec "$heed_bin"`}
	hooks := object{}
	for _, event := range claude.Events() {
		hooks[event] = []object{{"hooks": []object{earlier}}}
	}
	m.Write(claude.LocalFile, toJSON(object{"hooks": hooks}))

	if n := m.briefsAndLogsOnce().ran("SessionStart:startup"); n != 2 {
		t.Errorf("%d hooks were started at startup, want both", n)
	}
}

func TestTrustedAgreesWithTheClient(t *testing.T) {
	for name, c := range map[string]struct{ trusted, launch string }{
		"the project":                {".", "."},
		"above the project":          {"..", "."},
		"the root from a subfolder":  {".", "src"},
		"only a subfolder":           {"src", "src"},
		"the clone from a worktree":  {".", "../worktree"},
		"only a worktree":            {"../worktree", "../worktree"},
		"a folder outside git":       {"../plain", "../plain"},
		"above a folder outside git": {"../plain", "../plain/project"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.Run("git", "worktree", "add", "-q", "../worktree")
			m.Write(filepath.Join(c.launch, ".claude/settings.json"), `{"permissions": {"allow": ["Bash(touch *)"]}}`)
			m.trust(m.Path(c.trusted))
			script := ask("Leave a mark.", use(bash("touch mark")))
			script.dir = c.launch
			obeyed := len(m.play(script).asked) == 0

			if got := claude.Trusted(m.Home, m.Path(c.launch)); got != obeyed {
				t.Errorf("Trusted = %v, but the client obeyed the project's allow rules: %v", got, obeyed)
			}
		})
	}
}

func (m *machine) skipIfInstalledForEveryone() {
	for _, dir := range []string{"/usr/local/bin", "/opt/homebrew/bin", "/usr/bin"} {
		if _, err := os.Stat(dir + "/heed"); err == nil {
			m.T.Skip("heed is installed for everyone, in " + dir)
		}
	}
}

func TestMachineWithoutHeedIsToldOnce(t *testing.T) {
	m := newBareMachine(t)
	m.skipIfInstalledForEveryone()
	m.register(`{"hooks": {}}`)
	m.Write("memory/corrections.md", "- Use pnpm, not npm\n")
	s := m.play(script{
		prompts: []string{"Write the data.", "/compact", "Go on."},
		turns:   []turn{use(write(m.Path("data.txt"), strings.Repeat("a line of data\n", 40_000)))},
	})

	hasOnce(t, "the notices", s.notices(), "heed")
	has(t, "the notices", s.notices(), "not installed")
	lacks(t, "the conversation", s.requests(mainThread, 3)[1].text, "not installed", "pnpm")
	if s.ran("PostToolUse:Write") != 1 || s.ran("SessionStart:compact") != 1 {
		t.Errorf("the hooks did not all run: %+v", s.hooks)
	}
}
