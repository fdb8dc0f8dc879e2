package guard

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

// Tools lists the client's own tools that a rule can name. The client adds
// tools often, so the list serves to catch misspellings and no more.
func Tools() []string {
	return slices.Concat([]string{
		"Bash", "PowerShell", "Edit", "Write", "MultiEdit", "NotebookEdit", "Agent", "Task", "Skill",
		"AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "EnterWorktree", "ExitWorktree", "Monitor",
		"TaskStop", "KillShell", "SendMessage", "CronCreate", "CronDelete",
	}, ReadOnlyTools())
}
