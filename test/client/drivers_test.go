//go:build unix

package client

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"heed/test/rig"
)

// A driver runs a client other than Claude Code.
type driver struct {
	// program is a pattern under node_modules.
	program string
	wire    wire
	// translate puts a call of Claude Code's into the client's words.
	translate func(call) nativeCall
	// prepare writes the client's own settings, and returns what to start it
	// with. A script with no prompt is for the terminal.
	prepare func(m *machine, url string, s script) (args, env []string)
}

func driverFor(name string) driver {
	return map[string]driver{
		"codex":    {"@openai/codex-*/vendor/*/bin/codex", responsesWire(), codexCall, prepareCodex},
		"copilot":  {"@github/copilot-*/copilot", chatWire(), copilotCall, prepareCopilot},
		"gemini":   {"@google/gemini-cli/bundle/gemini.js", geminiWire(), geminiCall, prepareGemini},
		"opencode": {"opencode-*-*/bin/opencode", chatWire(), openCodeCall, prepareOpenCode},
	}[name]
}

// command returns the words that start the client.
func (d driver) command(m *machine) []string {
	found, _ := filepath.Glob("node_modules/" + d.program)
	if len(found) == 0 {
		rig.Lacking(m.T, d.program+` is not installed: run "make client"`)
	}
	program, err := filepath.Abs(found[0])
	must(m.T, err)
	if strings.HasSuffix(program, ".js") {
		return []string{rig.Program(m.T, "node"), program}
	}
	return []string{program}
}

// playIn is [machine.play] for any client. Each prompt after the first resumes the session.
func (m *machine) playIn(client string, script script) *session {
	m.T.Helper()
	if client == "claude" {
		script.args = append(script.args, m.shop()...)
		return m.play(script)
	}
	d := driverFor(client)
	s := &session{t: m.T, api: newAPI(script)}
	server := httptest.NewServer(d.wire.serve(s.api, d.translate))
	defer server.Close()
	for i, prompt := range script.prompts {
		one := script
		one.prompts, one.resume = []string{prompt}, i > 0
		args, env := d.prepare(m, server.URL, one)
		s.printed += m.runClient(script.dir, append(d.command(m), args...), append(env, script.env...))
	}
	return s
}

// runClient returns all that a client printed. What it leaves running ends with it.
func (m *machine) runClient(dir string, words, env []string) string {
	m.T.Helper()
	ctx, cancel := context.WithTimeout(m.T.Context(), rig.Patience)
	defer cancel()
	log, err := os.CreateTemp(m.Home, "printed-")
	must(m.T, err)
	defer log.Close()
	client := exec.CommandContext(ctx, words[0], words[1:]...)
	client.Dir, client.Stdout, client.Stderr = m.Path(dir), log, log
	client.Env = slices.Concat(m.Env, []string{"PWD=" + client.Dir}, env)
	client.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	must(m.T, client.Start())
	err = client.Wait()
	_ = syscall.Kill(-client.Process.Pid, syscall.SIGKILL)
	printed, _ := os.ReadFile(log.Name())
	if err != nil {
		m.T.Fatalf("the client: %v\n%s", err, printed)
	}
	return string(printed)
}

// seed writes a file of the home, unless the client or the test already has.
func (m *machine) seed(name, text string) {
	path := filepath.Join(m.Home, name)
	if _, err := os.Stat(path); err != nil {
		must(m.T, os.MkdirAll(filepath.Dir(path), 0o700))
		must(m.T, os.WriteFile(path, []byte(text), 0o600))
	}
}

func (s script) headless() bool { return len(s.prompts) > 0 }

// openTerminal starts a client's own interface.
func (m *machine) openTerminal(client string, script script) (rig.Terminal, *session) {
	s := &session{t: m.T, api: newAPI(script)}
	d := driverFor(client)
	server := httptest.NewServer(d.wire.serve(s.api, d.translate))
	m.T.Cleanup(server.Close)
	args, env := d.prepare(m, server.URL, script)
	return m.OpenTerminal(slices.Concat([]string{"env"}, env, d.command(m), args)...), s
}

