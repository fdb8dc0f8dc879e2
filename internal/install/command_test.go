//go:build unix

package install_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/client/claude"
	"heed/internal/shell"
)

const startup = `{"hook_event_name":"SessionStart","source":"startup"}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A machine is a scratch folder that holds "my home" and "my project".
type machine struct {
	t           *testing.T
	shell, root string
}

// eachShell runs a test under every shell here that a client might use.
func eachShell(t *testing.T, test func(*testing.T, machine)) {
	for _, shell := range []string{"/bin/sh", "/bin/dash", "/bin/bash", "/bin/zsh"} {
		if _, err := os.Stat(shell); err == nil {
			t.Run(filepath.Base(shell), func(t *testing.T) { test(t, machine{t, shell, t.TempDir()}) })
		}
	}
}

// put writes a program that prints its own place, followed by more.
func (m machine) put(path, more string) {
	full := filepath.Join(m.root, path)
	must(m.t, os.MkdirAll(filepath.Dir(full), 0o755))
	must(m.t, os.WriteFile(full, []byte("#!/bin/sh\nprintf %s "+shell.Quote(path)+"\n"+more), 0o755))
}

// run runs the command in the project. In env, "@" stands for the root.
func (m machine) run(name, event string, env ...string) (output string, pid int) {
	m.t.Helper()
	shell := exec.Command(m.shell, "-c", claude.StartCommand(name))
	shell.Dir, shell.Stdin = filepath.Join(m.root, "my project"), strings.NewReader(event)
	must(m.t, os.MkdirAll(shell.Dir, 0o755))
	usual := []string{"HOME=@/my home", "CLAUDE_PROJECT_DIR=@/my project", "PATH=/usr/bin:/bin"}
	for _, variable := range append(usual, env...) {
		shell.Env = append(shell.Env, strings.ReplaceAll(variable, "@", m.root))
	}
	text, err := shell.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%v: %s", err, text)
	}
	return string(text), shell.Process.Pid
}

func TestCommandFindsTheBinary(t *testing.T) {
	for name, c := range map[string]struct{ want, decoy, env string }{
		"PATH first":          {"my tools/heed", "my home/go/bin/heed", "PATH=/absent:@/my tools"},
		"go/bin":              {"my home/go/bin/heed", "my home/.local/bin/heed", "PATH="},
		".local/bin":          {"my home/.local/bin/heed", "my home/go/bin/heed/a folder", "GOBIN="},
		"GOBIN":               {"go bin/heed", "my home/go/bin/heed", "GOBIN=@/go bin"},
		"not a dot":           {"my home/bin/heed", "my project/heed", "PATH=."},
		"not an empty entry":  {"my home/bin/heed", "my project/heed", "PATH=:/absent"},
		"not a relative one":  {"my home/bin/heed", "my project/bin/heed", "PATH=bin"},
		"not the project":     {"my home/bin/heed", "my project/heed", "PATH=@/my project"},
		"not inside it":       {"my home/bin/heed", "my project/.venv/bin/heed", "PATH=@/my project/.venv/bin"},
		"not through GOBIN":   {"my home/bin/heed", "my project/bin/heed", "GOBIN=@/my project/bin"},
		"beside the project":  {"my project2/heed", "my home/bin/heed", "PATH=@/my project2"},
		"the home as project": {"my home/go/bin/heed", "my project/heed", "CLAUDE_PROJECT_DIR=@/my home"},
	} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, func(t *testing.T, m machine) {
				m.put(c.want, "")
				m.put(c.decoy, "")
				if got, _ := m.run("heed", startup, c.env); got != c.want {
					t.Errorf("ran %q, want %q", got, c.want)
				}
			})
		})
	}
}

func TestCommandPassesOverTheWholeRepository(t *testing.T) {
	eachShell(t, func(t *testing.T, m machine) {
		m.put("my home/bin/heed", "")
		m.put(".git/config", "")
		m.put("node_modules/.bin/heed", "")
		// The project is a subdirectory of a repository, and the home is elsewhere.
		elsewhere := machine{t, m.shell, t.TempDir()}
		elsewhere.put("bin/heed", "")
		if got, _ := m.run("heed", startup, "PATH=@/node_modules/.bin", "HOME="+elsewhere.root); got != "bin/heed" {
			t.Errorf("ran %q", got)
		}
	})
}

func TestHomeUnderGitIsNoProject(t *testing.T) {
	eachShell(t, func(t *testing.T, m machine) {
		m.put(".git/config", "")
		m.put("bin/heed", "")
		m.put("my project/heed", "")
		if got, _ := m.run("heed", startup, "HOME=@", "PATH=@/my project"); got != "bin/heed" {
			t.Errorf("ran %q", got)
		}
	})
}

func TestCommandBecomesTheBinary(t *testing.T) {
	eachShell(t, func(t *testing.T, m machine) {
		m.put("my home/go/bin/hook", `read -r event; printf '|%s' "$$" "$#" "$PATH" "$event"`)
		got, pid := m.run("hook", startup+"\n", "PATH=.:/bin:")
		if want := fmt.Sprintf("my home/go/bin/hook|%d|0|.:/bin:|%s", pid, startup); got != want {
			t.Errorf("got %q, want the same process, no arguments, PATH and stdin: %q", got, want)
		}
	})
}

func TestCommandTreatsTheNameAsText(t *testing.T) {
	eachShell(t, func(t *testing.T, m machine) {
		for _, name := range []string{
			"my heed", "it's", `"; echo ran; "`, "'; echo ran; '", "$(echo ran)", "`echo ran`",
			"*", "a:b", "a\nb", "-n",
		} {
			m.put("my home/bin/"+name, "")
			if got, _ := m.run(name, startup); got != "my home/bin/"+name {
				t.Errorf("name %q: got %q", name, got)
			}
		}
	})
}

func TestCommandWithoutTheBinarySpeaksOnlyAtStartup(t *testing.T) {
	eachShell(t, func(t *testing.T, m machine) {
		m.put("my project/grep", "")
		got, _ := m.run("absent-heed", startup, "PATH=.")
		var reply struct{ SystemMessage string }
		if json.Unmarshal([]byte(got), &reply) != nil || !strings.Contains(reply.SystemMessage, "not installed") {
			t.Errorf("at startup: got %q", got)
		}
		for _, event := range []string{
			"",
			`{"hook_event_name":"SessionStart","source":"compact"}`,
			`{"hook_event_name":"UserPromptSubmit","prompt":"\"source\":\"startup\""}`,
			`{"hook_event_name":"PostToolUse","tool_response":"` + strings.Repeat("x", 2<<20) + `"}`,
		} {
			if got, _ := m.run("absent-heed", event); got != "" {
				t.Errorf("%.80s: got %q, want silence", event, got)
			}
		}
	})
}
