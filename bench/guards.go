package main

import (
	"fmt"
	"strings"
	"sync"
)

// guardChecks returns rows on the generated memory with fifty conditional
// guards more. They change it, so they come last.
func (c *client) guardChecks() []row {
	addGuards := sync.OnceFunc(func() {
		c.do(call{command: "rm -rf memory && cp -a ../generated memory"})
		c.write("memory/lessons.md", c.entries(50, func(i int) string {
			guard := [...]string{
				"`Bash(git commit *)` needs `Bash(make check# *)` since `Edit(*.go)`",
				"`Edit(src/**)` containing `console#\\.log`",
				"`Bash(git push *)` on-branch `release#/*`",
				"`mcp__shop__set_price` if `price < cost * 0.#`",
				"`Stop` needs `Edit(CHANGELOG#.md)` since `Edit(lib/**)`",
			}[i%5]
			return c.sentence(100) + "\n  - block: " + strings.ReplaceAll(guard, "#", fmt.Sprint(i/5))
		}))
		c.do(call{command: "heed status"})
	})
	const checks = "make check0 check1 check2 check3 check4 check5 check6 check7 check8 check9"
	after := func(name string, calls int, command string) row {
		begin := sync.OnceFunc(func() {
			addGuards()
			c.do(c.start())
			for range calls / 2 { // each of these changes what is owed
				c.do(c.edit("PostToolUse", 0)())
				c.do(c.shell("PostToolUse", checks, ""))
			}
		})
		return row{name, func() call {
			begin()
			return c.shell("PreToolUse", command, "")
		}}
	}
	const commit = "git add -A && git commit -m 'Round the totals'"
	return []row{
		after("50 guards, no rule matches", 0, "go test ./... 2>&1 | tail -20"),
		after("50 guards, a commit on call 1", 0, commit),
		after("50 guards, a commit on call 2,000", 2000, commit),
	}
}
