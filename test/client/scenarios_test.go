//go:build unix

package client

import (
	"slices"
	"strings"
	"testing"
)

func clients() []string { return []string{"claude", "codex", "copilot", "gemini", "opencode"} }

// A trial is a machine on which heed is registered with one client.
type trial struct {
	*machine
	name string
}

func newTrial(t *testing.T, client string) trial {
	m := newMachine(t)
	m.Heed("init", "--client", client)
	m.Heed("correct", pushRule)
	return trial{m, client}
}

func (c trial) run(s script) *session { c.T.Helper(); return c.playIn(c.name, s) }

// last returns the last request of the main conversation.
func (s *session) last() request {
	s.t.Helper()
	requests := s.api.received(mainThread)
	if len(requests) == 0 {
		s.t.Fatalf("the model got no request:\n%s", s.printed)
	}
	return requests[len(requests)-1]
}

func (c trial) expect(files map[string]bool) {
	c.T.Helper()
	for name, want := range files {
		if c.Exists(name) != want {
			c.T.Errorf("%s exists: %v, want %v", name, !want, want)
		}
	}
}

func sh(command string) turn { return use(bash(command).approved()) }

// A scenario is a row of the table in docs/clients.md.
type scenario struct {
	name string
	play func(*testing.T, trial)
	// except names the clients that do not allow it.
	except []string
}

func scenarios() []scenario {
	return []scenario{
		{name: "briefing and recall", play: briefsOnceAndRecalls},
		{name: "compaction", play: briefsAfterCompaction},
		{name: "subagents", play: briefsASubagent},
		{name: "guards", play: appliesGuards},
		{name: "patches", play: guardsEachFileOfAPatch, except: []string{"claude", "gemini"}},
		{name: "ask and remind", play: asksOrDenies},
		{name: "needs", play: countsOnlyChecksThatPassed},
		// Codex reads with the shell.
		{name: "needed read", play: countsOnlyReadsThatWorked, except: []string{"codex"}},
		{name: "stop", play: holdsBackAStop, except: []string{"opencode"}}, // see TestStopInOpenCodesTerminal
		{name: "transcripts", play: readsTranscripts, except: []string{"opencode"}},
		{name: "decisions", play: logsDecisions},
		{name: "registered twice", play: actsOnceIfRegisteredTwice},
		{name: "missing binary", play: deniesNothingWithoutTheBinary},
	}
}

func TestEveryClient(t *testing.T) {
	for _, s := range scenarios() {
		for _, client := range clients() {
			if !slices.Contains(s.except, client) {
				t.Run(s.name+"/"+client, func(t *testing.T) { s.play(t, newTrial(t, client)) })
			}
		}
	}
}

// briefsOnceAndRecalls also resumes the session, in every client but Claude Code.
func briefsOnceAndRecalls(t *testing.T, c trial) {
	// Only Claude Code and Copilot CLI load the file that a correction is promoted to.
	c.Heed("promote", strings.Fields(c.Heed("correct", imageRule))[2])
	c.Write("AGENTS.md", "Be brief.\n")
	c.Write("memory/knowledge-base.md", strings.Replace(filler(300), "Warehouse aisle 200 ", refundFact+"\n- ", 1))
	s := c.run(script{prompts: []string{"Hello.", refundQuery}})

	requests := s.requests(mainThread, 2)
	hasOnce(t, "the first request", requests[0].text, pushRule)
	has(t, "the first request", requests[0].text, imageRule)
	hasOnce(t, "the second request", requests[1].text, pushRule)
	has(t, "the skills on offer", requests[0].body+strings.Join(s.skills, " "), "heed-adopt", "heed-review")
	has(t, "the recall", fenced(requests[1].latest), refundFact)
}

func briefsAfterCompaction(t *testing.T, c trial) {
	full := sh("seq 1 4000")
	full.tokens = 900_000
	s := script{
		prompts: []string{"Look around.", "Count."},
		turns:   []turn{sh("seq 5000 9000"), say("Looked."), full, sh("echo 1"), sh("echo 2"), sh("echo 3")},
	}
	if c.name == "claude" {
		s = script{prompts: []string{"Look around.", "/compact", "Count."}}
	}
	last := c.run(s).last()

	has(t, "the context", last.text, "The work so far.")
	hasOnce(t, "the context", last.text, pushRule)
}

func briefsASubagent(t *testing.T, c trial) {
	const task = "remember: review only the first file"
	c.Heed("correct", stampRule, "--block", "Bash(touch *)")
	turns := []turn{use(delegate("general-purpose", task))}
	if c.name == "codex" {
		turns = append(turns, use(call{tool: "wait_agent", input: object{}}))
	}
	s := c.run(ask("Delegate.", turns...).with(task, sh("touch stamp"), sh("heed decide 'Skip the second file'")))

	requests := s.api.received(task)
	if len(requests) < 3 {
		t.Fatalf("the subagent took %d turns:\n%s", len(requests), s.printed)
	}
	hasOnce(t, "the subagent's first request", requests[0].text, pushRule)
	has(t, "the reason", requests[1].latest, stampRule)
	c.expect(map[string]bool{"stamp": false})
	hasOnce(t, "the parent's context", s.last().text, pushRule)
	lacks(t, "the corrections", c.Read("memory/corrections.md"), "review only")
	hasOnce(t, "the log", c.Read(decisionLog), "Skip the second file", "by:agent")
}

