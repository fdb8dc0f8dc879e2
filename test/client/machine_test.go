//go:build unix

package client

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"heed/test/rig"
)

const madeUpKey = "made-up-key-for-the-scripted-api"

// A machine is a scratch home and a trusted git project, both with a space in
// their path.
type machine struct {
	rig.Project
	client string
}

// newMachine returns a machine with heed on its PATH.
func newMachine(t *testing.T) *machine {
	m := newBareMachine(t)
	m.install("my tools")
	m.Env = append(m.Env, "PATH="+filepath.Dir(m.Binary)+":/usr/bin:/bin")
	return m
}

// newBareMachine returns a machine with cron's PATH and no heed on it.
func newBareMachine(t *testing.T) *machine {
	t.Helper()
	client := findClient()
	if client == "" {
		rig.Lacking(t, `the Claude Code client is not installed: run "make client"`)
	}
	t.Parallel()
	rig.WatchSource()
	// The client puts sockets under TMPDIR, and t.TempDir is too long for them.
	root, err := os.MkdirTemp("", "heed-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(root)) })
	root, err = filepath.EvalSymlinks(root)
	must(t, err)

	m := &machine{Project: rig.Project{T: t, Binary: os.Getenv(binaryVariable)}, client: client}
	m.Home, m.Dir = filepath.Join(root, "my home"), filepath.Join(root, "my project")
	tmp := filepath.Join(root, "tmp")
	for _, dir := range []string{m.Home, m.Dir, tmp} {
		must(t, os.Mkdir(dir, 0o700))
	}
	m.Env = []string{
		"HOME=" + m.Home, "PATH=/usr/bin:/bin", "SHELL=/bin/bash", "LANG=C.UTF-8",
		"TMPDIR=" + tmp, "CLAUDE_CODE_TMPDIR=" + tmp, "XDG_RUNTIME_DIR=" + tmp, "GIT_CONFIG_NOSYSTEM=1",
		"ANTHROPIC_API_KEY=" + madeUpKey, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1",
	}
	m.trust(m.Dir)
	m.InitGit()
	m.Write("src/app.js", "export const answer = 42\n")
	m.Commit("Start the project")
	return m
}

// trust records what the client's first-run dialogs would, with dir trusted.
func (m *machine) trust(dir string) {
	state, err := json.Marshal(object{
		"hasCompletedOnboarding": true,
		"customApiKeyResponses":  object{"approved": []string{madeUpKey[len(madeUpKey)-20:]}},
		"projects":               object{dir: object{"hasTrustDialogAccepted": true}},
	})
	must(m.T, err)
	must(m.T, os.WriteFile(filepath.Join(m.Home, ".claude.json"), state, 0o600))
}

// install copies heed into a folder of the home.
func (m *machine) install(folder string) {
	dir := filepath.Join(m.Home, folder)
	must(m.T, os.MkdirAll(dir, 0o700))
	// A file written by this process could still be open in a parallel test's
	// fork when it is run, so cp writes it.
	m.Run("cp", m.Binary, dir)
	m.Binary = filepath.Join(dir, "heed")
}

// shopArgs returns the arguments with which /bin/sh is an MCP server that notes
// each call in the project's file shop.log.
func (m *machine) shopArgs() []string {
	server, err := filepath.Abs("testdata/shop.sh")
	must(m.T, err)
	return []string{server, m.Path("shop.log")}
}

// shop returns Claude Code's arguments for that server.
func (m *machine) shop() []string {
	shop := object{"command": "/bin/sh", "args": m.shopArgs()}
	return []string{"--mcp-config=" + toJSON(object{"mcpServers": object{"shop": shop}})}
}
