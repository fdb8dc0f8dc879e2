//go:build unix

package client

import (
	"fmt"
	"strings"
)

// Scenarios are written in Claude Code's calls. This file puts them into the
// words of the other clients.

// patch is a call that only some clients' models make.
func patch(body string) call {
	return call{tool: "Patch", input: object{"text": "*** Begin Patch\n" + body + "*** End Patch\n"}}
}

// asPatch returns the patch that does what a Write or an Edit does.
func asPatch(c call) call {
	marked := func(sign, key string) (lines string) {
		for line := range strings.Lines(c.input[key].(string)) {
			lines += sign + strings.TrimSuffix(line, "\n") + "\n"
		}
		return lines
	}
	path := c.input["file_path"]
	switch c.tool {
	case "Write":
		return patch(fmt.Sprintf("*** Add File: %s\n%s", path, marked("+", "content")))
	case "Edit":
		hunk := marked("-", "old_string") + marked("+", "new_string")
		return patch(fmt.Sprintf("*** Update File: %s\n@@\n%s", path, hunk))
	}
	return c
}

// renamed returns a call with its arguments under other names, given as "new=old".
func (c call) renamed(tool string, names ...string) nativeCall {
	input := object{}
	for _, pair := range names {
		name, old, _ := strings.Cut(pair, "=")
		input[name] = c.input[old]
		if input[name] == nil {
			input[name] = old
		}
	}
	return nativeCall{tool: tool, input: input}
}

// mcp returns a call with an MCP tool's name in another format. Other tools keep theirs.
func (c call) mcp(format string) nativeCall {
	parts := strings.Split(c.tool, "__")
	if len(parts) != 3 {
		return nativeCall{tool: c.tool, input: c.input}
	}
	return nativeCall{tool: fmt.Sprintf(format, parts[1], parts[2]), input: c.input}
}

// codexCall calls tools from JavaScript, as current models do.
func codexCall(c call) nativeCall {
	inner := nativeCall{tool: c.tool, input: c.input}
	c = asPatch(c)
	switch c.tool {
	case "Agent":
		spawn := c.renamed("spawn_agent", "message=prompt", "task_name=work", "fork_turns=none")
		spawn.namespace = "collaboration"
		return spawn
	case "wait_agent":
		return nativeCall{"collaboration", c.tool, c.input}
	case "Bash":
		inner = c.renamed("exec_command", "cmd=command")
	case "Patch":
		inner = nativeCall{tool: "apply_patch", input: c.input["text"]}
	}
	return nativeCall{tool: "exec", input: "text(await tools." + inner.tool + "(" + toJSON(inner.input) + "))"}
}

func copilotCall(c call) nativeCall {
	switch c.tool {
	case "Bash":
		return c.renamed("bash", "command=command", "description=A step")
	case "Read":
		return c.renamed("view", "path=file_path")
	case "Write":
		return c.renamed("create", "path=file_path", "file_text=content")
	case "Edit":
		return c.renamed("edit", "path=file_path", "old_str=old_string", "new_str=new_string")
	case "Patch":
		return nativeCall{tool: "apply_patch", input: c.input["text"]}
	case "Agent":
		return c.renamed("task", "prompt=prompt", "description=description", "agent_type=subagent_type",
			"name=work", "mode=sync")
	}
	return c.mcp("%s-%s")
}

func geminiCall(c call) nativeCall {
	switch c.tool {
	case "Bash":
		return c.renamed("run_shell_command", "command=command")
	case "Read":
		return c.renamed("read_file", "file_path=file_path")
	case "Write":
		return c.renamed("write_file", "file_path=file_path", "content=content")
	case "Edit":
		return c.renamed("replace", "file_path=file_path", "old_string=old_string", "new_string=new_string",
			"instruction=A step")
	case "Agent":
		return c.renamed("invoke_agent", "prompt=prompt", "agent_name=generalist")
	}
	return c.mcp("mcp_%s_%s")
}

func openCodeCall(c call) nativeCall {
	switch c.tool {
	case "Bash":
		return c.renamed("bash", "command=command", "description=A step")
	case "Read":
		return c.renamed("read", "filePath=file_path")
	case "Write":
		return c.renamed("write", "filePath=file_path", "content=content")
	case "Edit":
		return c.renamed("edit", "filePath=file_path", "oldString=old_string", "newString=new_string")
	case "Patch":
		return c.renamed("apply_patch", "patchText=text")
	case "Agent":
		return c.renamed("task", "prompt=prompt", "description=description", "subagent_type=general")
	}
	return c.mcp("%s_%s")
}
