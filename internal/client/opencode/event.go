package opencode

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/internal/disk"
	"heed/pkg/event"
)

// Sent goes by the name that the plugin puts into each message.
func (c Client) Sent(m *wire.Message) bool { return m.Text("client") == c.Name() }

func kindOf(name string) event.Kind {
	return wire.Names{
		event.Start:         "SessionStart",
		event.Prompt:        "Prompt",
		event.SubagentStart: "SubagentStart",
		event.BeforeCall:    "BeforeTool",
		event.AfterCall:     "AfterTool",
		event.AfterBatch:    "AfterBatch",
		event.Stop:          "Stop",
		event.End:           "SessionEnd",
	}.Kind(name)
}

// Read reads a message of the plugin's.
func (Client) Read(m *wire.Message) wire.Meaning {
	e := m.Event(kindOf(m.Name()))
	e.Prompt = unquoted(e.Prompt)
	e.Author = wire.AuthorOf(e.Prompt)
	if m.Has("tool_name") {
		input := m.Get("tool_input")
		e.Call = call(m.Text("tool_name"), input, m.Get("mcp_servers"))
		e.Call.ID, e.Call.Input, e.Call.Event = m.Text("tool_use_id"), event.JSON(input.Raw), event.JSON(m.Raw)
		if dir := input.Get("workdir").Str; e.Call.Kind == event.Shell && dir != "" {
			e.Launch, e.Cwd = e.Cwd, disk.Resolve(e.Cwd, dir)
		}
	}
	if e.Kind == event.AfterCall {
		finish(&e.Call, m.Get("tool_response"))
	}
	return wire.Meaning{Event: e}
}

// unquoted undoes what `opencode run` does to a prompt that has spaces.
func unquoted(prompt string) string {
	if len(prompt) < 2 || prompt[0] != '"' || prompt[len(prompt)-1] != '"' {
		return prompt
	}
	inner := prompt[1 : len(prompt)-1]
	if strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

func call(tool string, input, servers gjson.Result) event.Call {
	arg := func(name string) string { return input.Get(name).Str }
	switch tool {
	case "bash":
		return wire.Shell(arg("command"))
	case "write":
		return wire.Write(arg("filePath"), arg("content"))
	case "edit":
		edit := event.Edit{Old: arg("oldString"), New: arg("newString"), All: input.Get("replaceAll").Bool()}
		return wire.Edit(arg("filePath"), edit)
	case "apply_patch":
		return wire.Patch(arg("patchText"))
	case "read":
		return wire.ReadFile(arg("filePath"))
	case "grep":
		return wire.Grep(arg("path"), arg("include"))
	case "glob", "list":
		return wire.Glob(arg("path"), arg("pattern"))
	case "webfetch":
		return wire.Fetch(arg("url"))
	case "websearch":
		return wire.WebSearch()
	case "task":
		return wire.Subagent(arg("subagent_type"), arg("description")+"\n"+arg("prompt"))
	case "skill":
		return wire.Skill(arg("name"))
	}
	// An MCP tool is called server_tool, and one server's name may begin with another's.
	longest := ""
	for _, server := range servers.Array() {
		if strings.HasPrefix(tool, server.Str+"_") && len(server.Str) > len(longest) {
			longest = server.Str
		}
	}
	if longest == "" {
		return event.Call{Tool: tool}
	}
	return wire.MCP(longest, tool[len(longest)+1:])
}

// finish adds the result to a call. A file tool that fails has no event.
func finish(c *event.Call, response gjson.Result) {
	c.Result.Status = event.Succeeded
	switch exit := response.Get("exit"); {
	case c.Kind == event.Shell && exit.Type == gjson.Number:
		c.Result = event.Result{Status: wire.Exited(exit.Int()), Output: response.Get("output").Str}
	case c.Kind == event.Shell:
		c.Result = event.Result{Status: event.Unfinished, Output: response.Get("output").Str}
	case response.Get("isError").Bool():
		c.Result.Status = event.Failed
	case !response.Get("existed").Bool():
		wire.MarkCreated(c)
	}
}

// Encode returns a reply to the plugin, which has no way to ask the person.
func (Client) Encode(_ *event.Event, r event.Reply) []byte {
	return wire.Object{}.Text("context", r.Context).Text("message", r.Message).
		Text("deny", cmp.Or(r.Deny, r.Ask)).Text("continue", wire.AsFeedback(r.Continue)).Line()
}
