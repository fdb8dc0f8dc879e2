//go:build unix

package client

import "testing"

const decisionLog = "memory/decision-log.md"

func TestOneSessionsDecisionsBriefTheNext(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", "Never push to main")
	m.Heed("learn", "Staging runs on port 8443")
	m.Commit("Add the memory")

	first := m.play(ask("Add the store.",
		use(write(m.Path("src/store.js"), "export const store = 'sqlite'\n")),
		use(bash(`git add -A && git commit -m "Keep orders in SQLite" -m "One file is easier to back up."`).approved()),
	))
	hasOnce(t, "the briefing", first.briefing(), "Never push to main", "Staging runs on port 8443")
	has(t, "the receipt", first.notices(), "token")
	if status := m.Run("git", "status", "--porcelain"); status != "" {
		t.Errorf("the captured commit left the checkout dirty:\n%s", status)
	}
	hash := m.Run("git", "rev-parse", "HEAD")[:7]
	hasOnce(t, "the log", m.Read(decisionLog), "Keep orders in SQLite", "One file is easier to back up", hash)

	second := m.play(ask("Choose a queue.",
		use(bash(`heed decide "Poll instead of using a queue" --because "ten jobs a day"`)),
		say("That is settled.\nDecision: Skip the admin page"),
	))
	second.askedNothing()
	hasOnce(t, "the log", m.Read(decisionLog), "Poll instead of using a queue", "ten jobs a day", "Skip the admin page")

	hasOnce(t, "the next briefing", m.play(ask("Hello.")).briefing(),
		"Never push to main", "Keep orders in SQLite", "Poll instead of using a queue", "Skip the admin page")
}

func TestDecisionsAreCapturedFromTheClientsOwnPayloads(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Write("memory/heed.toml", "[[capture]]\nmatch = \"mcp__shop__set_price\"\n"+
		"line = \"Set price of SKU {tool_input.sku} to {tool_input.price}\"\n")
	m.Write("src/app.js", "export const answer = 43\n")
	const asked = "Which database?"
	options := []object{{"label": "DuckDB", "description": "Embedded"}, {"label": "Postgres", "description": "Remote"}}
	questions := []object{{"question": asked, "header": "Database", "multiSelect": false, "options": options}}
	question := call{
		tool: "AskUserQuestion", input: object{"questions": questions},
		allowed: true, answers: map[string]string{asked: "DuckDB"},
	}
	script := ask("Do the day's work.",
		use(question),
		use(bash(`git commit -qam "Cache prices for an hour" && false`).approved()),
		use(bash(`echo 'git commit -m "Only an echo"'`).approved()),
		use(call{tool: "mcp__shop__set_price", input: object{"sku": "4421", "price": 28.99}, allowed: true}),
	)
	script.args = m.shop()
	m.play(script)

	hasOnce(t, "the log", m.Read(decisionLog), "DuckDB", "Cache prices for an hour", "Set price of SKU 4421 to 28.99")
	lacks(t, "the log", m.Read(decisionLog), "Only an echo")
}

func TestAgentFindsHeedOffThePath(t *testing.T) {
	m := newBareMachine(t)
	m.install("go/bin")
	m.Heed("init")
	m.Heed("correct", "Never push to main")

	s := m.play(ask("Choose a queue.", use(bash(`heed decide "Poll instead of using a queue"`))))
	s.askedNothing()
	has(t, "the briefing", s.briefing(), "Never push to main")
	hasOnce(t, "the log", m.Read(decisionLog), "Poll instead of using a queue")
}

func TestLaunchInASubdirectory(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", "Never push to main")

	script := ask("Choose a queue.", use(bash(`heed decide "Poll instead of using a queue"`)))
	script.dir = "src"
	s := m.play(script)
	s.askedNothing()
	hasOnce(t, "the briefing", s.briefing(), "Never push to main")
	hasOnce(t, "the log", m.Read(decisionLog), "Poll instead of using a queue")
	if m.Exists("src/memory") {
		t.Error("a second memory was made in the launch directory")
	}
}

func TestSessionKeepsItsMemoryAfterCd(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Write("vendor/other/memory/decision-log.md", "")

	m.play(ask("Look at the other project.",
		use(bash("cd vendor/other").approved()),
		use(bash(`heed decide "Leave the vendored copy alone"`)),
	))
	hasOnce(t, "the log", m.Read(decisionLog), "Leave the vendored copy alone")
	lacks(t, "the other project's log", m.Read("vendor/other/"+decisionLog), "vendored")
}

func TestThreeRegistrationsRunOnceAndUninstallEndsThem(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("init", "--user")
	m.Heed("correct", "Never push to main")

	s := m.play(ask("Hello."))
	hasOnce(t, "the briefing", s.briefing(), "Never push to main")
	if n := s.ran("SessionStart:startup"); n != 1 {
		t.Errorf("the hook ran %d times at startup, want once", n)
	}

	m.Heed("uninstall")
	m.Heed("uninstall", "--user")
	if hooks := m.play(ask("Hello.")).hooks; len(hooks) > 0 {
		t.Errorf("hooks still run: %+v", hooks)
	}
	has(t, "the corrections", m.Read("memory/corrections.md"), "Never push to main")
}
