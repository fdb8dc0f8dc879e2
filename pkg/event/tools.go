package event

// UnwatchedTools lists the bookkeeping tools, as rules spell them. They change
// nothing outside the conversation, so heed need not be started for them.
func UnwatchedTools() []string {
	return []string{
		"TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TaskOutput",
		"BashOutput", "ToolSearch", "CronList", "ListMcpResourcesTool", "StructuredOutput",
	}
}

// ReadOnlyTools lists the tools that can be guarded but decide nothing, so
// heed is started before them and need not be after.
func ReadOnlyTools() []string {
	return []string{
		"Read", "Glob", "Grep", "LS", "LSP", "NotebookRead", "WebFetch", "WebSearch", "ReadMcpResourceTool",
	}
}
