package claude

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// A Call is the tool call of a tool event. Its methods decode only what they
// return, since an Edit carries the whole file.
type Call struct {
	ID   string
	Tool string
	// Error is set when the call failed. For Bash it holds the output too.
	Error string

	event           string
	input, response gjson.Result
}

// Field returns the value at a gjson path from the event's top level.
func (c *Call) Field(path string) (string, bool) {
	value := gjson.Get(c.event, path)
	return value.String(), value.Exists()
}

// Command returns the script of a shell tool.
func (c *Call) Command() string { return c.input.Get("command").Str }

// Path returns the file that a file tool works on.
func (c *Call) Path() string {
	return cmp.Or(c.input.Get("file_path").Str, c.input.Get("notebook_path").Str, c.input.Get("path").Str)
}

// Writes reports whether the tool is one that changes a file.
func (c *Call) Writes() bool {
	return c.Tool == "Write" || c.Tool == "Edit" || c.Tool == "MultiEdit" || c.Tool == "NotebookEdit"
}

// Task returns the type and the task of the subagent that the call starts.
func (c *Call) Task() (agentType, task string, ok bool) {
	if c.Tool != "Agent" && c.Tool != "Task" {
		return "", "", false
	}
	agentType = cmp.Or(c.input.Get("subagent_type").Str, "general-purpose")
	return agentType, c.input.Get("description").Str + "\n" + c.input.Get("prompt").Str, true
}
