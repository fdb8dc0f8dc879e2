package claude

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Input returns the call's arguments as the client sent them.
func (c *Call) Input() string { return c.input.Raw }

// Result returns what a Write or Edit makes of a file's text.
func (c *Call) Result(text string) string {
	if c.Tool == "Write" {
		return c.input.Get("content").Str
	}
	edits := []gjson.Result{c.input}
	if c.Tool == "MultiEdit" {
		edits = c.input.Get("edits").Array()
	}
	for _, edit := range edits {
		old, now, count := edit.Get("old_string").Str, edit.Get("new_string").Str, 1
		if edit.Get("replace_all").Bool() {
			count = -1
		}
		if strings.Contains(text, "\r\n") && !strings.Contains(old+now, "\r") { // the client keeps a file's line ends
			old, now = strings.ReplaceAll(old, "\n", "\r\n"), strings.ReplaceAll(now, "\n", "\r\n")
		}
		text = strings.Replace(text, old, now, count)
	}
	return text
}

// Reverse returns a file's text as it was before an Edit, given what it is now.
func (c *Call) Reverse(text string) string {
	for _, change := range slices.Backward(c.Changes()) {
		if !change.Blind && change.New != "" {
			text = strings.Replace(text, change.New, change.Old, 1)
		}
	}
	return text
}

// Original returns a file's text before a finished Write or Edit, if the
// client sent it.
func (c *Call) Original() (string, bool) {
	original := c.response.Get("originalFile")
	return original.Str, original.Type == gjson.String || c.Created()
}
