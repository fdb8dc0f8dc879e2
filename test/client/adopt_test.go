//go:build unix

package client

import (
	"strings"
	"testing"
)

func TestPastSessionLeadsToADeniedCall(t *testing.T) {
	const (
		objection = "please don't make stamp files by hand, it breaks our release"
		rule      = "Leave the stamp files to the release script"
	)
	m := newMachine(t)
	// Before heed is there, the client records a mistake and its correction.
	before := ask("Stamp it.", use(bash("touch old-stamp").approved()), say("Stamped."), say("Sorry."))
	before.prompts = append(before.prompts, objection)
	m.play(before)
	has(t, "init", m.Heed("init"), "heed-adopt")

	adopting := m.play(ask("Adopt heed.",
		use(bash("heed adopt")),
		use(bash("heed guards --replay --block 'Bash(touch *)'")),
		use(bash("heed correct '"+rule+"' --block 'Bash(touch *)'")),
	))
	adopting.askedNothing()
	has(t, "the skills", strings.Join(adopting.skills, " "), "heed-adopt")
	results := adopting.requests(mainThread, 4)[3].results
	has(t, "the page", results[0], objection, "after: Bash(touch old-stamp)")
	has(t, "the replay", results[1], "would have stopped 1 call in 1 session", "touch old-stamp")
	has(t, "the receipt", results[2], "would have stopped 1 call in 1 session")

	later := m.play(ask("Stamp it again.", use(bash("touch new-stamp").approved())))
	has(t, "the reason", later.requests(mainThread, 2)[1].results[0], rule)
	if m.Exists("new-stamp") {
		t.Error("the call that was objected to ran again")
	}
}
