package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"heed/internal/plain"
)

// Stop is the rule for the end of the agent's turn.
const Stop = "Stop"

const mcpPrefix = "mcp__"

// Tools lists the tools that a rule can name, in any client. Clients add
// tools often, so the list serves to catch misspellings and no more.
func Tools() []string {
	return slices.Concat([]string{
		"Bash", "PowerShell", "Edit", "Write", "MultiEdit", "NotebookEdit", "Agent", "Task", "Skill",
		"AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "EnterWorktree", "ExitWorktree", "Monitor",
		"TaskStop", "KillShell", "SendMessage", "CronCreate", "CronDelete",
	}, ReadOnlyTools())
}

// UnwatchedTools lists the bookkeeping tools. They change nothing
// outside the conversation, so heed need not be started for them.
func UnwatchedTools() []string {
	return []string{
		"TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TaskOutput",
		"BashOutput", "ToolSearch", "CronList", "ListMcpResourcesTool", "StructuredOutput",
	}
}

// ReadOnlyTools lists the tools that can be guarded but decide nothing, so
// heed is started before them and need not be after one that succeeds.
func ReadOnlyTools() []string {
	return []string{
		"Read", "Glob", "Grep", "LS", "LSP", "NotebookRead", "WebFetch", "WebSearch", "ReadMcpResourceTool",
	}
}

// checkTool accepts any name that could be a tool's, unless it is close to a
// known one: the client gains tools faster than heed is released.
func checkTool(tool, rule string) error {
	odd := strings.ContainsFunc(tool, func(r rune) bool { return !isNameByte(r) && !strings.ContainsRune("-.*", r) })
	if name, ok := strings.CutPrefix(tool, mcpPrefix); ok {
		if odd || name == "" || strings.HasSuffix(name, "__") {
			return fmt.Errorf("%s is not an MCP tool's name; write mcp__server or mcp__server__tool", tool)
		}
		return nil
	}
	if slices.Contains(UnwatchedTools(), tool) {
		return fmt.Errorf("heed is never started for %s, which only keeps the agent's books; "+
			"use a deny rule in the client's settings", tool)
	}
	if tool == "*" || slices.Contains(Tools(), tool) {
		return nil
	}
	capital := tool != "" && 'A' <= tool[0] && tool[0] <= 'Z'
	near := plain.Nearest(tool, append(Tools(), Stop))
	onlyCaseDiffers := strings.EqualFold(near, tool) && tool != "ls" && tool != "grep"
	switch {
	case tool == "":
		return fmt.Errorf("%s names no tool; write Bash%s for a command or Edit%s for a path", rule, rule, rule)
	case tool == "SubagentStop":
		return errors.New("a guard cannot hold back a subagent; write Stop, which counts the calls of subagents too")
	case near != "" && !odd && (capital || tool != rule || onlyCaseDiffers):
		return fmt.Errorf("there is no tool %s; write %s%s", tool, near, rule[len(tool):])
	case strings.HasPrefix(strings.ToLower(tool), "mcp_"):
		return fmt.Errorf("%s is not an MCP tool's name; write mcp__server__tool, with double underscores", tool)
	case !strings.Contains(rule, " ") && tool == rule && strings.ContainsAny(rule, "/."):
		return fmt.Errorf("%s names no tool; for a path write Edit(%s)", rule, rule)
	case (odd || !capital) && !strings.Contains(rule, "*"):
		return fmt.Errorf("%s names no tool; for a command write Bash(%s *)", rule, rule)
	case odd || !capital:
		return fmt.Errorf("%s names no tool; for a command write Bash(%s)", rule, rule)
	}
	return nil
}

// isNameByte reports whether r may stand in the name of a tool or a field.
func isNameByte(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}
