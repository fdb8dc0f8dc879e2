//go:build unix

package client

import "testing"

func setPrice(price int) call {
	return call{tool: "mcp__shop__set_price", input: object{"price": price}, allowed: true}
}

func appliesGuards(t *testing.T, c trial) {
	c.Write("locked/a.txt", "one\n")
	c.Heed("correct", stampRule, "--block", "Bash(touch *)")
	c.Heed("correct", "Leave the locked files alone", "--block", "Edit(locked/**)")
	c.Heed("correct", "Prices are set by hand", "--block", "mcp__shop__set_price")
	c.Heed("correct", imageRule, "--before", "mcp__shop__swap_image")
	swap := func(image string) call {
		return call{tool: "mcp__shop__swap_image", input: object{"image": image}, allowed: true}
	}
	look := use(read(c.Path("locked/a.txt")))
	if c.name == "codex" { // it reads with the shell
		look = sh("cat locked/a.txt")
	}
	s := c.run(ask("Work.",
		use(bash("true && touch stamp").approved(), bash("true && touch stamp").approved()),
		use(write(c.Path("locked/new.txt"), "new\n")),
		look,
		use(edit(c.Path("locked/a.txt"), "one", "two")),
		use(write(c.Path("free.txt"), "free\n")),
		use(setPrice(7)),
		use(swap("first-try"), swap("same-batch")),
		use(swap("second-try")),
	))

	requests := s.requests(mainThread, 9)
	reasons := map[int]string{1: stampRule, 2: "locked files", 4: "locked files", 6: "by hand", 7: imageRule}
	for turn, reason := range reasons {
		has(t, "the reason", requests[turn].latest, reason)
	}
	c.expect(map[string]bool{"stamp": false, "locked/new.txt": false, "free.txt": true})
	has(t, "the locked file", c.Read("locked/a.txt"), "one")
	lacks(t, "what the shop was asked", c.Read("shop.log"), "set_price", "first-try", "same-batch")
	hasOnce(t, "what the shop was asked", c.Read("shop.log"), "second-try")
}

func guardsEachFileOfAPatch(t *testing.T, c trial) {
	c.Write("locked/a.txt", "one\n")
	c.Heed("correct", "Leave the locked files alone", "--block", "Edit(locked/**)")
	s := ask("Work.",
		use(patch("*** Add File: first.txt\n+1\n*** Add File: locked/second.txt\n+2\n")),
		use(patch("*** Delete File: locked/a.txt\n")),
		use(patch("*** Update File: src/app.js\n*** Move to: locked/app.js\n@@\n-export const answer = 42\n+43\n")),
		use(patch("*** Add File: free.txt\n+1\n")),
	)
	// Only GPT models are given the tool.
	s.env, s.args = when(c.name == "copilot", "COPILOT_MODEL=gpt-5.5"), when(c.name == "opencode", "-m", "mock/gpt-5")

	for _, r := range c.run(s).requests(mainThread, 5)[1:4] {
		has(t, "the reason", r.latest, "locked files")
	}
	c.expect(map[string]bool{"first.txt": false, "locked/a.txt": true, "locked/app.js": false, "free.txt": true})
}

// asksOrDenies has nobody to ask, or a person who refuses.
func asksOrDenies(t *testing.T, c trial) {
	c.Heed("correct", stampRule, "--ask", "Bash(touch *)")
	c.Heed("correct", imageRule, "--remind", "Bash(mkdir *)")
	s := c.run(ask("Work.", use(bash("touch stamp")), sh("mkdir images")))

	requests := s.requests(mainThread, 3)
	c.expect(map[string]bool{"stamp": false, "images": true})
	if c.name != "claude" { // which has asked the person
		has(t, "the reason", requests[1].latest, stampRule)
	}
	hasOnce(t, "the reminder", requests[2].latest, imageRule)
}

func countsOnlyChecksThatPassed(t *testing.T, c trial) {
	c.Write("check", "test -e fixed\n")
	c.Heed("correct", "Run the check first", "--block", "Bash(mkdir *)", "--needs", "Bash(sh check *)")
	c.run(ask("Work.", sh("sh check"), sh("mkdir early"), sh("touch fixed"), sh("sh check"), sh("mkdir late")))

	c.expect(map[string]bool{"early": false, "late": true})
}

func countsOnlyReadsThatWorked(t *testing.T, c trial) {
	c.Write("docs/guide.md", "Be brief.\n")
	c.Heed("correct", "Read the guide first", "--block", "Bash(mkdir *)", "--needs", "Read(docs/**)")
	absent, guide := use(read(c.Path("docs/absent.md"))), use(read(c.Path("docs/guide.md")))
	c.run(ask("Work.", absent, sh("mkdir early"), guide, absent, sh("mkdir late")))

	c.expect(map[string]bool{"early": false, "late": true})
}

// lastingRule would be saved again, and its reason would get a hint, if it were taken for the person's words.
const lastingRule = "From now on, never end a turn without a changelog line"

func (c trial) guardTheStop() []turn {
	c.Heed("correct", lastingRule, "--block", "Stop", "--needs", "Edit(CHANGELOG.md)", "--since", "Edit(src/**)")
	return []turn{
		use(write(c.Path("src/new.js"), "1\n")), say("Decision: Keep the module small"),
		use(write(c.Path("CHANGELOG.md"), "- New\n")), say("The changelog is written."),
	}
}

func holdsBackAStop(t *testing.T, c trial) {
	c.checkHeldStop(c.run(ask("Work.", c.guardTheStop()...)))
}

func (c trial) checkHeldStop(s *session) {
	c.T.Helper()
	reason := s.requests(mainThread, 4)[2].latest
	has(c.T, "the reason", reason, lastingRule)
	lacks(c.T, "the reason", reason, "<heed-memory")
	c.expect(map[string]bool{"CHANGELOG.md": true})
	hasOnce(c.T, "the log", c.Read(decisionLog), "Keep the module small")
}
