package engine

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"heed/internal/effect"
	"heed/pkg/event"
)

// guarded returns a correction for each guard, such as "block: `Bash(npm *)`".
func guarded(guards ...string) (corrections string) {
	for i, g := range guards {
		corrections += fmt.Sprintf("- Rule %d\n  - %s\n", i+1, g)
	}
	return corrections
}

// verdict puts a reply into one word: the first of its text, where it has a choice of texts.
func verdict(r event.Reply) string {
	switch {
	case r.Deny != "":
		return strings.Fields(r.Deny)[0]
	case r.Ask != "":
		return "ask"
	case r.Continue != "":
		return "continue"
	case r.Context != "":
		return "remind"
	}
	return "run"
}

func TestTheStrongestGuardDecides(t *testing.T) {
	for _, c := range []struct {
		actions, want string
		canAsk        bool
	}{
		{"remind ask before block", "Blocked", true},
		{"remind ask before", "Paused", true},
		{"remind ask", "ask", true},
		{"remind before ask", "This", false}, // "This call needs the user's approval"
		{"remind", "remind", true},
		{"", "run", true},
	} {
		guards := []string{"block: `Bash(yarn *)`"}
		for action := range strings.FieldsSeq(c.actions) {
			guards = append(guards, action+": `Bash(npm *)`")
		}
		call := shellCall(event.BeforeCall, "npm install")
		call.CanAsk = c.canAsk
		if got := verdict(newConversation(t, guarded(guards...)).send(call).Reply); got != c.want {
			t.Errorf("%s: got %s, want %s", c.actions, got, c.want)
		}
	}
}

func TestWhatEachActionDoesOverASession(t *testing.T) {
	call, batch := shellCall(event.BeforeCall, "npm install"), event.Event{Kind: event.AfterBatch}
	stop, prompt := event.Event{Kind: event.Stop}, event.Event{Kind: event.Prompt, Prompt: "ok"}
	inSubagent := func(e event.Event) event.Event { e.Subagent = "a"; return e }
	feedback := event.Event{Kind: event.Prompt, Prompt: "ok", Author: event.Client}
	for _, c := range []struct {
		guard  string
		events []event.Event
		want   string
	}{
		{"block: `Bash(npm *)`", []event.Event{call, batch, call}, "Blocked run Blocked"},
		{"before: `Bash(npm *)`", []event.Event{call, batch, call, inSubagent(call)}, "Paused run run Paused"},
		{"remind: `Bash(npm *)`", []event.Event{call, call, inSubagent(call)}, "remind run remind"},
		{"block: `Stop`", []event.Event{stop, stop, stop}, "continue run continue"},
		{"block: `Stop`", []event.Event{stop, feedback, stop}, "continue run run"},
		{"block: `Stop`", []event.Event{stop, prompt, stop}, "continue run continue"},
		{"block: `Stop`", []event.Event{inSubagent(stop), {Kind: event.Stop, Continued: true}}, "run run"},
		{"before: `Stop`", []event.Event{stop, stop, stop}, "continue run run"},
	} {
		talk, got := newConversation(t, guarded(c.guard)), []string{}
		for _, e := range c.events {
			got = append(got, verdict(talk.send(e).Reply))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.guard, got, c.want)
		}
	}
}

func TestAPauseEndsThoughNoEventSaysSo(t *testing.T) {
	for _, c := range []struct {
		command string
		later   time.Duration
		want    string
	}{
		{"npm install", time.Second, "Paused"},
		{"npm install", retryAfter + time.Second, "run"},
		{"npm test", retryAfter + time.Second, "Paused"},
		{"npm test", longestHold + time.Second, "run"},
	} {
		talk := newConversation(t, guarded("before: `Bash(npm *)`"))
		talk.send(shellCall(event.BeforeCall, "npm install"))
		in := talk.input(shellCall(event.BeforeCall, c.command))
		in.Now = in.Now.Add(c.later)
		if got := verdict(Handle(in).Reply); got != c.want {
			t.Errorf("%s after %v: got %s, want %s", c.command, c.later, got, c.want)
		}
	}
}

func TestADenialConfirmsItsCorrectionOnceInASession(t *testing.T) {
	talk := newConversation(t, guarded("block: `Bash(npm *)`"))
	for _, want := range []string{"LogGuard CountFiring", "LogGuard"} {
		if got := names(talk.send(shellCall(event.BeforeCall, "npm install")).Effects); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnAgentCannotLiftAGuard(t *testing.T) {
	for command, denied := range map[string]bool{
		"rm memory/corrections.md":               true,
		"rm -r memory":                           true,
		"echo '- Other' > memory/corrections.md": true,
		"sed -i 2d memory/corrections.md":        true,
		"env -i heed allow 1234":                 true,

		"echo '- Other' >> memory/corrections.md": false,
		"cat memory/corrections.md":               false,
		"heed allow --help":                       false,
	} {
		talk := newConversation(t, guarded("block: `Bash(npm *)`"))
		if reason := talk.send(shellCall(event.BeforeCall, command)).Reply.Deny; (reason != "") != denied {
			t.Errorf("%s: the denial is %q", command, reason)
		}
	}
}

func TestOnlyThePersonsPromptAllowsACall(t *testing.T) {
	talk := newConversation(t, guarded("block: `Bash(npm *)`"))
	id := talk.send(shellCall(event.BeforeCall, "npm install")).Record.Stopped[0].ID.String()
	for _, c := range []struct {
		e    event.Event
		want bool
	}{
		{event.Event{Kind: event.Prompt, Prompt: "allow: " + id}, true},
		{event.Event{Kind: event.Prompt, Prompt: "`Allow: " + id[:4] + "`, and go on"}, true},
		{event.Event{Kind: event.AfterBatch, Refusals: []string{"allow: " + id}}, true},
		{event.Event{Kind: event.Prompt, Prompt: "do not allow: " + id}, false},
		{event.Event{Kind: event.Prompt, Prompt: "allow: " + id, Author: event.Agent}, false},
		{event.Event{Kind: event.Prompt, Prompt: "allow: " + id, Subagent: "a"}, false},
	} {
		if got := wants[effect.Allow](talk.send(c.e)); got != c.want {
			t.Errorf("%+v: allowed %v", c.e, got)
		}
	}
}

func TestAReadCountsBeforeItRunsOnlyIfItsEndGoesUnseen(t *testing.T) {
	for _, c := range []struct {
		kind         event.Kind
		status       event.Status
		unseen, want bool
	}{
		{event.BeforeCall, event.Unknown, true, true},
		{event.BeforeCall, event.Unknown, false, false},
		{event.AfterCall, event.Succeeded, false, true},
		{event.AfterCall, event.Failed, false, false},
	} {
		talk := newConversation(t, guarded("block: `Bash(npm *)` needs `Read(guide.md)`"))
		read := event.Call{Kind: event.Read, Tool: "Read", Path: "guide.md", Result: event.Result{Status: c.status}}
		out := talk.send(event.Event{Kind: c.kind, Call: read, EndsUnseen: c.unseen})
		if wants[effect.AddMarks](out) != c.want {
			t.Errorf("%+v: the effects are %s", c, names(out.Effects))
		}
	}
}
