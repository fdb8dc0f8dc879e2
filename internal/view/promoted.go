package view

import (
	"strings"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// PromotedLine returns a correction as it stands in an instruction file, where an "@"
// outside code would import a file.
func PromotedLine(e *entry.Entry) string {
	parts := strings.Split(entry.Escape(memory.SafeLine(e.Standalone(e.Title()))), "`")
	for i := range parts {
		if i%2 == 0 || i == len(parts)-1 {
			parts[i] = strings.ReplaceAll(parts[i], "@", `\@`)
		}
	}
	return "- " + strings.Join(parts, "`")
}