func logsDecisions(t *testing.T, c trial) {
	c.Write("src/app.js", "export const answer = 43\n")
	s := ask("remember: "+stampRule,
		sh(`git commit -q -m "Drop the second database" absent.js`),
		sh(`git commit -q -m "Cache prices for an hour" src`),
		sh(`heed decide "Poll instead of using a queue"`),
		say("Decision: Skip the admin page"),
	)
	// Codex's sandbox has no way to commit. The subagent's command runs inside it.
	s.args = when(c.name == "codex", "--sandbox", "danger-full-access")
	c.run(s)

	log := c.Read(decisionLog)
	hasOnce(t, "the log", log, "Cache prices for an hour", "Poll instead of using a queue", "Skip the admin page")
	lacks(t, "the log", log, "second database", "by:user")
	hasOnce(t, "the corrections", c.Read("memory/corrections.md"), stampRule)
	lacks(t, "the corrections", c.Read("memory/corrections.md"), "confirmed", "by:agent")
	has(t, "the session's changes", c.Heed("trace", "last"),
		"Poll instead of using a queue", "Cache prices for an hour")
}

func readsTranscripts(t *testing.T, c trial) {
	const objection = "please don't make stamp files by hand, it breaks our tooling"
	c.run(script{
		prompts: []string{"Stamp the release.", objection},
		turns:   []turn{sh("touch stamp"), use(write(c.Path("src/new.js"), "1\n")), use(setPrice(7)), say("Stamped.")},
	})

	hasOnce(t, "what adopt prints", c.Heed("adopt"), objection)
	for i, rule := range []string{"Bash(touch *)", "Edit(src/**)", "mcp__shop__set_price"} {
		saved := c.Heed("correct", []string{stampRule, imageRule, lastingRule}[i], "--block", rule)
		has(t, "the replay of "+rule, saved, "1 call in 1 session")
	}
}

func actsOnceIfRegisteredTwice(t *testing.T, c trial) {
	c.run(ask("Hello.")) // which writes the client's own settings
	c.Heed("init")
	c.Heed("init", "--client", c.name, "--user")
	s := c.run(ask("remember: "+stampRule, sh("true")))

	hasOnce(t, "the context", s.last().text, pushRule)
	hasOnce(t, "the corrections", c.Read("memory/corrections.md"), stampRule)
	lacks(t, "the corrections", c.Read("memory/corrections.md"), "confirmed")
}

func deniesNothingWithoutTheBinary(t *testing.T, c trial) {
	c.skipIfInstalledForEveryone()
	c.Heed("correct", stampRule, "--block", "Bash(touch *)")
	c.Run("rm", c.Binary)
	s := c.run(ask("Work.", sh("touch stamp"), use(write(c.Path("data.txt"), strings.Repeat("a word ", 30_000)))))

	c.expect(map[string]bool{"stamp": true, "data.txt": true})
	lacks(t, "the context", s.last().text, pushRule, "not installed")
}

func TestCorrectionFromOneClientHoldsInAll(t *testing.T) {
	m := newMachine(t)
	m.Heed("init", "--client", strings.Join(clients(), ","))
	var tries []turn
	for _, client := range clients() {
		save := "heed correct 'Leave " + client + " stamps alone' --block 'Bash(touch " + client + "*)'"
		m.playIn(client, ask("Save it.", sh(save)))
		tries = append(tries, sh("touch "+client+".stamp"))
	}
	lacks(t, "the corrections", m.Read("memory/corrections.md"), "by:user")

	for _, client := range clients() {
		requests := m.playIn(client, ask("Stamp.", tries...)).requests(mainThread, len(tries)+1)
		for i, author := range clients() {
			has(t, client+"'s reason", requests[i+1].latest, "Leave "+author+" stamps alone")
		}
	}
	if stamps := m.Run("find", ".", "-name", "*.stamp"); stamps != "" {
		t.Errorf("blocked commands ran:\n%s", stamps)
	}
}

// Copilot CLI also runs the hooks that are meant for Claude Code.
func TestCopilotWithOnlyClaudeCodesRegistration(t *testing.T) {
	for _, s := range scenarios() {
		if slices.Contains([]string{"compaction", "subagents", "guards", "needed read", "decisions"}, s.name) {
			t.Run(s.name, func(t *testing.T) { s.play(t, trial{newTrial(t, "claude").machine, "copilot"}) })
		}
	}
}
