package memory

import (
	"os"
	"path"
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// An entry folder has one file for each entry, or each publication, so that two
// branches never add to the same file. Each scope may have one of each kind.
const (
	correctionsFolder = "corrections"
	decisionsFolder   = "decisions"
	knowledgeFolder   = "knowledge"

	// FolderMark is the file that says a folder is an entry folder, and keeps it in git while it is empty.
	FolderMark = ".heed"
)

// entryFolderName returns the name of the entry folder for a kind, or nothing.
func entryFolderName(kind entry.Kind) string {
	switch kind {
	case entry.Correction:
		return correctionsFolder
	case entry.Decision:
		return decisionsFolder
	case entry.Knowledge:
		return knowledgeFolder
	}
	return ""
}

// entryFolderKind is the inverse of [entryFolderName], in any letter case.
func entryFolderKind(name string) (entry.Kind, bool) {
	for _, kind := range [...]entry.Kind{entry.Correction, entry.Decision, entry.Knowledge} {
		if strings.EqualFold(name, entryFolderName(kind)) {
			return kind, true
		}
	}
	return 0, false
}

// EntryFolder returns the path of a scope's entry folder for a kind, and whether it is in use.
func (m *Memory) EntryFolder(scope string, kind entry.Kind) (dir string, inUse bool) {
	if entryFolderName(kind) == "" {
		return "", false
	}
	dir, exists := m.spelling(m.ScopeDir(scope), entryFolderName(kind))
	return dir, exists && m.isEntryFolder(dir) && (scope != "" || m.scopeOf(path.Base(dir)) == "")
}

// isEntryFolder tells a folder with such a name from one that its owner filled
// with other notes, such as decision records, which keep their role.
func (m *Memory) isEntryFolder(dir string) bool {
	if m.marked(dir) {
		return true
	}
	folder := m.folder(dir)
	notes := slices.ContainsFunc(folder.items, func(it item) bool { return isMarkdown(it.name) })
	return folder.err == nil && (!notes || strings.EqualFold(path.Base(dir), correctionsFolder))
}

// marked reports whether a folder has the mark, or a file that heed made for it.
func (m *Memory) marked(dir string) bool {
	if _, ok := entryFolderKind(path.Base(dir)); !ok {
		return false
	}
	known, ok := m.marks[dir]
	if !ok {
		_, err := os.Lstat(m.project.abs(path.Join(dir, FolderMark)))
		isMade := func(it item) bool { return madeFor(dir, it.name) }
		known = err == nil || slices.ContainsFunc(m.folder(dir).items, isMade)
		m.marks[dir] = known
	}
	return known
}

// holdsDecisions reports whether a folder is an entry folder for decisions.
func (m *Memory) holdsDecisions(dir string) bool {
	return strings.EqualFold(path.Base(dir), decisionsFolder) && m.marked(dir)
}

// madeFor reports whether heed made a name for a file in the entry folder dir.
func madeFor(dir, name string) bool { return strings.EqualFold(uniqueStem(name), path.Base(dir)) }

// folderRole returns the role that a file has by lying in an entry folder.
func (m *Memory) folderRole(rel, scope string) (entry.Kind, bool) {
	dir, name := path.Split(rel)
	dir = strings.TrimSuffix(dir, "/")
	kind, ok := entryFolderKind(dir[strings.LastIndexByte(dir, '/')+1:])
	if !ok || dir == m.Dir || strings.EqualFold(name, "README.md") {
		return 0, false
	}
	if madeFor(dir, name) {
		return kind, true
	}
	inScope := strings.EqualFold(path.Dir(dir), path.Join(m.Dir, scope))
	return kind, inScope && (kind == entry.Correction || m.marked(dir))
}

// HoldsOneSaving reports whether heed made the file, in an entry folder, for
// one entry or one publication.
func (f *File) HoldsOneSaving() bool {
	_, ok := entryFolderKind(uniqueStem(f.Name()))
	return ok && madeFor(path.Dir(f.Path), f.Name())
}

// General reports whether the file takes facts on any subject, so that its name is no topic.
func (f *File) General() bool {
	return strings.EqualFold(f.Name(), KnowledgeBase) || f.HoldsOneSaving()
}

// Published returns a new file for decisions, with a name that no other branch or clone can have.
func (m *Memory) Published(scope string, day entry.Date) *File {
	if dir, inUse := m.EntryFolder(scope, entry.Decision); inUse {
		return m.newFile(m.project, path.Join(dir, uniqueName(decisionsFolder, day)), scope, false)
	}
	return m.InArchive(scope, uniqueName(decisionsFolder, day))
}
