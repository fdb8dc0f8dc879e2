package main

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// pastSessions writes so many megabytes of Claude Code's transcripts, most of
// them tool output, as in real ones.
func (c *client) pastSessions(megabytes int) {
	const turn = `{"type":"user","uuid":"u%[1]d",%[2]s,"message":{"role":"user","content":%[3]q}}
{"type":"assistant","uuid":"a%[1]d",%[2]s,"message":{"content":[%[4]s]}}
{"type":"user","uuid":"r%[1]d",%[2]s,"message":{"content":[%[5]s]}}
`
	place := fmt.Sprintf(`"cwd":%q,"timestamp":"%sT12:00:00Z"`, c.dir, daysAgo(1))
	folder := "../home/.claude/projects/" + regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(c.dir, "-")
	output, n := c.paragraphs(8000), 0
	for session := range megabytes {
		var text strings.Builder
		for ; text.Len() < 1<<20; n++ {
			use := fmt.Sprintf(`{"type":"tool_use","id":"%d","name":"Bash","input":{"command":"git %s"}}`, n, c.name())
			result := fmt.Sprintf(`{"type":"tool_result","tool_use_id":"%d","content":%q}`, n, output)
			fmt.Fprintf(&text, turn, n, place, c.sentence(80), use, result)
		}
		c.write(fmt.Sprintf("%s/%d.jsonl", folder, session), text.String())
	}
}

// replays returns the rows of the commands that read past sessions.
func (c *client) replays() []row {
	write := sync.OnceFunc(func() { c.pastSessions(100) })
	over := func(name, expect string, command func() string) row {
		return row{name + ", 100 MB of sessions", func() call {
			write()
			return call{command: "heed " + command(), expect: expect}
		}}
	}
	return []row{
		over("`adopt`", "", func() string { return "adopt" }),
		over("`guards --replay`", "Read 100 past sessions", func() string { return "guards --replay" }),
		over("`correct --block`", "would have", func() string {
			return "correct '" + c.sentence(120) + "' --block 'Bash(git " + c.name() + " *)'"
		}),
	}
}

// longSession returns rows that compare an early turn with a late one, with daily logs on.
func (c *client) longSession() []row {
	after := func(name string, turns int) row {
		finish := func() {
			c.do(c.edit("PostToolUse", 0)())
			c.do(c.hook(event{Name: "Stop", Message: c.sentence(200)}, ""))
		}
		begin := sync.OnceFunc(func() {
			c.write("memory/heed.toml", "daily_log = true\n")
			c.do(c.start())
			for range turns {
				c.do(c.prompt(c.about(), ""))
				finish()
			}
		})
		return row{name, func() call {
			begin()
			finish()
			return c.prompt(c.about(), "")
		}}
	}
	return []row{after("A prompt from turn 10", 10), after("A prompt from turn 1,500", 1500)}
}
