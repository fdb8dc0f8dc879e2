package main

import (
	"strings"
	"sync"
)

// commands returns the rows of what an agent runs, or a person for one agent.
func (c *client) commands() []row {
	with := func(command string, text func() string) row {
		return row{"`" + command + "`", func() call { return call{command: "heed " + command + " '" + text() + "'"} }}
	}
	fresh := func() string { return c.sentence(170) }
	saved := func() string { return strings.Fields(c.do(call{command: "heed correct '" + fresh() + "'"}))[2] }
	session := func() string {
		c.do(c.start())
		c.do(c.commit())
		return c.session
	}
	known := sync.OnceValue(saved)
	guarded := sync.OnceValue(func() string {
		return strings.Fields(c.do(call{command: "heed correct '" + fresh() + "' --block 'Bash(deploy *)'"}))[2]
	})
	return []row{
		with("search", c.about), with("context --task", c.about), with("show", known),
		with("decide", fresh), with("learn", fresh), with("correct", fresh), with("correct --personal", fresh),
		with("confirm", known), with("forget", saved), with("promote", saved), with("share", saved),
		with("guards --try", func() string { return "git push" }), with("allow", guarded),
		with("trace", session), with("undo", session),
	}
}

// surveys returns the rows of what a person runs over the whole memory.
func (c *client) surveys() (rows []row) {
	for _, command := range []string{
		"status", "guards", "restore", "review", "review --html ../report.html", "diff", "doctor", "init", "commit",
	} {
		name, _, _ := strings.Cut(command, " ../")
		rows = append(rows, row{"`" + name + "`", func() call {
			if command == "commit" {
				c.do(c.commit())
			}
			line := "heed " + command
			if command == "doctor" {
				line += "; true" // it exits 1 here, since not all the corrections fit
			}
			return call{command: line, env: []string{"HEED_AGENT="}}
		}})
	}
	return rows
}

// overhauls returns the rows of what changes much at once, each time on the
// memory as it was generated.
func (c *client) overhauls() []row {
	afresh := func(name, command string) row {
		return row{name, func() call {
			c.do(call{command: "rm -rf memory .git/heed && cp -a ../generated memory && " +
				"git add -A && git commit -q --allow-empty -m Reset && heed status"})
			return call{command: command, env: []string{"HEED_AGENT="}}
		}}
	}
	texts := c.texts
	c.topics("../notes", 50)
	c.texts = texts
	return []row{
		afresh("`commit` of the whole log", "heed commit"),
		afresh("`review --apply`", "heed review --apply"),
		afresh("`import` of 50 notes", "heed import ../notes"),
	}
}
