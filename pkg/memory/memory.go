// Package memory finds, reads and safely changes the markdown files of a
// memory. Begin with [Find]. Every file is reached through an [os.Root], so no
// path or symlink in a cloned repository leads outside the project.
package memory

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/problem"
	"heed/pkg/memory/entry"
)

// The names of the memory folder and of what heed creates in it.
const (
	Folder        = "memory"
	ArchiveFolder = "archive"
	SettingsFile  = "heed.toml"
	Corrections   = "corrections.md"
	DecisionLog   = "decision-log.md"
	KnowledgeBase = "knowledge-base.md"
	CoreFile      = "MEMORY.md"
)

// A Memory is one memory folder, with the core files beside it.
type Memory struct {
	// Root is the project's root, which nothing is read or written outside.
	Root string
	// Dir leads from Root to the memory folder, which may not exist yet.
	Dir      string
	Checkout git.Checkout

	project *Tree
	main    *Tree // the main checkout, if this is a linked worktree
	folders map[string]*folder
	marks   map[string]bool
	owners  *owners
	// ignored has what [Memory.Ignores] has found out.
	ignored map[entry.Kind]bool
	outside []*Tree
}

// ErrNone is the cause given when there is no memory.
var ErrNone = errors.New("no memory")

// Find returns the nearest memory from launch up to the root of its checkout.
// Outside git it stops below the home folder and folders that anyone can write.
func Find(launch string, checkout git.Checkout, home string) (*Memory, error) {
	for dir := launch; ; dir = filepath.Dir(dir) {
		m := At(dir, checkout)
		found, err := m.exists(dir == launch || dir == checkout.Root || checkout.Root == "")
		if found || err != nil {
			return m, err
		}
		m.Close()
		parent := filepath.Dir(dir)
		if dir == checkout.Root || parent == dir || checkout.Root == "" && (parent == home || public(parent)) {
			looked := filepath.Join(launch, Folder)
			if dir != launch {
				looked += " and above, up to " + filepath.Join(dir, Folder)
			}
			return nil, problem.New(hintForNone(checkout), "%w: looked for %s", ErrNone, looked)
		}
	}
}

func hintForNone(checkout git.Checkout) string {
	const usual = "run `heed init` in the project, or name a memory with --dir"
	if checkout.MaybeSparse() {
		return "if this sparse checkout leaves it out, run `git sparse-checkout add " + Folder + "`; otherwise " + usual
	}
	return usual
}

func public(dir string) bool {
	info, err := os.Stat(dir)
	return err != nil || info.Mode()&fs.ModeSticky != 0 || filepath.Dir(dir) == dir
}

// At returns the memory that dir has, or would have after `heed init`.
func At(dir string, checkout git.Checkout) *Memory {
	if checkout.Root == "" {
		return newMemory(dir, Folder, checkout)
	}
	rel, _ := disk.Within(checkout.Root, dir)
	return newMemory(checkout.Root, path.Join(rel, Folder), checkout)
}

// Open returns the memory that a person named: the folder itself, or a project
// that has one.
func Open(dir string) (*Memory, error) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		const hint = "--dir, HEED_DIR and the setting dir name a memory folder; `heed init --dir` creates one"
		return nil, problem.In(dir, hint, err)
	}
	checkout := git.Find(resolved)
	if filepath.Base(resolved) == Folder {
		return At(filepath.Dir(resolved), checkout), nil
	}
	m := At(resolved, checkout)
	if found, _ := m.holdsMemory(); found {
		return m, nil
	}
	m.Close()
	if rel, ok := disk.Within(checkout.Root, resolved); ok && checkout.Root != "" {
		return newMemory(checkout.Root, rel, checkout), nil
	}
	return newMemory(resolved, ".", checkout), nil
}

func newMemory(root, dir string, checkout git.Checkout) *Memory {
	m := &Memory{Root: root, Dir: dir, Checkout: checkout, project: NewTree(root)}
	m.folders, m.marks, m.ignored = map[string]*folder{}, map[string]bool{}, map[entry.Kind]bool{}
	if checkout.Linked() {
		m.main = NewTree(checkout.Main())
	}
	return m
}

