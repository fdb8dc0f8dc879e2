package memory

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/problem"
	"heed/pkg/memory/entry"
)

// Off is the role, under [files], of a file that is not to be read or suggested.
const Off = "off"

// RoleName returns a role as it is written under [files].
func RoleName(role entry.Kind) string {
	if role == entry.Knowledge {
		return role.String()
	}
	return role.String() + "s"
}

// WithListed adds to an agent's files those that the settings list under
// [files], where each path from the folder that holds memory/ has a role. A
// folder stands for its markdown files. One that this branch lacks is no fault.
func (m *Memory) WithListed(files []*File, agent string, listed map[string]string) ([]*File, []error) {
	if len(listed) == 0 {
		return files, nil
	}
	l := &lister{Memory: m, agent: agent, logs: true}
	// In this order a file's own line overrules its folder's.
	byPath := map[string]*File{}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if err := l.addListed(name, listed[name], byPath); err != nil {
			const hint = `list markdown files of the project, as in "tasks/lessons.md" = "corrections"`
			text := fmt.Sprintf("[files]: %q %v", name, err)
			l.problems = append(l.problems, problem.At(path.Join(m.Dir, SettingsFile), 0, hint, text))
		}
	}
	// The memory's own files keep their roles, so that no setting turns a guard off.
	for _, f := range files {
		byPath[f.Path] = f
	}
	all := slices.DeleteFunc(slices.Collect(maps.Values(byPath)), func(f *File) bool { return f == nil })
	slices.SortFunc(all, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return all, l.problems
}

func (l *lister) addListed(name, roleName string, byPath map[string]*File) error {
	role, known := entry.ParseKind(strings.ToLower(roleName))
	off := strings.EqualFold(roleName, Off)
	if !off && (!known || role != entry.Correction && role != entry.Decision && role != entry.Knowledge) {
		return fmt.Errorf("has the role %q, not corrections, decisions, knowledge or off", roleName)
	}
	name = strings.ReplaceAll(name, `\`, "/")
	rel := l.Beside(name)
	if path.IsAbs(name) || strings.HasPrefix(name, "~") || !filepath.IsLocal(rel) {
		return errOutside
	}
	rel, exists := l.spelling(path.Dir(rel), path.Base(rel))
	if !exists {
		return nil
	}
	dir, items := path.Dir(rel), []item{l.project.item(path.Dir(rel), path.Base(rel), true)}
	isFolder := items[0].dir
	switch it := items[0]; {
	case it.err != nil:
		return it.err
	case isFolder:
		folder := l.folder(it.target)
		l.project.examine(folder, l.wants)
		dir, items = it.target, folder.items
	case !isMarkdown(rel):
		return errors.New("is not a .md file")
	}
	l.files = nil
	for _, it := range items {
		if !it.dir && (!isFolder || !strings.EqualFold(it.name, "README.md")) {
			l.add(l.project, dir, it, "", false)
		}
	}
	for _, f := range l.files {
		if l.HoldsPath(f.rel) || slices.Contains(strings.Split(strings.ToLower(f.rel), "/"), ".git") {
			return errors.New("is part of the memory or of git's folder")
		}
		f.Role, byPath[f.Path] = role, f
		// In a folder of notes, lessons.md is what its name says.
		if named, ok := suggestedRole(strings.ToLower(f.Name())); ok && isFolder && role == entry.Knowledge {
			f.Role = named
		}
		if off {
			byPath[f.Path] = nil
		}
	}
	return nil
}

// Unlisted looks for files elsewhere in the project whose names say that they
// hold memory, and which [files] does not mention. They have the role that
// their name suggests.
func (m *Memory) Unlisted(listed map[string]string) (found []*File) {
	// People keep such files near the top, and a checkout can be huge.
	const deepest, mostVisits = 3, 50_000
	root, err := m.project.open()
	if err != nil {
		return nil
	}
	mentioned := map[string]bool{}
	for name := range listed {
		mentioned[strings.ToLower(m.Beside(strings.ReplaceAll(name, `\`, "/")))] = true
	}
	top, visits := path.Dir(m.Dir), 0
	// What cannot be read is not suggested, so no error matters.
	_ = fs.WalkDir(root.FS(), top, func(rel string, it fs.DirEntry, err error) error {
		visits++
		inner := strings.ToLower(strings.TrimPrefix(rel, top+"/"))
		switch {
		case visits > mostVisits:
			return fs.SkipAll
		case err != nil || rel == top:
		case it.IsDir():
			if strings.Count(inner, "/") >= deepest-1 || mentioned[strings.ToLower(rel)] || m.isForeign(rel) {
				return fs.SkipDir
			}
		case it.Type().IsRegular() && !mentioned[strings.ToLower(rel)] && !m.HoldsPath(rel):
			if role, ok := suggestedRole(inner); ok {
				f := m.Plain(rel)
				f.Role, found = role, append(found, f)
			}
		}
		return nil
	})
	return found
}

// isForeign reports whether a folder holds samples, other people's code, or a memory of its own.
func (m *Memory) isForeign(dir string) bool {
	switch strings.ToLower(path.Base(dir)) {
	case ".git", "node_modules", "vendor", "third_party", "testdata", "fixtures", "test", "tests", "examples",
		"templates", "skills", "dist", "build", "target", ".venv", "venv", ArchiveFolder:
		return true
	}
	return m.HoldsPath(dir) || m.Plain(dir+"/.git").Exists() || m.Plain(dir+"/"+SettingsFile).Exists()
}

// suggestedRole judges a path in lower case.
func suggestedRole(rel string) (role entry.Kind, isMemory bool) {
	dir, name := path.Split(rel)
	if !isMarkdown(name) || name == "readme.md" {
		return 0, false
	}
	switch strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.TrimSuffix(name, ".md")) {
	case "lessons", "lessonslearned", "lessonslearnt", "learnings", "corrections", "mistakes":
		return entry.Correction, true
	case "decisions", "decisionlog", "decisionslog":
		return entry.Decision, true
	}
	switch strings.TrimPrefix(path.Base(dir), ".") {
	case "learnings", "memory-bank":
		return entry.Knowledge, true
	case Folder, "memories": // a tool's hidden folder, and not a package of source code
		return entry.Knowledge, strings.HasPrefix(dir, ".")
	}
	return 0, false
}
