//go:build unix

package client

import (
	"strings"
	"testing"
)

func TestDailyLayoutOverTwoSessions(t *testing.T) {
	m := newMachine(t)
	m.Write("SELF_CHECK.md", "# Before finishing\n\n- Run the tests twice\n")
	m.Heed("init", "--layout", "daily")
	m.Write("memory/MEMORY.md", "# Memory\n\n- The shop sells only teapots\n")

	first := m.play(ask("Add the invoice exporter.",
		use(write(m.Path("src/invoice.js"), "export {}\n")),
		say("The exporter now writes CSV."),
	))
	has(t, "the first briefing", first.briefing(), "Run the tests twice", "The shop sells only teapots")
	const days = "memory/????-??-??*.md"
	hasOnce(t, "the daily log", m.Read(days),
		"Add the invoice exporter", "src/invoice.js", "The exporter now writes CSV")

	has(t, "the second briefing", m.play(ask("Hello.")).briefing(),
		"Run the tests twice", "The shop sells only teapots", "Add the invoice exporter", "src/invoice.js")

	resume := ask("thanks")
	resume.args = []string{"--resume", first.id}
	m.play(resume)
	hasOnce(t, "the daily log after a resume", m.Read(days),
		"Add the invoice exporter", "src/invoice.js")
}

func TestSingleFileLayoutOverTwoSessions(t *testing.T) {
	m := newMachine(t)
	m.Heed("init", "--layout", "single-file")
	const core, before = "memory/MEMORY.md", "# State\n\nThe exporter is not started.\n"
	m.Write(core, before)

	first := m.play(ask("Add the invoice exporter.",
		use(write(m.Path("src/invoice.js"), "export {}\n")),
		use(bash(`git add src && git commit -m "Export invoices as CSV"`).approved()),
		say("Finished."),
		// From here on, the model answers the request for a rewrite.
		use(read(m.Path(core))),
		use(write(m.Path(core), "# State\n\n"+strings.Repeat("Far too long. ", 500))),
		use(write(m.Path(core), "# State\n\nThe exporter writes CSV.\n")),
		say("Rewritten."),
	))
	requests := first.requests(mainThread, 7)
	has(t, "the first briefing", first.briefing(), strings.TrimSpace(before))
	has(t, "the request at Stop", requests[3].latest, "MEMORY.md")
	has(t, "the refusal of a write over the cap", strings.ReplaceAll(requests[5].latest, ",", ""), "6000")

	// This model ignores the request, and must not be asked again.
	second := m.play(ask("Add the importer.",
		use(write(m.Path("src/import.js"), "export {}\n")),
		use(bash(`git add src && git commit -m "Import invoices from CSV"`).approved()),
	))
	second.requests(mainThread, 4)
	has(t, "the second briefing", second.briefing(), "The exporter writes CSV.")
	lacks(t, "the second briefing", second.briefing(), "not started", "Far too long")
}

func TestTopicsLayoutOverTwoSessions(t *testing.T) {
	m := newMachine(t)
	m.Heed("init", "--layout", "topics")
	m.Write("memory/warehouse.md", "---\nname: warehouse\ndescription: Where crates are kept\n---\n\n"+filler(400))

	m.play(ask("Note what you found.",
		use(write(m.Path("memory/refunds.md"),
			"---\nname: refunds\ndescription: How money goes back to buyers\n---\n\n"+refundFact+".\n")),
		use(bash(`heed learn "Deploys go out on Tuesdays" --topic deploys`)),
	))
	hasOnce(t, "the index", m.Read("memory/MEMORY.md"), "(refunds.md)", "How money goes back to buyers", "(deploys.md)")
	has(t, "the topic file", m.Read("memory/deploys.md"), "Deploys go out on Tuesdays")

	second := m.play(script{prompts: []string{"Hello.", refundQuery}})
	has(t, "the second briefing", second.briefing(), "How money goes back to buyers", "deploys")
	hasOnce(t, "the second session", second.requests(mainThread, 2)[1].memory(), refundFact)
}

