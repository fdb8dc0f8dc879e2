package keep

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/git"
	"heed/pkg/memory"
)

// Asked about a path, git walks the whole history: five seconds for 300,000
// commits. So it is given the commits to look at.
const mostCommits = 2000

// notAbandoned leaves long abandoned branches as they are.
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
	// deadline, if set, is when git is given up on.
	deadline time.Time
	// err is the first failure of git. What was read is then incomplete.
	err error
}

func (r *repository) run(input string, args ...string) string {
	if r.err != nil {
		return ""
	}
	out, err := git.Command{Dir: r.memory.Root, Input: input, Deadline: r.deadline}.Run(args...)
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
	nothingNew := func(tip string) bool { return tip == "" || slices.Contains(known, tip) }
	tips = slices.DeleteFunc(slices.Clone(tips), nothingNew)
	if len(tips) == 0 {
		return c
	}
	commits := r.between(tips, known, options)
	if len(commits) == 0 {
		return c
	}
	slices.Reverse(commits)
	// Context lets a guard be read with its correction.
	diff := []string{
		"diff-tree", "--stdin", "--root", "--cc", "-p", "-U8", "--no-renames",
		"--no-commit-id", "--no-ext-diff", "--no-textconv", "--no-prefix", "--",
	}
	for patch := range strings.SplitSeq("\n"+r.run(lines(commits), append(diff, r.paths...)...), "\ndiff --") {
		path, before, after := sides(patch)
		f := r.file(path)
		if f == nil {
			continue
		}
		old, now := Parsed(nil).compare(f, before, after)
		for _, k := range now.beyond(old) {
			c.added[k], c.removed[k], c.order = now, false, append(c.order, k)
		}
		for _, k := range old.beyond(now) {
			c.removed[k] = true
		}
	}
	return c
}

func lines(words []string) string { return strings.Join(words, "\n") + "\n" }

// quickWalk is ample for a walk to where a branch began, unless that was very long ago.
const quickWalk = 150 * time.Millisecond

// between returns the newest commits that lead to tips and not to any of known, newest first.
func (r *repository) between(tips, known, options []string) []string {
	list := func(most int, options ...string) []string {
		return append([]string{"rev-list", "--ignore-missing", "-" + strconv.Itoa(most), "--stdin"}, options...)
	}
	if len(known) == 0 {
		return strings.Fields(r.run(lines(tips), list(mostCommits, options...)...))
	}
	walk := git.Command{Dir: r.memory.Root, Deadline: time.Now().Add(quickWalk)}
	walk.Input = lines(tips) + "^" + strings.Join(known, "\n^") + "\n"
	if out, err := walk.Run(list(mostCommits, options...)...); err == nil {
		return strings.Fields(out)
	}
	// Two walks of bounded length give the same, as far back as the second one reaches.
	const mostKnown = 2 * mostCommits
	old, oldest := map[string]bool{}, ""
	for line := range strings.Lines(r.run(lines(known), list(mostKnown, "--timestamp")...)) {
		at, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		old[commit], oldest = true, at
	}
	if len(old) == mostKnown {
		options = append(slices.Clip(options), "--max-age="+oldest)
	}
	commits := strings.Fields(r.run(lines(tips), list(mostCommits, options...)...))
	return slices.DeleteFunc(commits, func(commit string) bool { return old[commit] })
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
