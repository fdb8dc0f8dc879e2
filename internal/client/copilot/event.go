package copilot

import (
	"cmp"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"heed/internal/client/claude"
	"heed/internal/client/wire"
	"heed/pkg/event"
)

// Sent goes by the timestamp, and by a transcript that is this client's or not named.
func (Client) Sent(m *wire.Message) bool {
	transcript := m.Text("transcript_path")
	return m.Has("timestamp") && (transcript == "" || filepath.Base(transcript) == "events.jsonl")
}

// nameOf makes up for the one event that comes without its name.
func nameOf(m *wire.Message) string {
	if m.Name() == "" && m.Has("agentName") && !m.Has("stopReason") {
		return "SubagentStart"
	}
	return cmp.Or(m.Name(), "an event in camelCase")
}

func kindOf(name string, inSubagent bool) event.Kind {
	switch kind := claude.KindOf(name); {
	case name == "PreCompact": // the only sign of compaction
		return event.Start
	case !inSubagent, kind == event.SubagentStart, kind == event.BeforeCall, kind == event.AfterCall:
		return kind
	}
	return event.Other // a subagent's task comes as a prompt, and it has a Stop of its own
}

// Read reads a message.
func (Client) Read(m *wire.Message) wire.Meaning {
	name := nameOf(m)
	e := m.Event(kindOf(name, m.Text("agent_id") != ""))
	e.Name, e.Author = name, wire.AuthorOf(e.Prompt)
	e.Session = cmp.Or(m.Text("parent_agent_id"), e.Session, m.Text("sessionId"))
	e.CanAsk = true // where nobody is there to ask, the client denies the call itself
	sent := wire.TimeOf(m.Get("timestamp"))
	// The calls of one reply of the model's share their timestamp.
	e.Heard = func() time.Time { return sent }
	if m.Has("tool_name") {
		e.Call = call(m.Text("tool_name"), m.Get("tool_input"))
		e.Call.Event = event.JSON(m.Raw)
		e.EndsUnseen = claude.EndsUnseen(e.Call.Tool) // it may be running that client's hooks
	}
	meaning := wire.Meaning{Event: e}
	meaning.Copies = time.Minute // they come one after another, among other hooks
	switch {
	case name == "PreCompact":
		e.Source, meaning.Context = event.Compact, wire.Postponed
	case e.Kind == event.Start: // also a resumed session has lost its briefing
		e.Source = event.Startup
	case e.Kind == event.Prompt:
		meaning.Context = wire.WithPostponed
	case e.Kind == event.AfterCall:
		e.Call.Result, meaning.Context = result(e.Call.Kind, m), wire.WithPostponed
		wire.MarkCreated(&e.Call) // its tools do not overwrite
	case e.Kind == event.Stop:
		e.AwaitFinalMessage = sync.OnceValue(func() string { return finalMessage(m.Text("transcript_path"), sent) })
	}
	return meaning
}

// call takes a tool by the name that hooks are given, or by the one in transcripts.
func call(tool string, input gjson.Result) (c event.Call) {
	arg := func(name string) string { return input.Get(name).Str }
	switch strings.ToLower(tool) {
	case "bash":
		c = wire.Shell(arg("command"))
	case "powershell":
		c = event.Call{Kind: event.Shell, Tool: "PowerShell", Command: arg("command")}
	case "write", "create":
		c = wire.Write(arg("path"), arg("file_text"))
	case "edit", "apply_patch":
		c = wire.Edit(arg("path"), event.Edit{Old: arg("old_str"), New: arg("new_str")})
		if patch := cmp.Or(input.Str, arg("input")); wire.IsPatch(patch) {
			c = wire.Patch(patch)
		}
	case "read", "view":
		c = wire.ReadFile(arg("path"))
	case "grep", "rg":
		c = wire.Grep(cmp.Or(arg("paths"), arg("paths.0"), arg("path")), arg("glob"))
	case "glob":
		c = wire.Glob(cmp.Or(arg("paths"), arg("paths.0"), arg("path")), arg("pattern"))
	case "webfetch", "web_fetch":
		c = wire.Fetch(arg("url"))
	case "websearch", "web_search":
		c = wire.WebSearch()
	case "agent", "task":
		c = wire.Subagent(arg("agent_type"), arg("description")+"\n"+arg("prompt"))
	case "skill":
		c = wire.Skill(arg("skill"))
	default:
		c = otherCall(tool)
	}
	c.Input = event.JSON(input.Raw)
	return c
}

// otherCall knows an MCP tool by the dash after its server's name. With more
// dashes than one there is no telling which it is, and rules try each.
func otherCall(tool string) event.Call {
	switch server, name, _ := strings.Cut(tool, "-"); strings.Count(tool, "-") {
	case 0:
		return event.Call{Tool: tool}
	case 1:
		return wire.MCP(server, name)
	}
	return event.Call{Kind: event.MCP, Tool: "mcp__" + tool}
}

func result(kind event.CallKind, m *wire.Message) event.Result {
	r := m.Get("tool_result")
	switch {
	case r.Get("result_type").Str != "success":
		return event.Result{Status: event.Failed, Output: m.Text("error")}
	case kind == event.Shell:
		return shellResult(r.Get("text_result_for_llm").Str)
	}
	return event.Result{Status: event.Succeeded}
}

// shellResult reads the client's last line, such as "<shellId: 1 completed with exit code 3>".
func shellResult(text string) event.Result {
	end := strings.LastIndexByte(strings.TrimSpace(text), '\n') + 1
	switch output, last := text[:end], strings.TrimSpace(text[end:]); {
	case strings.HasSuffix(last, " exit code 0>"):
		return event.Result{Status: event.Succeeded, Output: output}
	case strings.Contains(last, " exit code "):
		return event.Result{Status: event.Failed, Output: output}
	}
	return event.Result{Status: event.Unfinished, Output: text}
}

// finalMessage looks in the transcript, since Stop does not carry the message.
// The client writes its transcript a tenth of a second late, and after a quick
// first turn it has not even made the file.
func finalMessage(transcript string, stopped time.Time) string {
	const patience, pause, most = 1200 * time.Millisecond, 10 * time.Millisecond, 128 << 10
	tail := wire.Tail(transcript, most)
	// The wait counts from now, since a busy machine starts the hook late.
	expected := transcript != "" && time.Since(stopped).Abs() < time.Minute
	for began := time.Now(); expected && time.Since(began) < patience && !hasStop(tail, stopped); {
		time.Sleep(pause)
		tail = wire.Tail(transcript, most)
	}
	message := wire.LastRecord(tail, `"type":"assistant.message"`)
	if message.Get("agentId").Exists() || message.Get("data.toolRequests.#").Int() > 0 {
		return ""
	}
	return message.Get("data.content").Str
}

func hasStop(tail string, stopped time.Time) bool {
	last := wire.LastRecord(tail, `"hookType":"agentStop","input"`)
	return last.Get("data.input.timestamp").Int() >= stopped.UnixMilli()
}

// Encode returns a reply. The client shows no systemMessage, and takes
// additionalContext in Claude Code's form only before a call.
func (Client) Encode(e *event.Event, r event.Reply) (out []byte) {
	if r.Message != "" {
		out = wire.Object{}.Text("type", "progress").Text("message", r.Message).Line()
	}
	context := ""
	if e.Name != "PreToolUse" {
		context, r.Context = r.Context, ""
	}
	r.Message, r.Continue = "", wire.AsFeedback(r.Continue)
	return append(out, wire.Standard(e.Name, r).Text("additionalContext", context).Line()...)
}
