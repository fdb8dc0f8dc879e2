package workspace

import (
	"path"
	"path/filepath"
	"strings"

	"heed/internal/disk"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Instructions returns the project's CLAUDE.md.
func (w *Workspace) Instructions() *memory.File {
	beside, inner := w.Memory.Plain(w.Memory.Beside("CLAUDE.md")), w.Memory.Plain(w.Memory.Beside(".claude/CLAUDE.md"))
	if !beside.Exists() && inner.Exists() {
		return inner
	}
	return beside
}

// PromotedLine returns a correction as it stands in CLAUDE.md, where an "@"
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

// AgentsFile is loaded by the client only where there is no CLAUDE.md.
const AgentsFile = "AGENTS.md"

// An Import is where the client's instructions load a file.
type Import struct {
	Path string
	Line int
}

// Imports returns the files that the client loads as instructions, by their
// paths from the project's root: each CLAUDE.md or else AGENTS.md, and what
// those import.
func (w *Workspace) Imports() map[string]Import {
	const maxHops = 5 // the client's own limit
	loaded := map[string]Import{}
	var load func(rel string, from Import, hops int)
	load = func(rel string, from Import, hops int) {
		f := w.Memory.Plain(rel)
		text, err := f.Text()
		if _, seen := loaded[rel]; seen || err != nil || !f.Exists() || hops > maxHops {
			return
		}
		target, _ := disk.Within(w.Memory.Root, f.Abs()) // it may be a link
		loaded[rel], loaded[target] = from, from
		fenced := false
		for i, line := range strings.Split(text, "\n") {
			if fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```"); fenced {
				continue
			}
			for _, name := range imported(line) {
				if next := path.Join(path.Dir(rel), name); filepath.IsLocal(next) {
					load(next, Import{rel, i + 1}, hops+1)
				}
			}
		}
	}
	for _, name := range [...]string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
		load(name, Import{Path: name}, 0)
		load(w.Memory.Beside(name), Import{Path: w.Memory.Beside(name)}, 0)
	}
	if len(loaded) == 0 {
		load(w.Memory.Beside(AgentsFile), Import{Path: w.Memory.Beside(AgentsFile)}, 0)
	}
	return loaded
}

// imported returns the files that a line names after an "@", outside code.
func imported(line string) (names []string) {
	for i, part := range strings.Split(line, "`") {
		for word := range strings.FieldsSeq(part) {
			if name, ok := strings.CutPrefix(word, "@"); ok && i%2 == 0 {
				names = append(names, strings.TrimRight(name, ".,;:)"))
			}
		}
	}
	return names
}
