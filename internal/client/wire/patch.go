package wire

import (
	"strings"

	"heed/pkg/event"
)

// IsPatch reports whether text is a patch for the apply_patch tool of GPT models.
func IsPatch(text string) bool { return strings.Contains(text, "*** Begin Patch") }

// Patch returns the call that applies such a patch. A moved file is deleted in
// one place and edited in the other, so that a guard on either applies.
func Patch(text string) event.Call {
	var files []event.FileChange
	for _, s := range sections(text) {
		switch s.verb {
		case "Add File":
			_, added := sides(s.body)
			files = append(files, event.FileChange{Path: s.path, Whole: true, Text: added})
		case "Delete File":
			files = append(files, event.FileChange{Path: s.path, Deleted: true})
		case "Update File":
			files = append(files, event.FileChange{Path: s.path, Edits: Hunks(s.body)})
		case "Move to":
			if len(files) > 0 {
				files[len(files)-1].Deleted = true
			}
			files = append(files, event.FileChange{Path: s.path, Edits: Hunks(s.body)})
		}
	}
	return Change(files...)
}

// A section is a line such as "*** Add File: a.txt", and the lines below it.
type section struct {
	verb, path string
	body       []string
}

func sections(patch string) (all []section) {
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		// The clients accept an indented heading, so a guard must see it too.
		heading, marked := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, path, _ := strings.Cut(heading, ":")
		switch {
		case marked && (verb == "Add File" || verb == "Delete File" || verb == "Update File" || verb == "Move to"):
			all = append(all, section{verb: verb, path: strings.TrimSpace(path)})
		case len(all) > 0 && !strings.HasPrefix(line, "*** "):
			all[len(all)-1].body = append(all[len(all)-1].body, line)
		}
	}
	return all
}

// Hunks returns the edits in the lines of a diff, each with its context.
func Hunks(lines []string) (edits []event.Edit) {
	start := 0
	for end := 0; end <= len(lines); end++ {
		if end < len(lines) && !strings.HasPrefix(lines[end], "@@") {
			continue
		}
		if old, now := sides(lines[start:end]); old != now {
			edits = append(edits, event.Edit{Old: old, New: now})
		}
		start = end + 1
	}
	return edits
}

// sides returns the text of a hunk before and after.
func sides(lines []string) (old, now string) {
	var before, after strings.Builder
	for _, line := range lines {
		sign, text := line[:min(len(line), 1)], line[min(len(line), 1):]+"\n"
		if sign == "-" || sign == " " || sign == "" {
			before.WriteString(text)
		}
		if sign == "+" || sign == " " || sign == "" {
			after.WriteString(text)
		}
	}
	return before.String(), after.String()
}
