//go:build unix

package binary

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestTable plays random sequences of git commands, hand edits and heed commands over two
// clones and a worktree, and compares heed with the model in table_model_test.go.
// HEED_TEST_SEQUENCES says how many; the name of each is its seed.
func TestTable(t *testing.T) {
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("HEED_TEST_SEQUENCES"), "12"))
	start := newProject(t)
	start.Heed("init")
	start.Run("sh", "-ec", `git config --global maintenance.auto false
		rm -rf .claude .git/hooks; git add -A; git commit -qm 'Add the memory'
		git clone -q --bare --template= . ../origin; git remote add origin ../origin; git push -qu origin main
		git clone -q --template= ../origin ../mate; git -C ../mate remote set-url origin ../origin
		cd ../mate; heed init; rm -rf .claude`)
	for seed := range count {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			// On a machine so busy that the hook runs out of time, a sequence proves nothing.
			for range 5 {
				if newWorld(t, start, seed).play() {
					return
				}
			}
			t.Error("the hook kept running out of time")
		})
	}
}

// A modelClone is a clone with what the model knows of it.
type modelClone struct {
	// checkouts are folders, the main one first.
	checkouts []string
	entries   map[string]*modelEntry
	branches  []string
	// refs has the entries at each ref, in any stash, and ever on the default branch.
	refs map[string]string
}

type world struct {
	*testing.T
	root   string
	env    []string
	random *rand.Rand
	clones []*modelClone
	// names are the entries so far, each one word. Those of corrections begin with "rule".
	names []string
	word  *regexp.Regexp
	story []string
	late  bool
}

func newWorld(t *testing.T, start *project, seed int) *world {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.CopyFS(root, os.DirFS(filepath.Dir(start.Dir))))
	w := &world{T: t, root: root, env: environment(filepath.Join(root, "home"))}
	w.random = rand.New(rand.NewPCG(12, uint64(seed)))
	w.word = regexp.MustCompile(`(rule|fact|plan)[a-z]x`)
	for _, checkouts := range [][]string{{"project", "tree"}, {"mate"}} {
		w.clones = append(w.clones, &modelClone{checkouts: checkouts, entries: map[string]*modelEntry{}})
	}
	w.shell("project", "git worktree add -q ../tree -b tree")
	return w
}

func (w *world) at(checkout string) *project {
	p := &project{}
	p.T, p.Dir, p.Binary, p.Env = w.T, filepath.Join(w.root, checkout), binary, w.env
	return p
}

// shell runs a script that may fail, as any of the random ones may.
func (w *world) shell(checkout, script string) string {
	out, _ := w.at(checkout).Command("sh", "-c", script).CombinedOutput()
	return string(out)
}

func (w *world) send(checkout, event string, fields object) reply {
	r := w.at(checkout).hook(event, "session", fields)
	w.late = w.late || strings.Contains(r.SystemMessage, "gave up") || strings.Contains(r.SystemMessage, "in time")
	return r
}

func pick[T any](w *world, from ...T) T { return from[w.random.IntN(len(from))] }

func (w *world) play() (inTime bool) {
	const steps = 16
	for i := 0; i < steps && !w.late && !w.Failed(); i++ {
		c := pick(w, w.clones[0], w.clones[0], w.clones[0], w.clones[1])
		w.step(c, pick(w, c.checkouts...), i < 2)
		// Heed often sees only what several steps have come to.
		if w.random.IntN(3) == 0 {
			w.check(c, pick(w, c.checkouts...))
		}
	}
	for _, c := range w.clones {
		for _, checkout := range c.checkouts {
			w.check(c, checkout)
		}
		w.checkRestorable(c)
	}
	return !w.late
}

func (w *world) fail(format string, args ...any) {
	if !w.late && !w.Failed() {
		w.Errorf("%s, after:\n%s", fmt.Sprintf(format, args...), strings.Join(w.story, "\n"))
	}
}

// inFiles returns the text of a checkout's memory, less its archive of forgotten entries.
func (w *world) inFiles(c *modelClone, checkout string) string {
	p, main := w.at(checkout), w.at(c.checkouts[0])
	return p.Read("memory/*.md") + p.Read("memory/archive/decisions*.md") + main.Read("memory/decision-log.md")
}