// newFleet returns a machine with two agents, each with a rule of its own.
func newFleet(t *testing.T) *machine {
	m := newMachine(t)
	m.Heed("init", "--agent", "pricing", "--agent", "support")
	m.Heed("correct", "Never price below cost", "--agent", "pricing")
	m.Heed("correct", "Answer within a day", "--agent", "support")
	m.Heed("correct", pushRule, "--agent", "support", "--shared")
	m.Write(".claude/agents/pricing.md", "---\nname: pricing\ndescription: Sets prices.\n---\n\nYou set prices.\n")
	return m
}

func TestFleetOverTwoSessions(t *testing.T) {
	m := newFleet(t)
	pricing := ask("Review the prices.",
		use(bash(`heed learn "Teapots sell best at 29 euros"`)),
		use(bash(`heed send support "Prices change on Monday"`)),
	)
	pricing.args = []string{"--agent", "pricing"}
	support := ask("Hello.")
	support.env = []string{"HEED_AGENT=support"}

	first := m.play(pricing)
	first.askedNothing()
	has(t, "pricing's briefing", first.briefing(), "Never price below cost", pushRule)
	lacks(t, "pricing's briefing", first.briefing(), "Answer within a day")
	hasOnce(t, "pricing's knowledge", m.Read("memory/pricing/knowledge-base.md"), "Teapots sell best")

	briefing := m.play(support).briefing()
	hasOnce(t, "support's briefing", briefing, "Answer within a day", pushRule, "Prices change on Monday")
	lacks(t, "support's briefing", briefing, "Never price below cost", "Teapots sell best")
	lacks(t, "support's next briefing", m.play(support).briefing(), "Prices change on Monday")

	pricing.turns = nil
	has(t, "pricing's next briefing", m.play(pricing).briefing(), "Teapots sell best")
}

func TestSubagentWritesToItsOwnFolder(t *testing.T) {
	m := newFleet(t)
	const task = "Find the best price."
	script := ask("Hello.", use(delegate("pricing", task)), use(bash(`heed learn "Buyers write mostly on Sundays"`))).
		with(task, use(bash(`heed learn "Teapots sell best at 29 euros"`)))
	script.env = []string{"HEED_AGENT=support"}
	s := m.play(script)

	s.askedNothing()
	briefing := s.requests(task, 2)[0].memory()
	has(t, "the subagent's briefing", briefing, "Never price below cost", pushRule)
	lacks(t, "the subagent's briefing", briefing, "Answer within a day")
	hasOnce(t, "the subagent's folder", m.Read("memory/pricing/*.md"), "Teapots sell best")
	hasOnce(t, "the parent's folder", m.Read("memory/support/*.md"), "Buyers write mostly")
	hasOnce(t, "the whole memory", m.Read("memory/*.md")+m.Read("memory/*/*.md"),
		"Teapots sell best", "Buyers write mostly")
}

func TestSubagentWithoutAFolderUsesItsParents(t *testing.T) {
	m := newFleet(t)
	const task = "Look into the teapots."
	script := ask("Hello.", use(delegate("general-purpose", task))).
		with(task, use(bash(`heed learn "Teapots sell best at 29 euros"`)))
	script.args = []string{"--agent", "pricing"}
	s := m.play(script)

	has(t, "the subagent's briefing", s.requests(task, 2)[0].memory(), "Never price below cost")
	hasOnce(t, "the parent's folder", m.Read("memory/pricing/*.md"), "Teapots sell best")
}

func TestAgentsFileReachesTheModelOnce(t *testing.T) {
	for name, file := range map[string][2]string{
		"alone": {"README.md"}, "imported": {"CLAUDE.md", "@AGENTS.md\n"},
		"beside CLAUDE.md":          {"CLAUDE.md", "Be brief.\n"},
		"beside an inner CLAUDE.md": {".claude/CLAUDE.md", "Be brief.\n"},
		"beside a local CLAUDE.md":  {"CLAUDE.local.md", "Be brief.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.Write("AGENTS.md", "- Water the office fern\n")
			m.Write(file[0], file[1])
			m.Heed("init", "--layout", "daily")
			m.Heed("promote", strings.Fields(m.Heed("correct", pushRule))[2])
			first := m.play(ask("Hello.")).requests(mainThread, 1)[0]
			hasOnce(t, "the first request", first.text, "Water the office fern", pushRule)
		})
	}
}
