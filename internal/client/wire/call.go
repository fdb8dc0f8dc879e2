package wire

import "heed/pkg/event"

// The functions here give each kind of call the name that rules know it by.

// Shell returns the call that runs a script.
func Shell(command string) event.Call {
	return event.Call{Kind: event.Shell, Tool: "Bash", Command: command}
}

// Write returns the call that gives a file its whole text.
func Write(path, text string) event.Call {
	files := []event.FileChange{{Path: path, Whole: true, Text: text}}
	return event.Call{Kind: event.Change, Tool: "Write", Files: files}
}

// Edit returns the call that replaces a text in a file.
func Edit(path string, edit event.Edit) event.Call {
	return Change(event.FileChange{Path: path, Edits: []event.Edit{edit}})
}

// Change returns the call that changes files in any way.
func Change(files ...event.FileChange) event.Call {
	return event.Call{Kind: event.Change, Tool: "Edit", Files: files}
}

// ReadFile returns the call that shows a file.
func ReadFile(path string) event.Call { return event.Call{Kind: event.Read, Tool: "Read", Path: path} }

// Grep returns the call that searches the text of a file, or of the files in a folder that match a pattern.
func Grep(path, files string) event.Call {
	return event.Call{Kind: event.Read, Tool: "Grep", Path: path, Pattern: files}
}

// Glob returns the call that lists files by name.
func Glob(path, files string) event.Call { return event.Call{Tool: "Glob", Path: path, Pattern: files} }

// Fetch returns the call that fetches a page.
func Fetch(url string) event.Call { return event.Call{Kind: event.Fetch, Tool: "WebFetch", URL: url} }

// WebSearch returns the call that searches the web.
func WebSearch() event.Call { return event.Call{Tool: "WebSearch"} }

// Subagent returns the call that gives a task to a subagent.
func Subagent(agentType, task string) event.Call {
	return event.Call{Kind: event.Subagent, Tool: "Agent", Name: agentType, Text: task}
}

// Skill returns the call that starts a skill.
func Skill(name string) event.Call { return event.Call{Kind: event.Skill, Tool: "Skill", Name: name} }

// MCP returns the call of an MCP server's tool.
func MCP(server, tool string) event.Call {
	return event.Call{Kind: event.MCP, Tool: "mcp__" + server + "__" + tool}
}

// Exited returns the status of a command that ended with a code.
func Exited(code int64) event.Status {
	if code != 0 {
		return event.Failed
	}
	return event.Succeeded
}

// MarkCreated notes that the files which a call wrote whole are new.
func MarkCreated(c *event.Call) {
	for i := range c.Files {
		c.Files[i].Created = c.Files[i].Whole && c.Succeeded()
	}
}
