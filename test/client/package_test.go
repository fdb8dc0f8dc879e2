//go:build unix

package client

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"heed/test/rig"
)

func inCheckout(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join(rig.Checkout, name))
	must(t, err)
	return path
}

// briefsAndLogsOnce plays a session in a project whose memory has pushRule.
func (m *machine) briefsAndLogsOnce(args ...string) *session {
	m.T.Helper()
	m.Write("src/app.js", "export const answer = 43\n")
	script := ask("Commit it.",
		use(bash(`git commit -m "Cache prices for an hour" src`).approved()),
		use(bash(`heed decide "Poll instead of using a queue"`).approved()),
		say("Decision: Skip the admin page"),
	)
	script.args = args
	s := m.play(script)
	hasOnce(m.T, "what was injected", s.requests(mainThread, 3)[2].memory(), pushRule)
	hasOnce(m.T, "the receipt", s.notices(), "token")
	hasOnce(m.T, "the log", m.Read(decisionLog),
		"Cache prices for an hour", "Poll instead of using a queue", "Skip the admin page")
	return s
}

// plugin runs one of the client's plugin commands.
func (m *machine) plugin(args ...string) string {
	m.T.Helper()
	server := httptest.NewServer(newAPI(script{}))
	defer server.Close()
	return m.Run("env", append([]string{"ANTHROPIC_BASE_URL=" + server.URL, m.client, "plugin"}, args...)...)
}

func TestPluginAndMarketplaceAreValid(t *testing.T) {
	m := newBareMachine(t)
	for _, dir := range []string{"plugin", "."} {
		has(t, "the verdict on "+dir, m.plugin("validate", inCheckout(t, dir)), "Validation passed")
	}
}

func TestPluginAlone(t *testing.T) {
	m := newMachine(t)
	m.Write("memory/corrections.md", "- "+pushRule+"\n")

	s := m.briefsAndLogsOnce("--plugin-dir", inCheckout(t, "plugin"))
	if !slices.Contains(s.skills, "heed:heed-review") {
		t.Errorf("the review skill is not among %q", s.skills)
	}
}

func TestPluginFromTheMarketplace(t *testing.T) {
	m := newMachine(t)
	m.Write("memory/corrections.md", "- "+pushRule+"\n")
	market := t.TempDir()
	m.Run("cp", "-R", inCheckout(t, ".claude-plugin"), inCheckout(t, "plugin"), market)
	m.plugin("marketplace", "add", market)
	m.plugin("install", "heed@heed")

	m.briefsAndLogsOnce()
}

func TestPluginLeavesAProjectWithoutMemoryAlone(t *testing.T) {
	m := newMachine(t)
	script := ask("Commit it.", use(bash(`git commit --allow-empty -m "Cache prices for an hour"`).approved()))
	script.args = []string{"--plugin-dir", inCheckout(t, "plugin")}
	s := m.play(script)

	printed := slices.ContainsFunc(s.hooks, func(h hookRun) bool { return h.Stdout != "" })
	if s.ran("SessionStart:startup") != 1 || printed {
		t.Errorf("want hooks that run and print nothing, got %+v", s.hooks)
	}
	if status := m.Run("git", "status", "--porcelain", "--ignored"); status != "" {
		t.Errorf("files were made:\n%s", status)
	}
}

func TestPluginAndSettingsTogetherActOnce(t *testing.T) {
	for _, args := range [][]string{{"init"}, {"init", "--user"}} {
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			m := newMachine(t)
			m.Write("memory/corrections.md", "- "+pushRule+"\n")
			m.Heed(args...)

			if n := m.briefsAndLogsOnce("--plugin-dir", inCheckout(t, "plugin")).ran("SessionStart:startup"); n != 2 {
				t.Errorf("%d hooks were started at startup, want the plugin's and the settings'", n)
			}
		})
	}
}

// A teammate has the committed settings alone, which the client skips in a subdirectory.
func TestPluginCoversForSettingsThatAreNotLoaded(t *testing.T) {
	m := newMachine(t)
	m.Write("memory/corrections.md", "- "+pushRule+"\n")
	m.register("{}")

	script := ask("Hello.")
	script.dir, script.args = "src", []string{"--plugin-dir", inCheckout(t, "plugin")}
	hasOnce(t, "the briefing", m.play(script).briefing(), pushRule)
}

func TestInstallFromAnArchive(t *testing.T) {
	m := newBareMachine(t)
	archives, err := filepath.Glob(inCheckout(t, "dist/heed_*_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	must(t, err)
	if len(archives) == 0 {
		rig.Lacking(t, `there is no archive: run "make dist"`)
	}
	has(t, "the archive", m.Run("tar", "-tzf", archives[0]), "LICENSE", "NOTICES.md", "README.md",
		"completions/heed.bash", "completions/heed.zsh", "completions/heed.fish", "completions/heed.ps1")
	bin := filepath.Join(m.Home, ".local/bin")
	must(t, os.MkdirAll(bin, 0o700))
	m.Run("tar", "-xzf", archives[0], "-C", bin, "heed")
	m.Binary = filepath.Join(bin, "heed")

	has(t, "the version", m.Heed("--version"), strings.Split(filepath.Base(archives[0]), "_")[1])
	m.Heed("init")
	m.Heed("correct", pushRule)
	m.briefsAndLogsOnce()
}

func TestInstallFromAClone(t *testing.T) {
	m := newBareMachine(t)
	if _, err := os.Stat(inCheckout(t, ".git")); err != nil {
		rig.Lacking(t, "the source is not a git checkout")
	}
	clone := filepath.Join(filepath.Dir(m.Home), "clone")
	m.Run("git", "-c", "safe.directory=*", "clone", "-q", "file://"+inCheckout(t, "."), clone)
	// Go's caches are shared because there is no network here to fill new ones.
	output, err := exec.Command("go", "env", "GOROOT", "GOMODCACHE", "GOCACHE").Output()
	must(t, err)
	goEnv := strings.Split(string(output), "\n")
	m.Run("env", "PATH="+goEnv[0]+"/bin:/usr/bin:/bin", "GOMODCACHE="+goEnv[1], "GOCACHE="+goEnv[2], "GOPROXY=off",
		"make", "-C", clone, "install")
	version := strings.TrimSpace(m.Run("git", "-C", clone, "describe", "--tags", "--always"))
	must(t, os.RemoveAll(clone))
	m.Binary = filepath.Join(m.Home, "go/bin/heed")

	has(t, "the version", m.Heed("--version"), strings.TrimPrefix(version, "v"))
	m.Heed("init")
	m.Heed("correct", pushRule)
	m.briefsAndLogsOnce()
}
