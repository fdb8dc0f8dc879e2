package gemini

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/pkg/event"
)

func callOf(m *wire.Message) event.Call {
	c := call(m.Text("tool_name"), m.Get("tool_input"))
	if mcp := m.Get("mcp_context"); mcp.IsObject() {
		c.Kind, c.Tool = event.MCP, wire.MCP(mcp.Get("server_name").Str, mcp.Get("tool_name").Str).Tool
	}
	c.Event = event.JSON(m.Raw)
	if m.Name() != "AfterTool" {
		return c
	}
	response := m.Get("tool_response")
	c.Result = result(&c, response.Get("llmContent").Str, response.Get("error").IsObject())
	if shown := response.Get("returnDisplay"); c.Kind == event.Change && shown.IsObject() {
		c.Files[0].Created = shown.Get("isNewFile").Bool()
		c.Files[0].Original = func() (string, bool) {
			original := shown.Get("originalContent")
			return original.Str, original.Exists()
		}
	}
	return c
}

func call(tool string, input gjson.Result) (c event.Call) {
	arg := func(name string) string { return input.Get(name).Str }
	switch tool {
	case "run_shell_command":
		c = wire.Shell(arg("command"))
	case "write_file":
		c = wire.Write(arg("file_path"), arg("content"))
	case "replace":
		edit := event.Edit{Old: arg("old_string"), New: arg("new_string"), All: input.Get("allow_multiple").Bool()}
		c = wire.Edit(arg("file_path"), edit)
	case "read_file":
		c = wire.ReadFile(arg("file_path"))
	case "grep_search":
		c = wire.Grep(arg("dir_path"), arg("include_pattern"))
	case "glob", "list_directory":
		c = wire.Glob(arg("dir_path"), arg("pattern"))
	case "web_fetch":
		c = wire.Fetch(cmp.Or(arg("url"), firstURL(arg("prompt"))))
	case "google_web_search":
		c = wire.WebSearch()
	case "invoke_agent":
		c = wire.Subagent(arg("agent_name"), arg("prompt"))
	case "activate_skill":
		c = wire.Skill(arg("name"))
	default:
		c = event.Call{Tool: tool}
		// A transcript has only mcp_server_tool, which rules split in every way.
		if name, isMCP := strings.CutPrefix(tool, "mcp_"); isMCP {
			c = event.Call{Kind: event.MCP, Tool: "mcp__" + name}
		}
	}
	c.Input = event.JSON(input.Raw)
	return c
}

func firstURL(text string) string {
	for word := range strings.FieldsSeq(text) {
		if at := strings.Index(word, "http"); at >= 0 && strings.Contains(word[at:], "://") {
			return word[at:]
		}
	}
	return ""
}

// result reads what the model is told of a call. For a command that is
// "Output: ...", and then lines such as "Exit Code: 3".
func result(c *event.Call, told string, failed bool) event.Result {
	r := event.Result{Status: event.Succeeded}
	if c.Kind == event.Shell {
		r = shellResult(told)
		if background, _ := c.Input.Field("is_background"); background == "true" {
			r.Status = event.Unfinished
		}
	}
	if failed {
		r.Status = event.Failed
	}
	return r
}

func shellResult(told string) event.Result {
	told = strings.TrimSuffix(strings.TrimPrefix(told, "<untrusted_context>\n"), "\n</untrusted_context>")
	output, finished := strings.CutPrefix(told, "Output: ")
	if !finished { // it was cancelled, or took too long
		return event.Result{Status: event.Unfinished, Output: told}
	}
	status := event.Succeeded
	for {
		end := max(strings.LastIndexByte(output, '\n'), 0)
		switch label, _, _ := strings.Cut(output[end:], ": "); label {
		case "\nExit Code", "\nSignal":
			status = event.Failed
		case "\nProcess Group PGID", "\nBackground PIDs":
		default:
			return event.Result{Status: status, Output: output}
		}
		output = output[:end]
	}
}
