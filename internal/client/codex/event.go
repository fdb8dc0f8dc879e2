package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"heed/internal/client/claude"
	"heed/internal/client/wire"
	"heed/internal/disk"
	"heed/pkg/event"
)

// Sent goes by the turn's id or, at the start and the end, by the transcript,
// which is null in a session that is not saved.
func (Client) Sent(m *wire.Message) bool {
	transcript := m.Get("transcript_path")
	return m.Has("turn_id") || transcript.Raw == "null" || strings.HasPrefix(filepath.Base(transcript.Str), "rollout-")
}

// Read reads a message.
func (Client) Read(m *wire.Message) wire.Meaning {
	e := m.Event(claude.KindOf(m.Name())) // it has copied that client's names
	// The message's cwd is the call's own, which may be outside the project.
	e.Launch, _ = os.Getwd()
	e.Turn = m.Text("turn_id")
	if e.Subagent != "" {
		e.Author = event.Agent
	}
	transcript := m.Text("transcript_path")
	e.Heard = func() time.Time { return lastRequest(transcript) }
	if m.Has("tool_name") {
		e.Call = call(m.Text("tool_name"), m.Get("tool_input"))
		e.Call.ID, e.Call.Event = m.Text("tool_use_id"), event.JSON(m.Raw)
	}
	if e.Kind == event.AfterCall {
		e.Call.Result = result(&e.Call, m.Get("tool_response"), transcript)
		wire.MarkCreated(&e.Call)
	}
	meaning := wire.Meaning{Event: e}
	if home, _ := os.UserHomeDir(); disk.Exists(userHooks(home)) {
		meaning.Copies = 5 * time.Second // the user's hook and the project's run at the same time
	}
	return meaning
}

func call(tool string, input gjson.Result) (c event.Call) {
	arg := func(name string) string { return input.Get(name).Str }
	switch {
	case tool == "Bash":
		c = wire.Shell(arg("command"))
	case tool == "apply_patch":
		c = wire.Patch(arg("command"))
	case tool == "view_image":
		c = wire.ReadFile(arg("path"))
	case strings.HasPrefix(tool, "mcp__"):
		c = event.Call{Kind: event.MCP, Tool: tool}
	case strings.HasSuffix(tool, "spawn_agent"): // its namespace is glued to the front
		c = wire.Subagent(cmp.Or(arg("agent_type"), "default"), arg("message"))
	default:
		c = event.Call{Tool: tool}
	}
	c.Input = event.JSON(input.Raw)
	return c
}

// result is that of a call that ran. A patch that fails has no event.
func result(c *event.Call, response gjson.Result, transcript string) event.Result {
	switch {
	case c.Kind == event.Shell:
		return event.Result{Status: commandStatus(transcript, c.ID, len(response.Raw)), Output: response.Str}
	case response.IsObject() && response.Get("isError").Bool():
		return event.Result{Status: event.Failed}
	}
	return event.Result{Status: event.Succeeded}
}

// commandStatus looks in the transcript, since the message has no exit code.
// Another thread writes the record just as the hook is started.
func commandStatus(transcript, id string, outputSize int) event.Status {
	const tries, pause = 10, 3 * time.Millisecond
	most := int64(8<<10 + 2*outputSize)
	for try := 0; try < tries && disk.Exists(transcript); try++ {
		record := wire.LastRecord(wire.Tail(transcript, most), `"type":"CommandExecution","id":"`+id+`"`)
		if code := record.Get("payload.item.exit_code"); code.Type == gjson.Number {
			return wire.Exited(code.Int())
		}
		if try > 0 {
			time.Sleep(pause)
		}
		// The transcript may hold more of the output than the message does.
		most = min(4*most, 4<<20)
	}
	return event.Unknown
}

// lastRequest returns when the model was last given the results of its calls,
// which is when the client counts the tokens.
func lastRequest(transcript string) time.Time {
	return wire.TimeOf(wire.LastRecord(wire.Tail(transcript, 256<<10), `"type":"token_count"`).Get("timestamp"))
}

// Encode returns a reply. One key that the client does not know would void it.
func (Client) Encode(e *event.Event, r event.Reply) []byte {
	r.Deny, r.Ask = cmp.Or(r.Deny, r.Ask), "" // asked to ask, the client runs the call
	return wire.Standard(e.Name, r).Line()
}
