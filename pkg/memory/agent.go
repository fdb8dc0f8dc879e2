package memory

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"heed/pkg/memory/entry"
)

// owners is who has a part of the memory.
type owners struct {
	agents   []string
	folders  map[string]bool
	topLevel bool
}

func (m *Memory) survey() *owners {
	if m.owners != nil {
		return m.owners
	}
	o := &owners{folders: map[string]bool{}}
	var cores []string
	for _, items := range [...][]item{m.folder(m.Dir).items, m.coreBeside()} {
		for _, item := range items {
			switch {
			case item.dir && common(item.name):
			case item.dir && m.marked(path.Join(m.Dir, item.name)):
				o.topLevel = true
			case item.dir && m.isAgentFolder(path.Join(m.Dir, item.name)):
				o.agents, o.folders[item.name] = append(o.agents, item.name), true
			case coreOwner(item.name) != "":
				cores = append(cores, coreOwner(item.name))
			case isMarkdown(item.name) && !strings.EqualFold(item.name, "README.md"):
				o.topLevel = true
			}
		}
	}
	for _, name := range cores {
		if !slices.ContainsFunc(o.agents, func(a string) bool { return strings.EqualFold(a, name) }) {
			o.agents = append(o.agents, name)
		}
	}
	slices.Sort(o.agents)
	m.owners = o
	return o
}

// isAgentFolder reports whether a folder has a file or an entry folder that makes it an agent's.
func (m *Memory) isAgentFolder(dir string) bool {
	return m.hasOwnFile(dir) || slices.ContainsFunc(m.folder(dir).items, func(it item) bool {
		return it.dir && m.marked(path.Join(dir, it.name))
	})
}

func common(folder string) bool {
	return strings.EqualFold(folder, entry.Shared) || strings.EqualFold(folder, ArchiveFolder)
}

// Agents returns the names of the agents, sorted.
func (m *Memory) Agents() []string { return m.survey().agents }

// Agent returns an agent's name as the memory spells it. A name is only ever
// compared with those on disk, so it cannot act as a path.
func (m *Memory) Agent(name string) (string, bool) {
	if slices.Contains(m.Agents(), name) {
		return name, true
	}
	for _, agent := range m.Agents() {
		if strings.EqualFold(agent, name) {
			return agent, true
		}
	}
	return name, false
}

// SoleAgent returns the agent that needs no name, or nothing.
func (m *Memory) SoleAgent() string {
	if o := m.survey(); len(o.agents) == 1 && !o.topLevel {
		return o.agents[0]
	}
	return ""
}

// ValidAgent reports whether a new agent may have this name.
func ValidAgent(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !strings.ContainsRune("-_.", r)) {
			return false
		}
	}
	return name != "" && len(name) <= 64 && !common(name) && !isMarkdown(name)
}

func (m *Memory) scopeOf(folder string) string {
	switch {
	case strings.EqualFold(folder, entry.Shared):
		return entry.Shared
	case m.survey().folders[folder]:
		return folder
	}
	return ""
}

// ScopeDir returns the folder of a scope, from the project's root.
func (m *Memory) ScopeDir(scope string) string {
	if scope == entry.Shared {
		dir, _ := m.spelling(m.Dir, scope)
		return dir
	}
	return path.Join(m.Dir, scope)
}

// Scopes returns the top level, shared and every agent.
func (m *Memory) Scopes() []string { return append([]string{"", entry.Shared}, m.Agents()...) }
