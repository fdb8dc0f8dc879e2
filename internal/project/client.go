package project

import (
	"cmp"

	"heed/internal/client"
	"heed/pkg/memory"
)

// A noteKeeper is a client whose model keeps notes of its own on a project.
type noteKeeper interface {
	Notes(home, root string) (dir string)
}

// NotesDir returns the folder of a client's own notes on the project, which may not exist.
func (p *Project) NotesDir() string {
	for _, c := range client.All() {
		if keeper, ok := c.(noteKeeper); ok && p.Home != "" {
			return keeper.Notes(p.Home, cmp.Or(p.Checkout.Main(), p.Checkout.Root))
		}
	}
	return ""
}

// A ruleReader is a client that has more than one instruction file.
type ruleReader interface {
	RuleFiles(m *memory.Memory) (loaded, others []*memory.File)
}

// RuleFiles returns the instruction files that a client loads in every session,
// and its others. They may not exist.
func (p *Project) RuleFiles(c client.Client) (loaded, others []*memory.File) {
	if reader, ok := c.(ruleReader); ok {
		return reader.RuleFiles(p.Memory)
	}
	return []*memory.File{c.Instructions(p.Memory)}, nil
}
