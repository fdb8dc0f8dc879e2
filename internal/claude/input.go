package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// RunsShell reports whether the tool runs [Call.Command].
func (c *Call) RunsShell() bool {
	return c.Tool == "Bash" || c.Tool == "PowerShell" || c.Tool == "Monitor"
}

// Reads reports whether the tool shows the contents of [Call.Path].
func (c *Call) Reads() bool { return c.Tool == "Read" || c.Tool == "NotebookRead" || c.Tool == "Grep" }

// URL returns the address that WebFetch fetches.
func (c *Call) URL() string { return c.input.Get("url").Str }

// Skill returns the name of the skill that the call starts.
func (c *Call) Skill() string {
	name, _, _ := strings.Cut(cmp.Or(c.input.Get("skill").Str, c.input.Get("command").Str), " ")
	return strings.TrimPrefix(name, "/")
}

// A Change is text that a call puts into a file.
type Change struct {
	Old, New string
	// Blind is set when the call does not say what New replaces.
	Blind bool
}

// Changes returns what a tool that [Call.Writes] would write.
func (c *Call) Changes() []Change {
	edit := func(input gjson.Result) Change {
		return Change{Old: input.Get("old_string").Str, New: input.Get("new_string").Str}
	}
	switch c.Tool {
	case "Write":
		return []Change{{New: c.input.Get("content").Str, Blind: true}}
	case "NotebookEdit":
		return []Change{{New: c.input.Get("new_source").Str, Blind: c.input.Get("edit_mode").Str != "insert"}}
	case "MultiEdit":
		var changes []Change
		for _, input := range c.input.Get("edits").Array() {
			changes = append(changes, edit(input))
		}
		return changes
	}
	return []Change{edit(c.input)}
}

// Replaced returns the text that a blind change replaces, given the file.
func (c *Call) Replaced(file string) string {
	if c.Tool != "NotebookEdit" {
		return file
	}
	id := c.input.Get("cell_id").Str
	var source strings.Builder
	for _, cell := range gjson.Get(file, "cells").Array() {
		if own := cell.Get("id"); own.Str == id || !own.Exists() {
			for _, line := range cell.Get("source").Array() {
				source.WriteString(line.Str)
			}
		}
	}
	return source.String()
}

// Values returns the strings and numbers in the input, at any depth that a
// tool uses.
func (c *Call) Values() []string { return appendValues(nil, c.input, 32) }

func appendValues(values []string, v gjson.Result, depth int) []string {
	switch {
	case v.Type == gjson.String, v.Type == gjson.Number:
		return append(values, v.String())
	case v.Type == gjson.JSON && depth > 0:
		v.ForEach(func(_, inner gjson.Result) bool {
			values = appendValues(values, inner, depth-1)
			return true
		})
	}
	return values
}

// InputPath turns the name of one of the tool's arguments into a path for
// [Call.Field].
func InputPath(name string) string { return "tool_input." + name }
