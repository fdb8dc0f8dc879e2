//go:build unix

package client

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/test/rig"
)

// runAgent runs a program that starts Claude Code, with a model that tries a
// blocked command. It returns what the model was last sent, and what was printed.
func (m *machine) runAgent(words ...string) (sent, printed string) {
	m.T.Helper()
	s := &session{t: m.T, api: newAPI(ask("", sh("touch stamp"), say("All done.")))}
	server := httptest.NewServer(s.api)
	defer server.Close()
	s.printed = m.runClient("", append(words, "Stamp it."), []string{"ANTHROPIC_BASE_URL=" + server.URL})
	return s.last().text, s.printed
}

func newGuardedMachine(t *testing.T) *machine {
	m := newTrial(t, "claude").machine
	m.Heed("correct", stampRule, "--block", "Bash(touch *)")
	return m
}

// pythonExample returns the command that runs the example, after replacing texts in it.
func (m *machine) pythonExample(oldAndNew ...string) []string {
	python := inCheckout(m.T, "test/client/.venv/bin/python")
	if _, err := os.Stat(python); err != nil {
		rig.Lacking(m.T, `the Agent SDK for Python is not installed: run "make client"`)
	}
	m.copyExample("agent.py", oldAndNew)
	return []string{python, filepath.Join(m.Home, "agent.py")}
}

// typeScriptExample is [machine.pythonExample] for TypeScript.
func (m *machine) typeScriptExample(oldAndNew ...string) []string {
	node, modules := rig.Program(m.T, "node"), inCheckout(m.T, "test/client/node_modules")
	must(m.T, os.Symlink(modules, filepath.Join(m.Home, "node_modules")))
	m.copyExample("agent.mts", oldAndNew)
	m.Run(node, filepath.Join(modules, ".bin/tsc"), "--noCheck", filepath.Join(m.Home, "agent.mts"))
	return []string{node, filepath.Join(m.Home, "agent.mjs")}
}

func (m *machine) copyExample(name string, oldAndNew []string) {
	text, err := os.ReadFile(inCheckout(m.T, "examples/agent-sdk/"+name))
	must(m.T, err)
	m.seed(name, strings.NewReplacer(oldAndNew...).Replace(string(text)))
}

func TestAgentSDK(t *testing.T) {
	const sources = `["project", "local"]`
	unset := []string{"setting_sources=" + sources + ",", "", "settingSources: " + sources + ",", ""}
	for language, example := range map[string]func(*machine, ...string) []string{
		"Python": (*machine).pythonExample, "TypeScript": (*machine).typeScriptExample,
	} {
		for name, c := range map[string]struct {
			changes []string
			hooked  bool
		}{
			"the example":        {nil, true},
			"default sources":    {unset, true},
			"no setting sources": {[]string{sources, "[]"}, false},
		} {
			t.Run(language+"/"+name, func(t *testing.T) {
				m := newGuardedMachine(t)
				sent, printed := m.runAgent(example(m, c.changes...)...)

				has(t, "what the program printed", printed, "All done.")
				m.expectHooked(sent, c.hooked)
			})
		}
	}
}

func (m *machine) expectHooked(sent string, want bool) {
	m.T.Helper()
	if briefed, stopped := strings.Contains(sent, pushRule), !m.Exists("stamp"); briefed != want || stopped != want {
		m.T.Errorf("briefed: %v, stopped: %v, want both %v", briefed, stopped, want)
	}
}

func TestFlagsThatDropHooks(t *testing.T) {
	for flags, hooked := range map[string]bool{
		"--bare": false, "--bare --settings .claude/settings.json": false,
		"--setting-sources user": false, "--setting-sources project": true,
		"--setting-sources user --settings .claude/settings.json": true,
	} {
		t.Run(flags, func(t *testing.T) {
			m := newGuardedMachine(t)
			words := append([]string{m.client, "--allowedTools=Bash"}, strings.Fields(flags)...)
			sent, _ := m.runAgent(append(words, "--print")...)
			m.expectHooked(sent, hooked)
		})
	}
}
