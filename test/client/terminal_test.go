//go:build unix

package client

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// Only the interactive interface lets a person refuse a call with feedback.
func TestRefusalWithFeedbackProducesTheNudge(t *testing.T) {
	m := newMachine(t)
	// With this, the settings also get the record of what to keep, which must not raise a dialog.
	m.Write(".claude/settings.json", "{}")
	m.Heed("init")
	api := newAPI(script{turns: []turn{use(bash("touch stamp")), say("Understood, no stamp.")}})

	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	term := m.OpenTerminal("env", "ANTHROPIC_BASE_URL="+server.URL, m.client, "--permission-mode", "default")
	term.Await("SessionStart")
	term.Enter("Stamp the release.")
	term.Await("4. No")
	term.Press("Up")
	term.Await("❯ 4. No")
	term.Press("Tab")
	const empty, answer = "what to do differently", "Understood, no stamp."
	// The client's dialog now and then drops what was typed, and is empty again.
	for try := 0; try < 3 && !strings.Contains(term.Await(answer, empty), answer); try++ {
		term.Enter("we never make stamp files by hand")
		time.Sleep(time.Second)
	}
	term.Await(answer)

	has(t, "what follows the refusal", api.received(mainThread)[1].latest,
		"we never make stamp files by hand", "heed correct")
	lacks(t, "the corrections", m.Read("memory/corrections.md"), "stamp")
}
