package memory

import (
	"path"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/pkg/memory/entry"
)

// In returns the first of the named files that a scope has, in any letter
// case, or else the first name, to be created.
func (m *Memory) In(scope string, names ...string) *File {
	dir := m.ScopeDir(scope)
	for _, name := range names {
		if rel, ok := m.spelling(dir, name); ok {
			return m.newFile(m.project, rel, scope, false)
		}
	}
	return m.newFile(m.project, path.Join(dir, names[0]), scope, false)
}

// Plain returns a file of the project that has no role, by its path from the root.
func (m *Memory) Plain(rel string) *File { return m.project.File(rel) }

// AnyCase is [Memory.Plain] for a name in any letter case.
func (m *Memory) AnyCase(rel string) *File {
	rel, _ = m.spelling(path.Dir(rel), path.Base(rel))
	return m.Plain(rel)
}

// Settings returns the memory's heed.toml.
func (m *Memory) Settings() *File {
	for _, name := range [...]string{SettingsFile, "Heed.toml", "HEED.toml", "HEED.TOML"} {
		if f := m.Plain(path.Join(m.Dir, name)); f.Exists() {
			return f
		}
	}
	return m.Plain(path.Join(m.Dir, SettingsFile))
}

// Home returns the file that takes a scope's new entries of a kind. In an entry
// folder that is a new file each time. Decisions get there by being published.
func (m *Memory) Home(scope string, kind entry.Kind) *File {
	if kind != entry.Decision {
		if dir, inUse := m.EntryFolder(scope, kind); inUse {
			name := uniqueName(entryFolderName(kind), entry.DateOf(time.Now()))
			return m.newFile(m.project, path.Join(dir, name), scope, false)
		}
	}
	switch kind {
	case entry.Correction:
		return m.In(scope, Corrections, "lessons.md", "learnings.md")
	case entry.Decision:
		if log := m.Live(scope, DecisionLog); !log.Exists() {
			other := m.In(scope, "decisions.md", "decisionLog.md")
			if other.Exists() && !m.usesFolder(scope, kind) {
				return other
			}
		}
		return m.Live(scope, DecisionLog)
	}
	return m.In(scope, KnowledgeBase)
}

// Core returns a scope's core file, or nil.
func (m *Memory) Core(scope string) *File {
	look := func(dir string, items []item, folderScope string) *File {
		for _, item := range items {
			if isCore(item.name) {
				if f := m.newFile(m.project, path.Join(dir, item.name), folderScope, false); f.Scope == scope {
					return f
				}
			}
		}
		return nil
	}
	if f := look(m.ScopeDir(scope), m.folder(m.ScopeDir(scope)).items, scope); f != nil {
		return f
	}
	if f := look(m.Dir, m.folder(m.Dir).items, ""); f != nil {
		return f
	}
	return look(path.Dir(m.Dir), m.coreBeside(), "")
}

// InArchive returns a file of a scope's archive.
func (m *Memory) InArchive(scope, name string) *File {
	dir, _ := m.spelling(m.ScopeDir(scope), ArchiveFolder)
	return m.newFile(m.project, path.Join(dir, name), scope, true)
}

// Forgotten returns the file that keeps a scope's forgotten entries of a kind.
func (m *Memory) Forgotten(scope string, kind entry.Kind) *File {
	name := kind.String()
	if kind <= entry.Decision {
		name += "s"
	}
	if m.usesFolder(scope, kind) {
		return m.InArchive(scope, uniqueName(forgottenPrefix+name, entry.DateOf(time.Now())))
	}
	return m.InArchive(scope, forgottenPrefix+name+".md")
}

// ForgottenFiles returns every file that [Memory.Forgotten] has made for a scope.
func (m *Memory) ForgottenFiles(scope string) (files []*File) {
	dir, _ := m.spelling(m.ScopeDir(scope), ArchiveFolder)
	for _, item := range m.folder(dir).items {
		if strings.HasPrefix(item.name, forgottenPrefix) {
			files = append(files, m.InArchive(scope, item.name))
		}
	}
	return files
}

func (m *Memory) usesFolder(scope string, kind entry.Kind) bool {
	_, inUse := m.EntryFolder(scope, kind)
	return inUse
}

// Live returns a log that the hook writes. A linked worktree has its own only
// if git tracks it; otherwise the clone has one, in the main checkout.
func (m *Memory) Live(scope, name string) *File {
	own := m.In(scope, name)
	if m.main == nil || own.Exists() || m.In(scope, DecisionLog).Exists() {
		return own
	}
	f := m.newFile(m.main, own.Path, scope, false)
	if !m.LogsIgnored() && m.Checkout.Tracks(f.Abs()) {
		return own
	}
	return f
}

// Written returns the file that a write to a path went to, which for a live log
// may be the main checkout's.
func (m *Memory) Written(rel string) *File {
	f := m.File(rel)
	if m.IsLive(f) {
		return m.Live(f.Scope, f.Name())
	}
	return f
}

// IsLive reports whether the hook writes to the file.
func (m *Memory) IsLive(f *File) bool {
	return isLive(path.Base(f.Path)) && path.Dir(f.Path) == m.ScopeDir(f.Scope)
}

// LivePatterns returns the ignore patterns of the live logs, for a file in the
// memory folder.
func LivePatterns(daily bool) []string {
	patterns := []string{"/" + DecisionLog, "/*/" + DecisionLog}
	if daily {
		day := strings.NewReplacer("N", "[0-9]").Replace("NNNN-NN-NN.md")
		patterns = append(patterns, "/"+day, "/*/"+day)
	}
	return patterns
}

// excludes returns [LivePatterns] for info/exclude.
func (m *Memory) excludes(daily bool) []string {
	patterns := LivePatterns(daily)
	for i := range patterns {
		patterns[i] = strings.TrimSuffix(git.Pattern(m.Dir), "/.") + patterns[i]
	}
	return patterns
}

// IgnoreLogs keeps the live logs out of git on every branch of this clone.
func (m *Memory) IgnoreLogs(daily bool) error {
	clear(m.ignored)
	return m.Checkout.Exclude(m.excludes(daily)...)
}

// TrackLogs is the inverse of [Memory.IgnoreLogs].
func (m *Memory) TrackLogs() error {
	clear(m.ignored)
	return m.Checkout.Include(m.excludes(true)...)
}

// LogsIgnored reports whether [Memory.IgnoreLogs] was applied to this clone.
func (m *Memory) LogsIgnored() bool { return m.Ignores(entry.Decision) }

// Ignores reports whether this clone keeps the live logs of a kind out of git.
func (m *Memory) Ignores(log entry.Kind) bool {
	if _, known := m.ignored[log]; !known {
		patterns := m.excludes(false)
		if log == entry.Daily {
			patterns = m.excludes(true)[len(patterns):]
		}
		m.ignored[log] = m.Checkout.Exists() && m.Checkout.Excludes(patterns[0])
	}
	return m.ignored[log]
}

// Around returns the memory that a file of a checkout is taken to be in, where
// only its path is known: the nearest folder called memory, or else the one two up.
func Around(rel string, checkout git.Checkout) *Memory {
	for dir := path.Dir(rel); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if path.Base(dir) == Folder {
			return newMemory(checkout.Root, dir, checkout)
		}
	}
	return newMemory(checkout.Root, path.Dir(path.Dir(rel)), checkout)
}

// Key names the memory for the journal: the same in every worktree of a clone.
func (m *Memory) Key() string {
	if m.Checkout.Exists() {
		return disk.Key(m.Checkout.Main(), m.Dir)
	}
	return disk.Key(m.Root, m.Dir)
}
