//go:build unix

package client

import (
	"strings"
	"testing"
	"time"

	"heed/test/rig"
)

// A screen says how to get through a client's own interface.
type screen struct {
	// dialogs holds, for each question at the first start, a text of it and then the keys that approve.
	dialogs [][]string
	// ready is shown once the client takes a prompt, and clear is the command for a new conversation.
	ready, clear string
}

func screenOf(client string) screen {
	return map[string]screen{
		"codex": {
			[][]string{{"Trust and continue", "Enter"}, {"Trust all and continue", "Down", "Enter"}},
			"for shortcuts", "/clear",
		},
		"copilot":  {[][]string{{"remember this folder", "Down", "Enter"}}, "server connected", "/clear"},
		"gemini":   {[][]string{{"Trust folder", "Enter"}, {"project-level hooks"}}, "Type your message", "/clear"},
		"opencode": {nil, "Ask anything", "/new"},
	}[client]
}

// settle gives an interface time to take keys. They drop those that come as they draw, or read them as a paste.
func settle() { time.Sleep(time.Second) }

func enter(term rig.Terminal, text string) {
	term.Press("-l", text)
	term.Await(text)
	settle()
	term.Press("Enter")
}

// openAndApprove starts the client as a person does for the first time.
func (c trial) openAndApprove(turns ...turn) (rig.Terminal, *session) {
	term, s := c.openTerminal(c.name, script{turns: turns, unapproved: true})
	for _, dialog := range screenOf(c.name).dialogs {
		term.Await(dialog[0])
		for _, key := range dialog[1:] {
			settle()
			term.Press(key)
		}
	}
	term.Await(screenOf(c.name).ready)
	settle()
	return term, s
}

func TestApprovalAndClearInTheTerminal(t *testing.T) {
	for _, client := range clients()[1:] {
		t.Run(client, func(t *testing.T) {
			c := newTrial(t, client)
			driverFor(client).prepare(c.machine, "", script{}) // doctor looks for the client's own settings
			before, err := c.Command(c.Binary, "doctor").CombinedOutput()
			if needs := len(screenOf(client).dialogs) > 0; (err != nil) != needs {
				t.Errorf("approval is needed: %v, and doctor says:\n%s", needs, before)
			}
			term, s := c.openAndApprove(say("The first answer."), say("The second answer."))
			c.Heed("doctor")

			enter(term, "Say something")
			term.Await("The first answer.")
			settle()
			enter(term, screenOf(client).clear)
			for deadline := time.Now().Add(rig.Patience); time.Now().Before(deadline); settle() {
				if !strings.Contains(term.Await(""), "The first answer.") {
					break
				}
			}
			settle()
			enter(term, "Say more")
			term.Await("The second answer.")

			for _, r := range s.requests(mainThread, 2) {
				hasOnce(t, "the context", r.text, pushRule)
			}
			lacks(t, "the new context", s.last().text, "Say something")
		})
	}
}

func TestUnapprovedHooksAreSkipped(t *testing.T) {
	for _, client := range []string{"codex", "copilot"} {
		t.Run(client, func(t *testing.T) {
			s := newTrial(t, client).run(script{prompts: []string{"Hello."}, unapproved: true})
			lacks(t, "the context", s.last().text, pushRule)
		})
	}
}

// `opencode run` exits before a plugin can hold the agent back.
func TestStopInOpenCodesTerminal(t *testing.T) {
	c := newTrial(t, "opencode")
	term, s := c.openAndApprove(c.guardTheStop()...)
	enter(term, "Add a module")
	term.Await("The changelog is written.")
	c.checkHeldStop(s)
}

func TestCopilotAsksThePerson(t *testing.T) {
	c := newTrial(t, "copilot")
	c.Heed("correct", stampRule, "--ask", "Bash(touch *)")
	term, _ := c.openAndApprove(sh("touch stamp"), say("It is stamped."))
	enter(term, "Stamp the release")
	term.Await("Leave the stamp files")
	c.expect(map[string]bool{"stamp": false})
	settle()
	term.Press("Enter")
	term.Await("It is stamped.")
	c.expect(map[string]bool{"stamp": true})
}
