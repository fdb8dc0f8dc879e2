package claude

import (
	"path"
	"path/filepath"
	"strings"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/pkg/memory"
)

// Instructions returns the project's CLAUDE.md.
func (Client) Instructions(m *memory.Memory) *memory.File {
	beside, inner := m.Plain(m.Beside("CLAUDE.md")), m.Plain(m.Beside(".claude/CLAUDE.md"))
	if !beside.Exists() && inner.Exists() {
		return inner
	}
	return beside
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
func Imports(m *memory.Memory) map[string]Import {
	const maxHops = 5 // the client's own limit
	loaded := map[string]Import{}
	var load func(rel string, from Import, hops int)
	load = func(rel string, from Import, hops int) {
		f := m.Plain(rel)
		text, err := f.Text()
		if _, seen := loaded[rel]; seen || err != nil || !f.Exists() || hops > maxHops {
			return
		}
		target, _ := disk.Within(m.Root, f.Abs()) // it may be a link
		loaded[rel], loaded[target] = from, from
		var fence plain.Fence
		for i, line := range strings.Split(text, "\n") {
			if fence.Code(line) {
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
		load(m.Beside(name), Import{Path: m.Beside(name)}, 0)
	}
	if len(loaded) == 0 {
		load(m.Beside(AgentsFile), Import{Path: m.Beside(AgentsFile)}, 0)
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
