package keep

import (
	"slices"
	"strconv"
	"strings"

	"heed/internal/git"
	"heed/pkg/memory"
)

// Asked about a path, git walks the whole history: five seconds for 300,000
// commits. So it is given the commits to look at.
const mostCommits = 2000

// notAbandoned leaves long abandoned branches as they are, and spares git the walk to where they began.
const notAbandoned = "--since=90.days"

// A repository reads the memory's files from git.
type repository struct {
	memory *memory.Memory
	// paths are where in a commit the memory's files can be.
	paths []string
	// file returns the memory file at a path, or nil.
	file func(path string) *memory.File
	// texts has the objects that were asked for, by name.
	texts map[string]string
	// err is the first failure of git. What was read is then incomplete.
	err error
}

func (r *repository) run(input string, args ...string) string {
	if r.err != nil {
		return ""
	}
	out, err := git.Feed(r.memory.Root, input, args...)
	r.err = err
	return out
}

func object(commit, path string) string { return commit + ":" + path }

// fetch reads objects in one run of git, so that text need not start it for each.
func (r *repository) fetch(objects []string) {
	objects = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(objects))), func(name string) bool {
		_, known := r.texts[name]
		return known || strings.HasPrefix(name, ":") || strings.ContainsAny(name, "\r\n")
	})
	if r.err != nil {
		return
	}
	texts, err := git.Blobs(r.memory.Root, objects)
	for i, text := range texts {
		r.texts[objects[i]] = text
	}
	r.err = err
}

// text returns a file's text in a commit. A missing or unreadable file is empty.
func (r *repository) text(commit string, f *memory.File) string {
	r.fetch([]string{object(commit, f.Path)})
	text, _ := f.Decode(r.texts[object(commit, f.Path)])
	return text
}

// changes are what some commits did to the memory.
type changes struct {
	// added has the lines of a patch that each item was read from.
	added   map[key]*version
	removed map[key]bool
	// order has the added keys, oldest first.
	order []key
}

// had reports whether any of the commits, or one just before, had an item.
func (c *changes) had(k key) bool { return c.added[k] != nil || c.removed[k] }

// changesIn reads the newest commits that lead to tips and not to any of known.
func (r *repository) changesIn(tips, known []string, options ...string) *changes {
	c := &changes{added: map[key]*version{}, removed: map[key]bool{}}
	tips = slices.DeleteFunc(slices.Clone(tips), func(tip string) bool { return tip == "" || slices.Contains(known, tip) })
	if len(tips) == 0 {
		return c
	}
	revisions := strings.Join(tips, "\n") + "\n"
	for _, commit := range known {
		revisions += "^" + commit + "\n"
	}
	list := []string{"rev-list", "--ignore-missing", "--reverse", "-" + strconv.Itoa(mostCommits), "--stdin"}
	commits := r.run(revisions, append(list, options...)...)
	if commits == "" {
		return c
	}
	// Context lets a guard be read with its correction.
	diff := []string{
		"diff-tree", "--stdin", "--root", "--cc", "-p", "-U8", "--no-renames",
		"--no-commit-id", "--no-ext-diff", "--no-textconv", "--no-prefix", "--",
	}
	for patch := range strings.SplitSeq("\n"+r.run(commits+"\n", append(diff, r.paths...)...), "\ndiff --") {
		path, before, after := sides(patch)
		f := r.file(path)
		if f == nil {
			continue
		}
		old, now := compare(f, before, after)
		for _, k := range now.beyond(old) {
			c.added[k], c.removed[k], c.order = now, false, append(c.order, k)
		}
		for _, k := range old.beyond(now) {
			c.removed[k] = true
		}
	}
	return c
}

// madeHere returns the newest commits that were made in this clone, and not fetched.
func (r *repository) madeHere() []string {
	const made = `--grep-reflog=^commit\( (amend)\)\?:`
	return strings.Fields(r.run("", "log", "--walk-reflogs", "--branches", "-100", made, "--format=%H", "--"))
}

// sides returns the file that a patch is for, and its lines before and after.
// Before a merge, a line is there if any of the parents had it.
func sides(patch string) (path, before, after string) {
	var old, now strings.Builder
	parents := 0
	for line := range strings.Lines(patch + "\n") {
		switch {
		case strings.HasPrefix(line, "@@"):
			parents = len(line) - len(strings.TrimLeft(line, "@")) - 1
			old.WriteString("\n")
			now.WriteString("\n")
		case parents == 0:
			if name, ok := patchedFile(line); ok {
				path = name
			}
		case len(line) > parents && line[0] != '\\':
			signs, text := line[:parents], line[parents:]
			if strings.Count(signs, "+") < parents {
				old.WriteString(text)
			}
			if !strings.Contains(signs, "-") {
				now.WriteString(text)
			}
		}
	}
	return path, strings.TrimLeft(old.String(), "\n\ufeff"), strings.TrimLeft(now.String(), "\n\ufeff")
}

// patchedFile returns the name on a patch's "---" or "+++" line.
func patchedFile(line string) (string, bool) {
	if !strings.HasPrefix(line, "--- ") && !strings.HasPrefix(line, "+++ ") {
		return "", false
	}
	name := strings.TrimRight(line[4:], "\t\n")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return name, name != "/dev/null"
}
