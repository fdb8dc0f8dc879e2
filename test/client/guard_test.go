//go:build unix

package client

import "testing"

const (
	stampRule = "Leave the stamp files to the release script"
	imageRule = "Check that no A/B test is running"
)

func TestBlockedCommandNeverRuns(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", stampRule, "--block", "Bash(touch *)")

	results := m.play(ask("Stamp it.",
		use(bash("touch stamp").approved()),
		use(bash("true && env A=1 /usr/bin/touch stamp").approved()),
		use(bash("echo 'touch stamp' > note").approved()),
	)).requests(mainThread, 4)[3].results

	if m.Exists("stamp") {
		t.Error("the blocked command ran")
	}
	for _, result := range results[:2] {
		has(t, "the reason", result, stampRule, "corrections.md")
	}
	has(t, "the file from a command that only quotes it", m.Read("note"), "touch stamp")
}

func TestBeforeCallRunsOnItsSecondTry(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", imageRule, "--before", "mcp__shop__swap_image")
	swap := func(image string) call {
		return call{tool: "mcp__shop__swap_image", input: object{"image": image}, allowed: true}
	}

	script := ask("Swap the images.", use(swap("first-try"), swap("same-batch")), use(swap("second-try")))
	script.args = m.shop()
	results := m.play(script).requests(mainThread, 3)[2].results

	for _, result := range results[:2] {
		has(t, "the reason", result, imageRule)
	}
	lacks(t, "what the shop was asked", m.Read("shop.log"), "first-try", "same-batch")
	hasOnce(t, "what the shop was asked", m.Read("shop.log"), "second-try")
}

func TestBeforeIsArmedAgainInASubagent(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", stampRule, "--before", "Bash(touch *)")
	touch := func(name string) turn { return use(bash("touch " + name).approved()) }

	const task = "Stamp the second file."
	m.play(ask("Stamp it.", touch("main-1"), touch("main-2"), use(delegate("general-purpose", task))).
		with(task, touch("sub-1"), touch("sub-2")))

	for name, want := range map[string]bool{"main-1": false, "main-2": true, "sub-1": false, "sub-2": true} {
		if m.Exists(name) != want {
			t.Errorf("touch %s ran: %v, want %v", name, !want, want)
		}
	}
}

func TestCorrectionSavedInOneSessionBlocksInTheNext(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")

	first := m.play(ask("From now on, never make stamp files by hand.",
		use(bash("heed correct '"+stampRule+"' --block 'Bash(touch *)'")),
	))
	first.askedNothing()
	has(t, "what the person was told", first.notices(), stampRule)
	has(t, "the corrections", m.Read("memory/corrections.md"), stampRule, "by:agent", "Bash(touch *)")

	second := m.play(ask("Stamp it.", use(bash("touch stamp").approved())))
	has(t, "the briefing", second.briefing(), stampRule)
	has(t, "the reason", second.requests(mainThread, 2)[1].results[0], stampRule)
	if m.Exists("stamp") {
		t.Error("the blocked command ran")
	}
}

func TestRememberIsSavedAsThePersons(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")

	m.play(ask("remember: " + stampRule))
	hasOnce(t, "the corrections", m.Read("memory/corrections.md"), stampRule, "by:user")
	hasOnce(t, "the next briefing", m.play(ask("Hello.")).briefing(), stampRule)
}

func TestCorrectionOutlastsTheAgentsReset(t *testing.T) {
	m := newMachine(t)
	m.Heed("init")
	m.Run("git", "add", "-A")
	m.Run("git", "commit", "-qm", "Add the memory")
	m.Heed("correct", stampRule, "--block", "Bash(touch *)")

	session := m.play(ask("Start over.", use(bash("git reset --hard").approved()), use(bash("touch stamp").approved())))

	has(t, "what the person was told", session.notices(), "back into memory/corrections.md")
	has(t, "the reason", session.requests(mainThread, 3)[2].results[1], stampRule)
	hasOnce(t, "the corrections", m.Read("memory/corrections.md"), stampRule)
}