func when(condition bool, words ...string) []string {
	if condition {
		return words
	}
	return nil
}

func prepareCodex(m *machine, url string, s script) (args, env []string) {
	// Commands run in a login shell, which sets PATH anew.
	m.seed(".profile", "PATH="+toJSON(filepath.Dir(m.Binary))+":$PATH\n")
	m.seed(".codex/config.toml", fmt.Sprintf(`model_provider = "mock"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { apps = false, plugins = false, daemon_auto_start = false, daemon_updates = false }
# The scratch home is under /tmp, and must be as closed to commands as a real one.
sandbox_workspace_write.exclude_slash_tmp = true
model_providers.mock = { name = "mock", env_key = "MOCK_KEY" }
mcp_servers.shop = { command = "/bin/sh", args = %s, default_tools_approval_mode = "approve" }
`, toJSON(m.shopArgs())))
	return slices.Concat(
		when(s.headless(), "exec", "--trust"), []string{"-c", "model_providers.mock.base_url=" + toJSON(url+"/v1")},
		when(!s.unapproved, "--dangerously-bypass-hook-trust"), s.args, when(s.resume, "resume", "--last"), s.prompts,
	), []string{"MOCK_KEY=" + madeUpKey}
}

func prepareCopilot(m *machine, url string, s script) (args, env []string) {
	shop := object{"type": "local", "command": "/bin/sh", "args": m.shopArgs(), "tools": []string{"*"}}
	m.seed(".copilot/mcp-config.json", toJSON(object{"mcpServers": object{"shop": shop}}))
	env = []string{
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=mock",
		"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=" + madeUpKey,
	}
	args = slices.Concat([]string{"--allow-all-tools"}, when(s.headless(), "-p"), s.prompts, s.args,
		when(s.resume, "--continue"))
	return args, append(env, when(!s.unapproved, "COPILOT_ALLOW_ALL=true")...)
}

func prepareGemini(m *machine, url string, s script) (args, env []string) {
	m.seed(".gemini/settings.json", toJSON(object{
		"general":    object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy":    object{"usageStatisticsEnabled": false},
		"security":   object{"auth": object{"selectedType": "gemini-api-key"}},
		"model":      object{"name": "gemini-2.5-pro"},
		"mcpServers": object{"shop": object{"command": "/bin/sh", "args": m.shopArgs()}},
	}))
	env = []string{"GEMINI_API_KEY=" + madeUpKey, "GOOGLE_GEMINI_BASE_URL=" + url}
	env = append(env, when(s.headless(), "GEMINI_CLI_NO_RELAUNCH=true")...) // which saves a second
	args = slices.Concat([]string{"--yolo"}, when(s.headless(), "-p"), s.prompts, s.args,
		when(s.resume, "--resume", "latest"))
	return args, append(env, when(!s.unapproved, "GEMINI_CLI_TRUST_WORKSPACE=true")...)
}

func prepareOpenCode(m *machine, url string, s script) (args, env []string) {
	model := object{"limit": object{"context": 200_000, "output": 8_000}}
	config := object{
		"model": "mock/mock", "enabled_providers": []string{"mock"}, "share": "disabled", "snapshot": false,
		"provider": object{"mock": object{
			"npm":     "@ai-sdk/openai-compatible",
			"options": object{"baseURL": url + "/v1", "apiKey": madeUpKey},
			"models":  object{"mock": model, "gpt-5": model},
		}},
		"mcp": object{"shop": object{"type": "local", "command": append([]string{"/bin/sh"}, m.shopArgs()...)}},
	}
	env = []string{"OPENCODE_CONFIG_CONTENT=" + toJSON(config), "npm_config_offline=true"}
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"} {
		env = append(env, "OPENCODE_DISABLE_"+feature+"=1")
	}
	return slices.Concat(when(s.headless(), "run"), s.args, when(s.resume, "--continue"), s.prompts), env
}
