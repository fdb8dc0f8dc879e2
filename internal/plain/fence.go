package plain

import "strings"

// A Fence follows markdown's fenced code blocks through a text, one line at a
// time. The zero value is at the start of the text.
type Fence struct {
	marker string // the backticks or tildes that opened the current block
}

// Code takes the next line, and reports whether it opens, closes or lies inside
// a fenced block. Only a fence of the same kind, and at least as long, closes one.
func (f *Fence) Code(line string) bool {
	line = strings.TrimSpace(line)
	if !f.Open() {
		f.marker = fenceMarker(line)
		return f.Open()
	}
	if strings.HasPrefix(line, f.marker) && strings.Trim(line, f.marker[:1]) == "" {
		f.marker = ""
	}
	return true
}

// Open reports whether the lines so far end inside a block.
func (f *Fence) Open() bool { return f.marker != "" }

// IsFence reports whether a line, without its indentation, can open or close a block.
func IsFence(line string) bool { return fenceMarker(line) != "" }

func fenceMarker(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return "" // a code span, such as ```make```
	}
	return line[:len(line)-len(info)]
}

// BeforeCode returns the lines of a text that come before its first fenced block.
func BeforeCode(text string) string {
	end := 0
	for line := range strings.Lines(text) {
		if IsFence(strings.TrimSpace(line)) {
			break
		}
		end += len(line)
	}
	return text[:end]
}
