package claude

import "slices"

// UnwatchedTools lists the client's bookkeeping tools. They change nothing
// outside the conversation, so heed is never started for them.
func UnwatchedTools() []string {
	return []string{
		"TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TaskOutput",
		"BashOutput", "ToolSearch", "CronList", "ListMcpResourcesTool", "StructuredOutput",
	}
}

// Unwatched reports whether the tool is one of [UnwatchedTools].
func Unwatched(tool string) bool { return slices.Contains(UnwatchedTools(), tool) }

// ReadOnlyTools lists the tools that can be guarded but decide nothing, so
// heed is started before them and not after.
func ReadOnlyTools() []string {
	return []string{"Read", "Glob", "Grep", "LS", "LSP", "NotebookRead", "WebFetch", "WebSearch", "ReadMcpResourceTool"}
}
