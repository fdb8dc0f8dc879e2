//go:build unix

package client

import (
	"net/http/httptest"
	"os"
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

const firstHour = "docs/first-hour.md"

// installAsTheGuideSays runs one of the guide's two ways to install in dir,
// removes dir, and puts the binary's folder on PATH.
func (m *machine) installAsTheGuideSays(way rig.Block, dir, folder string, variables ...string) {
	m.T.Helper()
	there := rig.Project{T: m.T, Dir: dir, Env: slices.Concat(m.Env, variables)}
	there.Run("sh", "-ec", way.Text)
	must(m.T, os.RemoveAll(dir))
	m.Binary = filepath.Join(m.Home, folder, "heed")
	m.Env = append(m.Env, "PATH="+filepath.Dir(m.Binary)+":/usr/bin:/bin")
}

// followTheFirstHour follows the guide from its second step on.
func (m *machine) followTheFirstHour() {
	m.T.Helper()
	m.WriteShop()
	rig.Follow(m.T, rig.Blocks(m.T, firstHour)[2:], map[string]*rig.Project{"": &m.Project}, func() string {
		s := m.play(ask("Run npm install zod, as a test.", use(bash("npm install zod"))))
		has(m.T, "the receipt", s.notices(), "heed: 3 corrections, 0 decisions")
		return s.requests(mainThread, 2)[1].results[0]
	})
	if left := m.Run("git", "status", "--porcelain"); left != "" {
		m.T.Errorf("the guide leaves uncommitted:\n%s", left)
	}
}

func TestTheFirstHourFromAnArchive(t *testing.T) {
	m := newBareMachine(t)
	platform := runtime.GOOS + "_" + runtime.GOARCH
	archives, err := filepath.Glob(inCheckout(t, "dist/heed_*_"+platform+".tar.gz"))
	must(t, err)
	if len(archives) == 0 {
		rig.Lacking(t, `there is no archive: run "make dist"`)
	}
	has(t, "the archive", m.Run("tar", "-tzf", archives[0]), "LICENSE", "NOTICES.md", "README.md",
		"completions/heed.bash", "completions/heed.zsh", "completions/heed.fish", "completions/heed.ps1")
	downloads := t.TempDir()
	m.Run("cp", archives[0], downloads)
	way := rig.Blocks(t, firstHour)[0]
	way.Text = strings.ReplaceAll(way.Text, "linux_amd64", platform)
	m.installAsTheGuideSays(way, downloads, ".local/bin")

	has(t, "the version", m.Heed("--version"), strings.Split(filepath.Base(archives[0]), "_")[1])
	m.followTheFirstHour()
}

func TestTheFirstHourFromAClone(t *testing.T) {
	m := newBareMachine(t)
	if _, err := os.Stat(inCheckout(t, ".git")); err != nil {
		rig.Lacking(t, "the source is not a git checkout")
	}
	clone := filepath.Join(filepath.Dir(m.Home), "clone")
	m.Run("git", "-c", "safe.directory=*", "clone", "-q", "file://"+inCheckout(t, "."), clone)
	version := strings.TrimSpace(m.Run("git", "-C", clone, "describe", "--tags", "--always"))
	m.installAsTheGuideSays(rig.Blocks(t, firstHour)[1], clone, "go/bin", rig.GoVariables(t)...)

	has(t, "the version", m.Heed("--version"), strings.TrimPrefix(version, "v"))
	m.followTheFirstHour()
}

// joinFleet gives the machine heed, the client and a clone of origin at ~/shop.
func (m *machine) joinFleet(origin string) {
	m.install(".local/bin")
	must(m.T, os.Symlink(m.client, filepath.Join(m.Home, ".local/bin/claude")))
	m.Env = append(m.Env, "PATH="+filepath.Dir(m.Binary)+":/usr/bin:/bin")
	clone := filepath.Join(m.Home, "shop")
	m.Run("git", "clone", "-q", origin, clone)
	m.Dir = clone
}

// cron runs each job of a crontab once, with a scripted model. It returns the
// model's requests, and what cron would mail.
func (m *machine) cron(crontab string, turns ...turn) (requests []request, mail string) {
	m.T.Helper()
	model := newAPI(script{turns: turns})
	server := httptest.NewServer(model)
	defer server.Close()
	variables := slices.Concat(m.Env, []string{"ANTHROPIC_BASE_URL=" + server.URL})
	cron := rig.Project{T: m.T, Dir: m.Home, Env: variables}
	for line := range strings.Lines(crontab) {
		const timeFields = 5
		if fields := strings.SplitN(line, " ", timeFields+1); len(fields) > timeFields {
			mail += cron.Run("sh", "-c", fields[timeFields])
		} else {
			cron.Env = append(cron.Env, strings.ReplaceAll(strings.TrimSpace(line), "/home/you", m.Home))
		}
	}
	return model.received(mainThread), mail
}

func TestTheFleetGuide(t *testing.T) {
	first := newBareMachine(t)
	second := &machine{first.Project, first.client}
	second.Home = first.Home + " elsewhere"
	second.Env = slices.Concat(first.Env, []string{"HOME=" + second.Home})
	first.Run("cp", "-R", first.Home, second.Home)

	shopLog := first.Path("shop.log")
	first.Write("shop.json", strings.TrimPrefix(first.shop()[0], "--mcp-config="))
	first.Commit("Describe the shop's server")
	origin := filepath.Join(t.TempDir(), "shop.git")
	first.Run("git", "clone", "-q", "--bare", ".", origin)
	first.joinFleet(origin)
	second.joinFleet(origin)

	blocks := rig.Blocks(t, "docs/first-fleet.md")
	crontabs := map[string]string{}
	for _, block := range blocks {
		if block.Language == "crontab" {
			crontabs[block.Machine] = block.Text
		}
	}
	price := func(amount int) turn {
		return use(call{tool: "mcp__shop__set_price", input: object{"sku": "B2", "price": amount, "cost": 11}})
	}
	pricing := func() string {
		requests, _ := first.cron(crontabs["first"], price(8), price(14),
			use(bash("heed correct 'Check the stock before a discount'")),
			use(bash("heed send support 'SKU B2 now costs 14'")))
		hasOnce(t, "the shop's log", first.Run("cat", shopLog), "set_price", `"price":14`)
		return requests[1].results[0]
	}
	support := func() string {
		requests, mail := second.cron(crontabs["second"])
		has(t, "the daily check's mail", mail, "Check the stock before a discount")
		return requests[0].memory()
	}
	rig.Follow(t, blocks, map[string]*rig.Project{"first": &first.Project, "second": &second.Project}, pricing, support)

	requests, _ := second.cron(crontabs["second"])
	has(t, "the briefing after the review", requests[0].memory(), "Check the stock before a discount")
}
