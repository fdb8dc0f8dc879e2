package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"heed/internal/client/wire"
	"heed/internal/disk"
	"heed/pkg/event"
)

// Sent goes by the event's name or, where other clients have that too, by the transcript's.
func (Client) Sent(m *wire.Message) bool {
	if name := m.Name(); name != "SessionStart" && name != "SessionEnd" {
		return kindOf(name) != event.Other
	}
	inChats := filepath.Base(filepath.Dir(m.Text("transcript_path"))) == "chats"
	return m.Has("timestamp") && (inChats || m.Get("transcript_path").Raw == `""`)
}

func kindOf(name string) event.Kind {
	return wire.Names{
		event.Start:      "SessionStart",
		event.Prompt:     "BeforeAgent",
		event.BeforeCall: "BeforeTool",
		event.AfterCall:  "AfterTool",
		event.AfterBatch: "PreCompress", // it comes before every request to the model
		event.Stop:       "AfterAgent",
		event.End:        "SessionEnd",
	}.Kind(name)
}

// Read reads a message. Text reaches the model safely only with a prompt or a
// tool's result: at a start it is lost after /clear, and damages a headless session.
func (Client) Read(m *wire.Message) wire.Meaning {
	e := m.Event(kindOf(m.Name()))
	e.Prompt, e.FinalMessage = withoutHookText(e.Prompt), m.Text("prompt_response")
	e.Author = wire.AuthorOf(e.Prompt)
	if m.Has("tool_name") {
		e.Call = callOf(m)
	}
	if dir := m.Get("tool_input").Get("dir_path").Str; e.Call.Kind == event.Shell && dir != "" {
		e.Launch, e.Cwd = e.Cwd, disk.Resolve(e.Cwd, dir)
	}
	meaning := wire.Meaning{Event: e, Context: wire.Postponed}
	switch {
	case e.Kind == event.Prompt || e.Kind == event.AfterCall:
		meaning.Context = wire.WithPostponed
		if compressed(m.Text("transcript_path")) {
			meaning.Before = alongside(e, event.Start)
			meaning.Before.Source = event.Compact
		}
	case e.Call.Kind == event.Subagent:
		// A subagent has no events of its own, so its briefing joins its task.
		meaning.Context, meaning.After = wire.Direct, alongside(e, event.SubagentStart)
		meaning.After.Subagent, meaning.After.AgentType = disk.Key(m.Raw), e.Call.Name
	}
	return meaning
}

// alongside returns an event in the same session as e.
func alongside(e *event.Event, kind event.Kind) *event.Event {
	return &event.Event{Kind: kind, Name: e.Name, Session: e.Session, Launch: e.Launch, Cwd: e.Cwd}
}

// withoutHookText returns a prompt without what hooks have put before and after it.
func withoutHookText(prompt string) string { return wire.Without("hook_context", prompt) }

// compressed reports whether the transcript has gained a summary since the last
// look. No event says so.
func compressed(transcript string) bool {
	const most = 8 << 20
	info, err := os.Stat(transcript)
	if err != nil {
		return false
	}
	unread := info.Size() - wire.Swap("gemini-transcripts", transcript, info.Size())
	return unread > 0 && strings.Contains(wire.Tail(transcript, min(unread, most)), `"removeIds":[`)
}

// Encode returns a reply. The client ignores a denial in Claude Code's form.
func (Client) Encode(e *event.Event, r event.Reply) []byte {
	var out wire.Object
	// Asked to ask, a headless session would wait for ever.
	if reason := cmp.Or(r.Deny, r.Ask, wire.AsFeedback(r.Continue)); reason != "" {
		out = out.Text("decision", "deny").Text("reason", reason)
	} else if r.Context != "" {
		out = out.Object("hookSpecificOutput", delivery(e, r.Context))
	}
	return out.Text("systemMessage", r.Message).Line()
}

// delivery returns the part of a reply that takes text to the model.
func delivery(e *event.Event, text string) wire.Object {
	specific := wire.Object{}.Text("hookEventName", e.Name)
	if e.Kind != event.BeforeCall {
		return specific.Text("additionalContext", text)
	}
	task := wire.Object{}.Text("agent_name", e.Call.Name).Text("prompt", e.Call.Text+"\n\n"+text)
	return specific.Object("tool_input", task)
}
