//go:build unix

package client

import (
	"strings"
	"testing"
)

const (
	checkRule     = "Run the checks before committing"
	changelogRule = "A change gets a changelog line"
)

func TestCommitWaitsForTheCheckThatIsOwed(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", checkRule,
		"--block", "Bash(git commit *)", "--needs", "Bash(sh check *)", "--since", "Edit(*.js)")
	m.Write("check", "$1\n")
	commit := func(subject string) turn { return use(bash("git add -A && git commit -m " + subject).approved()) }

	const task = "Write the cart."
	script := script{prompts: []string{"Ship it.", "/compact", "Commit."}, turns: []turn{
		use(delegate("general-purpose", task)), say("Written."),
		commit("unchecked"), use(bash("sh check false").approved()), commit("failing"),
		use(bash("sh check true").approved()), commit("checked"),
	}}
	session := m.play(script.with(task, use(write(m.Path("src/cart.js"), "1\n"))))

	has(t, "the reason", session.requests(mainThread, 8)[3].results[0], checkRule, "run `sh check`")
	if got := m.Run("git", "log", "--format=%s"); got != "checked\nStart the project\n" {
		t.Errorf("the commits are %q", got)
	}
}

func TestNeededReadOpensTheEdit(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", "Read the app first", "--block", "Edit(models/**)", "--needs", "Read(src/app.js)")

	m.play(ask("Add models.",
		use(write(m.Path("models/a"), "a")), use(read(m.Path("src/app.js"))), use(write(m.Path("models/b"), "b")),
	))

	if m.Exists("models/a") || !m.Exists("models/b") {
		t.Errorf("the models are %q, want b alone", m.Read("models/*"))
	}
}

func TestStopGuardHoldsBackOnceAndThenTellsThePerson(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", changelogRule, "--block", "Stop", "--needs", "Edit(CHANGELOG.md)", "--since", "Edit(src/**)")

	session := m.play(script{prompts: []string{"Add the cart.", "Finish it."}, turns: []turn{
		use(write(m.Path("src/cart.js"), "1\n")), say("Done."), use(bash("true").approved()), say("Still done."),
		say("Done."), use(write(m.Path("CHANGELOG.md"), "- A cart\n")), say("Noted."),
	}})

	requests := session.requests(mainThread, 7)
	for _, held := range []int{2, 5} {
		has(t, "what the model was told", requests[held].latest, changelogRule, "edit `CHANGELOG.md`")
	}
	hasOnce(t, "what the person was told", session.notices(), "ended against a correction: "+changelogRule)
}

func TestAskGuardAsksDespiteAnAllowRule(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", stampRule, "--ask", "Bash(touch stamp*)")

	script := ask("Stamp it.", use(bash("touch stamp-1")), use(bash("touch stamp-2").approved()), use(bash("touch a")))
	script.args = []string{"--allowedTools=Bash(touch *)"}
	session := m.play(script)

	if len(session.asked) != 2 || m.Exists("stamp-1") || !m.Exists("stamp-2") || !m.Exists("a") {
		t.Errorf("the person was asked about %v, and the files are:\n%s", session.asked, m.Run("ls"))
	}
}

func TestReminderArrivesOnceWithTheCallsResult(t *testing.T) {
	const rule = "Colours come from the theme tokens"
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", rule, "--remind", "Edit(*.css)")

	session := m.play(ask("Style it.", use(write(m.Path("a.css"), "a")), use(write(m.Path("b.css"), "b"))))

	requests := session.requests(mainThread, 3)
	has(t, "the briefing", session.briefing(), rule)
	hasOnce(t, "the first result", requests[1].latest, rule)
	lacks(t, "the second result", requests[2].latest, rule)
	has(t, "the files", m.Read("*.css"), "ab")
}

func TestPromptAllowsOneCall(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	id := strings.Fields(m.Heed("correct", stampRule, "--block", "Bash(touch *)"))[2]

	m.play(ask("allow: "+id, use(bash("touch first").approved()), use(bash("touch second").approved())))

	if !m.Exists("first") || m.Exists("second") {
		t.Errorf("the files are:\n%s", m.Run("ls"))
	}
}
