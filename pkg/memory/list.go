package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/problem"
	"heed/pkg/memory/entry"
)

// Everyone, given for an agent's name, stands for the whole fleet.
const Everyone = "*"

// A lister gathers the files that one agent reads.
type lister struct {
	*Memory
	agent    string
	logs     bool
	files    []*File
	problems []error
	size     int64
	visited  int
	// short, if set, limits the files to its own, and takes the sums of the rest.
	short *Shortlist
	check Check
}

// Files returns the files of the top level, shared/ and the agent, sorted by
// path, and a problem for each that cannot be read. always names standing rules.
// Without logs, what only piles up is not even looked at: the daily logs, the
// published decisions and the archive.
func (m *Memory) Files(agent string, always []string, logs bool) ([]*File, []error) {
	return (&lister{Memory: m, agent: agent, logs: logs}).list(always)
}

func (l *lister) list(always []string) ([]*File, []error) {
	for _, name := range always {
		l.addRule(name)
	}
	rules := slices.Clone(l.files)
	for _, item := range l.coreBeside() {
		l.add(l.project, path.Dir(l.Dir), item, "", false)
	}
	l.walk(l.Dir, "", false, 0)
	files := slices.DeleteFunc(l.files, func(f *File) bool {
		return slices.ContainsFunc(rules, func(rule *File) bool { return rule != f && rule.Path == f.Path })
	})
	slices.SortStableFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b *File) bool { return a.Path == b.Path }), l.problems
}

// Sees reports whether an agent reads a scope.
func Sees(agent, scope string) bool {
	return scope == "" || scope == entry.Shared || scope == agent || agent == Everyone
}

func (l *lister) wants(name string) bool { return l.logs || Day(name) == 0 }

func (l *lister) fail(rel string, err error) {
	const hint = "it is left out until it is an ordinary, readable file inside the project and within the limits"
	l.problems = append(l.problems, problem.In(rel, hint, err))
}

func (l *lister) walk(dir, scope string, archive bool, depth int) {
	if depth > MaxDepth {
		l.fail(dir, fmt.Errorf("nested deeper than the limit of %d folders", MaxDepth))
		return
	}
	folder := l.folder(dir)
	// In the folder of corrections, a name that begins with a date is no daily log.
	corrections := strings.EqualFold(path.Base(dir), correctionsFolder)
	wanted := func(name string) bool { return corrections || l.wants(name) }
	l.project.examine(folder, func(name string) bool {
		return wanted(name) && (l.check == ByStamp || !l.leavesOut(dir, name))
	})
	if folder.err != nil && !errors.Is(folder.err, fs.ErrNotExist) {
		l.fail(dir, folder.err)
	}
	wasFull := l.full()
	l.visited += len(folder.items) + 1
	if l.full() && !wasFull {
		l.fail(l.Dir, tooMany())
	}
	for i := range folder.items {
		switch item := &folder.items[i]; {
		case item.dir, !wanted(item.name), l.full() && !corrections && !isEssential(item.name):
		case l.leavesOut(dir, item.name):
			l.short.sumUp(dir, item)
		default:
			l.add(l.project, dir, *item, scope, archive)
		}
	}
	if l.main != nil && !archive && dir == l.ScopeDir(scope) {
		l.addLive(dir, scope, folder.items)
	}
	for _, item := range folder.items {
		// Links are followed at the top only, so that they cannot form a cycle.
		if !item.dir || item.link && depth > 0 || item.name == "node_modules" {
			continue
		}
		inner := scope
		if depth == 0 {
			inner = l.scopeOf(item.name)
		}
		if l.full() && inner == scope && !strings.EqualFold(item.name, correctionsFolder) {
			continue
		}
		below, isArchive := path.Join(dir, item.name), strings.EqualFold(item.name, ArchiveFolder)
		if Sees(l.agent, inner) && (l.logs || !isArchive && !l.holdsDecisions(below)) {
			l.walk(below, inner, archive || isArchive, depth+1)
		}
	}
}

// full reports that the limit is passed. From then on only the usual places of corrections are read.
func (l *lister) full() bool { return l.visited > MaxFiles }

// isEssential reports whether heed knows a file by its name.
func isEssential(name string) bool { return reserved(name) && Day(name) == 0 }

// addLive adds the untracked logs, which the whole clone keeps in its main checkout.
func (l *lister) addLive(dir, scope string, own []item) {
	present := map[string]bool{}
	for _, item := range own {
		present[strings.ToLower(item.name)] = true
	}
	if present[DecisionLog] {
		return
	}
	live := func(name string) bool { return isLive(name) && !present[name] && l.wants(name) }
	folder := l.main.list(dir)
	l.main.examine(folder, live)
	for _, item := range folder.items {
		if live(item.name) {
			l.add(l.main, dir, item, scope, false)
		}
	}
}

func (l *lister) add(tree *Tree, dir string, it item, scope string, archive bool) {
	folderOutside := errors.Is(it.err, errOutside) && path.Ext(it.name) == ""
	if it.pending || errors.Is(it.err, fs.ErrNotExist) || !isMarkdown(it.name) && !folderOutside {
		return
	}
	rel := it.name
	if dir != "." {
		rel = dir + "/" + it.name
	}
	f := l.newFile(tree, rel, scope, archive)
	if !Sees(l.agent, f.Scope) {
		return
	}
	if it.err == nil && l.size+it.stamp.Size > MaxTotalSize {
		it.err = fmt.Errorf("the memory is larger than the limit of %s", disk.Bytes(MaxTotalSize))
	}
	if it.err != nil {
		l.fail(rel, it.err)
		return
	}
	f.rel, f.Stamp, f.resolved = cmp.Or(it.target, rel), it.stamp, true
	l.size += it.stamp.Size
	l.files = append(l.files, f)
}

func (l *lister) addRule(name string) {
	name = strings.ReplaceAll(name, `\`, "/")
	f, err := l.findRule(name)
	if err != nil {
		const hint = "list files of the project, by their paths from the folder that holds memory/"
		what := fmt.Sprintf("always: %q %v", name, err)
		l.problems = append(l.problems, problem.At(path.Join(l.Dir, SettingsFile), 0, hint, what))
	} else if Sees(l.agent, f.Scope) {
		l.files = append(l.files, f)
	}
}

// findRule looks for a standing rule beside the memory folder, then in it.
func (m *Memory) findRule(name string) (*File, error) {
	for _, rel := range [...]string{m.Beside(name), path.Join(m.Dir, name)} {
		if path.IsAbs(name) || !filepath.IsLocal(rel) {
			return nil, errOutside
		}
		if !isMarkdown(rel) && !strings.EqualFold(path.Ext(rel), ".txt") {
			return nil, errors.New("is not a .md or .txt file")
		}
		if rel, exists := m.spelling(path.Dir(rel), path.Base(rel)); exists {
			it, f := m.project.item(path.Dir(rel), path.Base(rel), true), m.File(rel)
			f.Role, f.Archived, f.Stamp = entry.Rule, false, it.stamp
			return f, it.err
		}
	}
	return nil, errors.New("does not exist")
}
