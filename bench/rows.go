package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type event struct {
	Name      string    `json:"hook_event_name"`
	Session   string    `json:"session_id"`
	Cwd       string    `json:"cwd"`
	Source    string    `json:"source,omitempty"`
	Prompt    string    `json:"prompt,omitempty"`
	AgentID   string    `json:"agent_id,omitempty"`
	AgentType string    `json:"agent_type,omitempty"`
	Message   string    `json:"last_assistant_message,omitempty"`
	Tool      string    `json:"tool_name,omitempty"`
	Input     *input    `json:"tool_input,omitempty"`
	Response  *response `json:"tool_response,omitempty"`
	Error     string    `json:"error,omitempty"`
}

type input struct {
	Command string `json:"command,omitempty"`
	Path    string `json:"file_path,omitempty"`
	Old     string `json:"old_string,omitempty"`
	New     string `json:"new_string,omitempty"`
}

type response struct {
	Stdout   string `json:"stdout,omitempty"`
	Original string `json:"originalFile,omitempty"`
}

// A row is one thing to time on each memory.
type row struct {
	name string
	next func() call
}

// A client makes the calls of the rows.
type client struct {
	*bench
	*project
	session string
}

func (c *client) hook(e event, expect string) call {
	e.Session, e.Cwd = c.session, c.dir
	return call{stdin: string(check(json.Marshal(e))), expect: expect}
}

func (c *client) do(next call) string {
	_, out := c.run(c.project, next)
	return out
}

func (c *client) start() call {
	c.session = fmt.Sprintf("%016x", c.Uint64())
	return c.hook(event{Name: "SessionStart", Source: "startup"}, "heed-memory")
}

// begun returns a row whose calls each come in a session that has been briefed.
func (c *client) begun(name string, next func() call) row {
	return row{name, func() call {
		c.do(c.start())
		return next()
	}}
}

// about returns a few words of an entry.
func (c *client) about() string {
	text := []rune(c.texts[c.IntN(len(c.texts))])
	return string(text[:min(len(text), 70)])
}

func (c *client) shell(name, command, stdout string) call {
	e := event{Name: name, Tool: "Bash", Input: &input{Command: command}}
	if name == "PostToolUse" {
		e.Response = &response{Stdout: stdout}
	} else {
		e.Error = stdout
	}
	return c.hook(e, "")
}

func (c *client) commit() call {
	subject := c.sentence(50)
	return c.shell("PostToolUse", "git add -A && git commit -m '"+subject+"' -m '"+c.sentence(110)+"'",
		fmt.Sprintf("[main %07x] %s\n 2 files changed, 8 insertions(+)", c.Uint32()>>4, subject))
}

func (c *client) edit(name string, size int) func() call {
	return func() call {
		e := event{Name: name, Tool: "Edit"}
		e.Input = &input{Path: c.dir + "/src/app.go", Old: c.sentence(80), New: c.sentence(90)}
		if name == "PostToolUse" {
			e.Response = &response{Original: strings.Repeat(c.paragraphs(2000), size/2000)}
		}
		return c.hook(e, "")
	}
}

func (c *client) prompt(text, expect string) call {
	return c.hook(event{Name: "UserPromptSubmit", Prompt: text}, expect)
}

// recalling tries a prompt in another session first, since the briefing may
// hold all that it asks about.
func (c *client) recalling() call {
	for {
		text := "What do we know about " + c.about() + "?"
		c.do(c.start())
		if c.do(c.prompt(text, "")) != "" {
			c.do(c.start())
			return c.prompt(text, "heed-memory")
		}
	}
}

func (c *client) plain(e event, expect string) func() call {
	return func() call { return c.hook(e, expect) }
}

func (c *client) events() []row {
	return []row{
		{"SessionStart", c.start},
		{"SessionStart after a decision", func() call { c.do(c.commit()); return c.start() }},
		{"SessionStart, no cache", func() call {
			must(os.RemoveAll(filepath.Join(c.home, ".cache")))
			return c.start()
		}},
		c.begun("SessionStart on resume", c.plain(event{Name: "SessionStart", Source: "resume"}, "")),
		c.begun("SessionStart after compaction",
			c.plain(event{Name: "SessionStart", Source: "compact"}, "heed-memory")),
		{"UserPromptSubmit that recalls", c.recalling},
		c.begun("UserPromptSubmit, \"ok\"", func() call { return c.prompt("ok", "") }),
		c.begun("UserPromptSubmit, 20 KB", func() call { return c.prompt(c.paragraphs(20_000), "") }),
		c.begun("SubagentStart",
			c.plain(event{Name: "SubagentStart", AgentID: "a1", AgentType: "general-purpose"}, "heed-memory")),
		c.begun("PreToolUse Bash, no match",
			func() call { return c.shell("PreToolUse", "go test ./... 2>&1 | tail -20", "") }),
		c.begun("PreToolUse Edit, no match", c.edit("PreToolUse", 0)),
		c.begun("PostToolUse, nothing to log",
			func() call { return c.shell("PostToolUse", "go test ./...", c.paragraphs(2000)) }),
		c.begun("PostToolUse, 2 MB Edit", c.edit("PostToolUse", 2<<20)),
		{"PostToolUse that logs", c.commit},
		{"PostToolUse that asks git", func() call {
			c.write("../message", c.sentence(50))
			c.do(call{command: "echo $$ > app.go && git add app.go && git commit -qF ../message"})
			return c.shell("PostToolUse", "git commit -qF ../message", "")
		}},
		c.begun("PostToolUseFailure",
			func() call { return c.shell("PostToolUseFailure", "go vet ./...", "Exit code 1\n"+c.paragraphs(500)) }),
		c.begun("PostToolBatch", c.plain(event{Name: "PostToolBatch"}, "")),
		c.begun("Stop", func() call { return c.hook(event{Name: "Stop", Message: c.paragraphs(1000)}, "") }),
		c.begun("SessionEnd", c.plain(event{Name: "SessionEnd"}, "")),
	}
}
