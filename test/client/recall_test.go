//go:build unix

package client

import (
	"fmt"
	"strings"
	"testing"
)

const (
	pushRule    = "Never push to main"
	refundFact  = "Refunds over 200 euros need the ledger team's sign-off"
	refundQuery = "Who has to approve large refunds over 200 euros?"
)

// filler returns n notes that no prompt here is about.
func filler(n int) string {
	var notes strings.Builder
	for i := range n {
		fmt.Fprintf(&notes, "- Warehouse aisle %d stores crate model K%d on its upper shelf\n", i, 7*i)
	}
	return notes.String()
}

// newLargeMemory returns a machine whose knowledge is too much for a briefing.
func newLargeMemory(t *testing.T) *machine {
	m := newMachine(t)
	m.Heed("init")
	m.Heed("correct", pushRule)
	facts := strings.Replace(filler(400), "- Warehouse aisle 200 ", "- "+refundFact+"\n- Warehouse aisle 200 ", 1)
	m.Write("memory/knowledge-base.md", "# Knowledge\n\n"+facts)
	return m
}

func TestPromptRecallsWhatBearsOnItOnce(t *testing.T) {
	m := newLargeMemory(t)
	requests := m.play(script{prompts: []string{"Hello.", "ok", refundQuery, refundQuery}}).requests(mainThread, 4)

	lacks(t, "the briefing", requests[0].memory(), refundFact)
	if said := fenced(requests[1].latest); said != "" {
		t.Errorf("\"ok\" recalled:\n%s", said)
	}
	has(t, "the recall", fenced(requests[2].latest), refundFact, "knowledge-base.md")
	hasOnce(t, "the conversation", requests[3].text, refundFact, pushRule)
}

func TestSubagentIsBriefedForItsTask(t *testing.T) {
	m := newLargeMemory(t)
	s := m.play(ask("Hello.", use(delegate("general-purpose", refundQuery))).with(refundQuery))

	hasOnce(t, "the subagent's briefing", s.requests(refundQuery, 1)[0].memory(), pushRule, refundFact)
}

func TestCompactBriefsAgainWithWhatTheSessionIsAbout(t *testing.T) {
	m := newLargeMemory(t)
	after := m.play(script{prompts: []string{refundQuery, "/compact", "continue"}}).requests(mainThread, 2)[1]

	has(t, "the conversation", after.text, "The work so far.")
	hasOnce(t, "the briefing after /compact", after.memory(), pushRule, refundFact)
}

func TestClearBriefsAgain(t *testing.T) {
	m := newLargeMemory(t)
	after := m.play(script{prompts: []string{"Greetings.", "/clear", "continue"}}).requests(mainThread, 2)[1]

	lacks(t, "the conversation", after.text, "Greetings.")
	hasOnce(t, "the briefing after /clear", after.memory(), pushRule)
}

func TestResumeAddsOnlyWhatIsNew(t *testing.T) {
	m := newLargeMemory(t)
	first := m.play(ask(refundQuery))
	m.Heed("correct", "Write dates as year, month, day")

	script := ask(refundQuery)
	script.args = []string{"--resume", first.id}
	resumed := m.play(script).requests(mainThread, 1)[0]
	hasOnce(t, "the resumed conversation", resumed.memory(), pushRule, refundFact, "Write dates as year, month, day")
}

func TestLargestBriefingReachesTheModelWhole(t *testing.T) {
	m := newLargeMemory(t)
	m.Write("memory/corrections.md", filler(400))

	script := ask("Hello.")
	script.env = []string{"HEED_BUDGET=20000"}
	// Past its cap, the client passes on only the first 2,000 units, with no end of fence.
	if briefing := m.play(script).briefing(); len(briefing) < 8000 {
		t.Errorf("the model got %d bytes of a full briefing:\n%s", len(briefing), briefing)
	}
}