// readRefs has plain git list the entries of every ref and stash.
func (w *world) readRefs(c *modelClone) {
	const script = `
		refs=$(git for-each-ref --format='%(refname)' refs/heads refs/remotes); echo "$refs"
		for log in .git/logs/refs/stash .git/rebase-merge/autostash .git/worktrees/*/rebase-merge/autostash; do
			[ -f $log ] && while read -r first second rest; do
				git stash show -p -u ${second:-$first} |
					awk '/^\+\+\+/ {skip = /forgotten/} /^\+/ && !skip {print "stash " $0}'
			done < $log
		done
		git log -p --format= --output-indicator-new=' ' main origin/main -- memory ':!*forgotten*'
		git grep -e rule -e fact -e plan $refs -- memory ':!*forgotten*'`
	c.refs, c.branches = map[string]string{}, nil
	for line := range strings.Lines(w.shell(c.checkouts[0], script)) {
		place := line[:strings.IndexAny(line, ": \n")]
		c.refs[cmp.Or(place, "default")] += strings.Join(w.word.FindAllString(line, -1), " ") + " "
	}
	for _, ref := range slices.Sorted(maps.Keys(c.refs)) {
		if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
			c.branches = append(c.branches, branch)
		}
	}
}

// sight finds every entry, and moves the model on.
func (w *world) sight(c *modelClone, d deed) {
	before := c.refs
	if !d.filesOnly || before == nil {
		w.readRefs(c)
	}
	files := map[string]string{}
	for _, checkout := range c.checkouts {
		files[checkout] = w.inFiles(c, checkout)
	}
	for _, name := range w.names {
		has := func(place string) bool { return strings.Contains(c.refs[place], name) }
		now, taken := sighting{stash: has("stash"), onDefault: has("default")}, false
		for _, checkout := range c.checkouts {
			if strings.Contains(files[checkout], name) {
				now.files = append(now.files, checkout)
			}
		}
		for _, branch := range c.branches {
			remote := "refs/remotes/origin/" + branch
			now.branch, now.pushed = now.branch || has("refs/heads/"+branch), now.pushed || has(remote)
			taken = taken || c.refs[remote] != "" && strings.Contains(before[remote], name) && !has(remote) && !d.pushes
		}
		if c.entries[name] == nil {
			c.entries[name] = &modelEntry{}
		}
		c.entries[name].step(name, d, now, taken)
	}
}

// looked notes that heed has just run in a checkout, and checks what it wrote.
func (w *world) looked(c *modelClone) {
	written := false
	for name, e := range c.entries {
		e.known, e.seen = e.known || e.fate == holds, e.fate
		for _, checkout := range c.checkouts {
			there, was := strings.Contains(w.inFiles(c, checkout), name), slices.Contains(e.last.files, checkout)
			switch {
			case there && !was && e.fate != owed && e.fate != open:
				w.fail("heed wrote %s into %s unasked", name, checkout)
			case was && !there && e.fate != forgot && e.fate != open:
				w.fail("heed took %s out of %s unasked", name, checkout)
			}
			written = written || there != was
		}
	}
	if written {
		w.sight(c, deed{filesOnly: true})
	}
}

// check compares a briefing, and one guard, with the model.
func (w *world) check(c *modelClone, checkout string) {
	w.story = append(w.story, checkout+": a session starts")
	probe := pick(w, w.names...)
	call := object{"tool_name": "Bash", "tool_input": object{"command": probe + " now"}}
	denied := w.send(checkout, "PreToolUse", call).HookSpecificOutput.PermissionDecision == "deny"
	briefing := w.send(checkout, "SessionStart", object{"source": "startup"}).context()
	w.looked(c)
	history := ""
	for _, name := range w.names {
		e, inherited := c.entries[name], false
		if e == nil {
			continue
		}
		tips := c.refs["refs/heads/main"] + c.refs["refs/remotes/origin/main"]
		if name[0] == 'r' && strings.Contains(tips, name) {
			if history == "" {
				history = w.shell(checkout, `git log -m -p --format= HEAD -- memory ':!*forgotten*'; echo deleted
					git log --first-parent -m -p --format= main origin/main -- memory ':!*forgotten*' | grep '^-'`)
			}
			inherited = !strings.Contains(history, name)
		}
		want, certain := e.inForce(checkout, inherited)
		if certain && want != strings.Contains(briefing, name) {
			w.fail("%s is in force in %s: %v; the model has %+v", name, checkout, !want, *e)
		}
		if certain && name == probe && name[0] == 'r' && e.known && denied != want {
			w.fail("the guard of %s denies in %s: %v; the model has %+v", name, checkout, denied, *e)
		}
	}
}

func (w *world) checkRestorable(c *modelClone) {
	listed := w.shell(c.checkouts[0], "heed restore")
	for name, e := range c.entries {
		if want, certain := e.restorable(); certain && want != strings.Contains(listed, name) {
			w.fail("%s can be restored in %s: %v; the model has %+v", name, c.checkouts[0], !want, *e)
		}
		if e.fate == owed {
			w.fail("%s was not written back in %s", name, c.checkouts[0])
		}
	}
}
