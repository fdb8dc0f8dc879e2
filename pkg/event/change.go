package event

import (
	"slices"
	"strings"
)

// A FileChange is what a call does to one file.
type FileChange struct {
	// Path is as the call names it: absolute, or from the event's Cwd.
	Path string
	// Whole is set if the file's text becomes Text. Otherwise Edits apply.
	Whole bool
	Text  string
	Edits []Edit
	// Created is set once the call is known to have made a new file.
	Created bool
	Deleted bool
	// Original returns the file's text before a call that has run. It is nil,
	// or reports false, where the client does not send that. It is a function
	// because decoding a large file would cost more than the rest of an event.
	Original func() (text string, known bool)
	// Replaced returns the text that Edits replace, given the file, for a tool
	// that does not quote it, such as one that rewrites a notebook's cell.
	Replaced func(file string) string
}

// An Edit replaces the first occurrence of a text, or all of them.
type Edit struct {
	Old, New string
	All      bool
}

// Apply returns what the change makes of a file's text.
func (f *FileChange) Apply(text string) string {
	switch {
	case f.Deleted:
		return ""
	case f.Whole:
		return f.Text
	}
	for _, edit := range f.Edits {
		// Clients keep a file's line ends.
		if strings.Contains(text, "\r\n") && !strings.Contains(edit.Old+edit.New, "\r") {
			edit.Old = strings.ReplaceAll(edit.Old, "\n", "\r\n")
			edit.New = strings.ReplaceAll(edit.New, "\n", "\r\n")
		}
		count := 1
		if edit.All {
			count = -1
		}
		text = strings.Replace(text, edit.Old, edit.New, count)
	}
	return text
}

// Reverse returns a file's text as it was before the edits, given what it is now.
func (f *FileChange) Reverse(text string) string {
	for _, edit := range slices.Backward(f.Edits) {
		if edit.New != "" && f.Replaced == nil {
			text = strings.Replace(text, edit.New, edit.Old, 1)
		}
	}
	return text
}
