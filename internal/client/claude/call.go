package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"heed/pkg/event"
)

func (m *message) call() event.Call {
	c := event.Call{ID: m.callID, Tool: m.tool, Input: event.JSON(m.input.Raw)}
	arg := func(name string) string { return m.input.Get(name).Str }
	path := func() string { return cmp.Or(arg("file_path"), arg("notebook_path"), arg("path")) }
	switch m.tool {
	case "Bash", "PowerShell", "Monitor":
		c.Kind, c.Command, c.Files = event.Shell, arg("command"), m.changedByScript()
		c.RootVariable = launchVariable
	case "Write", "Edit", "MultiEdit", "NotebookEdit":
		c.Kind, c.Files = event.Change, []event.FileChange{m.change(path())}
	case "Read", "NotebookRead", "Grep":
		c.Kind, c.Path, c.Pattern = event.Read, path(), arg("glob")
	case "Glob":
		c.Path, c.Pattern = path(), arg("pattern")
	case "WebFetch":
		c.Kind, c.URL = event.Fetch, arg("url")
	case "Agent", "Task":
		c.Kind, c.Name = event.Subagent, cmp.Or(arg("subagent_type"), "general-purpose")
		c.Text = arg("description") + "\n" + arg("prompt")
	case "Skill":
		name, _, _ := strings.Cut(cmp.Or(arg("skill"), arg("command")), " ")
		c.Kind, c.Name = event.Skill, strings.TrimPrefix(name, "/")
	case "AskUserQuestion":
		c.Kind = event.Question
	case "ExitPlanMode":
		c.Kind, c.Text = event.Plan, cmp.Or(m.response.Get("plan").Str, arg("plan"))
	default:
		c.Path = path()
		if strings.HasPrefix(m.tool, "mcp__") {
			c.Kind = event.MCP
		}
	}
	if m.name != PreToolUse {
		c.Result = m.result(c.Kind)
	}
	return c
}

func (m *message) change(path string) event.FileChange {
	f := event.FileChange{Path: path}
	switch m.tool {
	case "Write":
		f.Whole, f.Text = true, m.input.Get("content").Str
		f.Created = m.response.Get("type").Str == "create"
	case "NotebookEdit":
		f.Edits = []event.Edit{{New: m.input.Get("new_source").Str}}
		if m.input.Get("edit_mode").Str != "insert" {
			f.Replaced = m.cellSource
		}
	case "MultiEdit":
		for _, input := range m.input.Get("edits").Array() {
			f.Edits = append(f.Edits, edit(input))
		}
	default:
		f.Edits = []event.Edit{edit(m.input)}
	}
	f.Original = func() (string, bool) {
		original := m.response.Get("originalFile")
		return original.Str, original.Type == gjson.String || f.Created
	}
	return f
}

// changedByScript returns the files that the client saw a shell command change.
func (m *message) changedByScript() (files []event.FileChange) {
	diff := m.response.Get("bashEditDiff")
	for _, list := range [...]string{"changedFiles", "createdFiles", "deletedFiles"} {
		for _, path := range diff.Get(list).Array() {
			files = append(files, event.FileChange{Path: path.Str, Deleted: list == "deletedFiles"})
		}
	}
	return files
}

func edit(input gjson.Result) event.Edit {
	return event.Edit{
		Old: input.Get("old_string").Str, New: input.Get("new_string").Str, All: input.Get("replace_all").Bool(),
	}
}

// cellSource returns the text of the notebook's cell that the call rewrites.
func (m *message) cellSource(notebook string) string {
	id := m.input.Get("cell_id").Str
	var source strings.Builder
	for _, cell := range gjson.Get(notebook, "cells").Array() {
		if own := cell.Get("id"); own.Str == id || !own.Exists() {
			for _, line := range cell.Get("source").Array() {
				source.WriteString(line.Str)
			}
		}
	}
	return source.String()
}
