package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	adapters "heed/internal/client"
	"heed/internal/install"
)

// A dialect is how one client words the events that come most often. In each,
// COMMAND stands for a shell command, and OUTPUT for what it printed.
type dialect struct {
	name string
	// common holds the fields of every message, and record what the transcript ends with.
	common, transcript, record string
	prompt, before, after      string
}

func dialects() []dialect {
	const bash = `"tool_name":"Bash","tool_use_id":"1","tool_input":{"command":COMMAND}`
	const geminiShell = `"tool_name":"run_shell_command","tool_input":{"command":COMMAND}`
	const openCodeShell = `"tool_name":"bash","tool_input":{"command":COMMAND}`
	return []dialect{{
		name: "codex", common: `"turn_id":"1"`, transcript: "rollout-1.jsonl",
		record: `{"payload":{"item":{"type":"CommandExecution","id":"1","aggregated_output":OUTPUT,"exit_code":0}}}`,
		prompt: `"UserPromptSubmit"`, before: `"PreToolUse",` + bash,
		after: `"PostToolUse",` + bash + `,"tool_response":OUTPUT`,
	}, {
		name: "copilot", common: `"timestamp":NOW`, transcript: "events.jsonl",
		prompt: `"UserPromptSubmit"`, before: `"PreToolUse",` + bash,
		after: `"PostToolUse",` + bash + `,"tool_result":{"result_type":"success","text_result_for_llm":OUTPUT}`,
	}, {
		name: "gemini", common: `"timestamp":NOW`, transcript: "chats/session-1.jsonl", record: `{"content":OUTPUT}`,
		prompt: `"BeforeAgent"`, before: `"BeforeTool",` + geminiShell,
		after: `"AfterTool",` + geminiShell + `,"tool_response":{"llmContent":OUTPUT}`,
	}, {
		name: "opencode", common: `"client":"opencode"`, transcript: "none",
		prompt: `"Prompt"`, before: `"BeforeTool",` + openCodeShell,
		after: `"AfterTool",` + openCodeShell + `,"tool_response":{"exit":0,"output":OUTPUT}`,
	}}
}

// otherClients returns the rows to compare with Claude Code's `UserPromptSubmit, "ok"`,
// "PreToolUse Bash, no match" and "PostToolUse, nothing to log".
func (c *client) otherClients() (rows []row) {
	for _, d := range dialects() {
		in := func(name, fields, command string) row {
			return c.begun(d.name+": "+name, func() call { return c.say(d, fields, command) })
		}
		rows = append(rows,
			in(`a prompt, "ok"`, d.prompt+`,"prompt":"ok"`, ""),
			in("before a command", d.before, "go test ./... 2>&1 | tail -20"),
			in("after a command", d.after, "go test ./..."))
	}
	return rows
}

// say returns a message in a client's words, for the command that init registers with it.
func (c *client) say(d dialect, fields, command string) call {
	fill := strings.NewReplacer(
		"COMMAND", strconv.Quote(command), "OUTPUT", strconv.Quote(c.paragraphs(2000)),
		"NOW", strconv.Quote(time.Now().Format(time.RFC3339Nano)),
	).Replace
	c.write("../"+d.transcript, fill(d.record)+"\n")
	const form = `{"session_id":%q,"cwd":%q,"transcript_path":%q,%s,"hook_event_name":%s}`
	message := fmt.Sprintf(form, c.session, c.dir, c.dir+"/../"+d.transcript, fill(d.common), fill(fields))

	adapter := check(adapters.Named([]string{d.name}))[0]
	settings := check(adapter.Setup(install.Place{Program: "heed"}).Files[0].Register(nil))
	registered := ""
	for _, hook := range install.Find(settings) {
		registered = cmp.Or(registered, hook.Command)
	}
	return call{command: registered, stdin: message}
}
