//go:build unix

package client

import (
	"strings"
	"testing"
)

func TestGuardsWithStateHoldInEveryClient(t *testing.T) {
	for _, client := range clients() {
		t.Run(client, func(t *testing.T) {
			c := newTrial(t, client)
			c.Heed("correct", checkRule, "--block", "Bash(touch built*)", "--needs", "Bash(touch checked)")
			c.Heed("correct", changelogRule, "--block", "Stop", "--needs", "Edit(CHANGELOG.md)")

			s := c.run(ask("Build it.", sh("touch built-1"), sh("touch checked"), sh("touch built-2")))

			if c.Exists("built-1") || !c.Exists("built-2") {
				t.Errorf("the files are:\n%s", c.Run("ls"))
			}
			if client != "opencode" { // `opencode run` exits without the turn that a plugin asks for
				has(t, "the one request after the turn's end", s.requests(mainThread, 5)[4].latest, changelogRule)
			}
		})
	}
}

func TestAskIsADenialWhereNobodyCanBeAsked(t *testing.T) {
	c := newTrial(t, "codex")
	id := strings.Fields(c.Heed("correct", stampRule, "--ask", "Bash(touch *)"))[2]

	has(t, "the reason", c.run(ask("Stamp it.", sh("touch first"))).last().latest, stampRule, "heed allow "+id)
	c.Heed("allow", id)
	c.run(ask("Stamp it.", sh("touch second")))

	if c.Exists("first") || !c.Exists("second") {
		t.Errorf("the files are:\n%s", c.Run("ls"))
	}
}