// Clone returns the same memory for another goroutine.
func (m *Memory) Clone() *Memory {
	clone := newMemory(m.Root, m.Dir, m.Checkout)
	clone.UseCache(m.project.cache)
	return clone
}

// Close releases the folders that were opened.
func (m *Memory) Close() {
	m.project.Close()
	for _, tree := range m.outside {
		tree.Close()
	}
	if m.main != nil {
		m.main.Close()
	}
}

// Abs returns the absolute path of the memory folder.
func (m *Memory) Abs() string { return filepath.Join(m.Root, filepath.FromSlash(m.Dir)) }

// Beside returns the path of a file beside the memory folder.
func (m *Memory) Beside(name string) string { return path.Join(path.Dir(m.Dir), name) }

// Holds reports whether the file at an absolute path is part of the memory,
// and returns its path from the project's root.
func (m *Memory) Holds(abs string) (string, bool) {
	rel, ok := disk.Within(m.Root, abs)
	if !ok {
		dir, err := filepath.EvalSymlinks(filepath.Dir(abs))
		rel, ok = disk.Within(m.Root, filepath.Join(dir, filepath.Base(abs)))
		if !ok || err != nil {
			return "", false
		}
	}
	return rel, m.HoldsPath(rel)
}

// HoldsPath is [Memory.Holds] for a path from the project's root.
func (m *Memory) HoldsPath(rel string) bool {
	if below, ok := strings.CutPrefix(rel, m.Dir); m.Dir == "." || ok && (below == "" || below[0] == '/') {
		return true
	}
	name := path.Base(rel)
	return isCore(name) && rel == m.Beside(name)
}

// Hidden reports whether a path of the memory has a name that begins with a dot. No entry is read there.
func (m *Memory) Hidden(rel string) bool {
	inner, inside := strings.CutPrefix(rel, m.Dir+"/")
	return (inside || m.Dir == ".") && strings.Contains("/"+inner, "/.")
}

func (m *Memory) exists(coreAlone bool) (bool, error) {
	found, err := m.holdsMemory()
	if found || err != nil {
		return found, err
	}
	if coreAlone || m.folder(m.Dir).err == nil {
		return len(m.coreBeside()) > 0, nil
	}
	return false, nil
}

// holdsMemory tells a memory from a source folder of the same name.
func (m *Memory) holdsMemory() (bool, error) {
	if info, err := os.Lstat(m.Abs()); err != nil || info.Mode().IsRegular() {
		return false, nil //nolint:nilerr // no folder, no memory
	} else if info.IsDir() && m.hasUsualFile(m.Dir) {
		return true, nil
	}
	top := m.folder(m.Dir)
	if top.err != nil {
		const hint = "make it a readable folder inside the project, or name it with HEED_DIR"
		return false, problem.In(m.Dir, hint, top.err)
	}
	for _, item := range top.items {
		dir := path.Join(m.Dir, item.name)
		if item.dir && (m.marked(dir) || m.isAgentFolder(dir)) || !item.dir && reserved(item.name) {
			return true, nil
		}
	}
	return false, nil
}

// hasUsualFile spares listing a folder that may hold thousands of files.
func (m *Memory) hasUsualFile(dir string) bool {
	for _, name := range [...]string{Corrections, CoreFile, DecisionLog} {
		if _, err := os.Lstat(m.Root + "/" + dir + "/" + name); err == nil {
			return true
		}
	}
	return false
}

// hasOwnFile reports whether a subfolder has what makes it an agent's.
func (m *Memory) hasOwnFile(dir string) bool {
	if m.hasUsualFile(dir) {
		return true
	}
	archive := strings.EqualFold(path.Base(dir), ArchiveFolder)
	for _, item := range m.folder(dir).items {
		if !item.dir && (ownFile(item.name) || archive && isPublished(item.name)) {
			return true
		}
	}
	return false
}
