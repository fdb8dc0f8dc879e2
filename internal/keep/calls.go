package keep

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
)

// longestCall is when an agent's git command counts as over, though its end was never heard of.
const longestCall = time.Hour

// A call is a git command that an agent is running. Each has a file, so that
// one can begin and end without the ledger being read.
type call struct {
	file, name string
	began      time.Time
}

func (c *Clone) calls() (calls []call) {
	files, _ := os.ReadDir(c.file("calls"))
	for _, file := range files {
		path := c.file("calls", file.Name())
		began, name, _ := strings.Cut(readLine(path), " ")
		seconds, _ := strconv.ParseInt(began, 10, 64)
		calls = append(calls, call{path, name, time.Unix(seconds, 0)})
	}
	return calls
}

func (c *Clone) overdue(open call) bool {
	return open.name != "" && c.Now.Sub(open.began) > longestCall
}

// agentAtWork reports whether an agent is running a git command.
func (c *Clone) agentAtWork() bool {
	return slices.ContainsFunc(c.calls(), func(open call) bool { return open.name != "" && !c.overdue(open) })
}

func (c *Clone) openCall(name string) {
	if name != "" && c.Dir != "" && !c.ReadOnly {
		text := strconv.FormatInt(c.Now.Unix(), 10) + " " + name
		// Without it, what the command discards can still be restored.
		_ = disk.Replace(c.file("calls", disk.Key(name)), text, true)
	}
}

func (open call) closedBy(prefix string) bool {
	return prefix != "" && strings.HasPrefix(open.name, prefix)
}

func (c *Clone) closeCalls(prefix string) {
	if prefix == "" || c.ReadOnly {
		return
	}
	for _, open := range c.calls() {
		if open.closedBy(prefix) || c.overdue(open) {
			_ = os.Remove(open.file) // it ends by itself in time
		}
	}
}

// Closes reports whether a moment closes an agent's git command.
func (c *Clone) Closes(at Moment) bool {
	closed := func(open call) bool { return open.closedBy(at.End) || open.closedBy(at.Abandon) }
	return slices.ContainsFunc(c.calls(), closed)
}
