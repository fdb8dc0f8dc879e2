//go:build unix

package keep

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"heed/internal/git"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// prelude gives the scripts their words. The clone has one correction, on main and on origin.
const prelude = `
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_EDITOR=true
export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.invalid
add() { echo "- 2027-01-04: $1 <!-- 10:00 by:user -->" >> memory/corrections.md; }
cut() { grep -v "$1" memory/corrections.md > .cut; mv .cut memory/corrections.md; }
commit() { git add -A; git commit -qm Change; }
`

const setUp = `
git init -q --bare -b main ../origin; git init -q -b main; git remote add origin ../origin
echo 1 > app; commit; git branch old
mkdir memory; printf '# Corrections\n\n' > memory/corrections.md; add Old; commit
git push -qu origin main; git clone -q ../origin ../mate
`

type scene struct {
	*testing.T
	root string
	now  time.Time
	last *Outcome
	told []string
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	s := &scene{T: t, root: filepath.Join(dir, "clone"), now: time.Now()}
	s.must(os.Mkdir(s.root, 0o755))
	s.run(setUp)
	s.look(Moment{})
	return s
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) run(script string) {
	s.Helper()
	shell := exec.Command("sh", "-ec", prelude+script)
	shell.Dir = s.root
	if out, err := shell.CombinedOutput(); err != nil {
		s.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func (s *scene) clone() *Clone {
	checkout := git.Find(s.root)
	m := memory.At(s.root, checkout)
	s.Cleanup(m.Close)
	return &Clone{Memory: m, Dir: filepath.Join(checkout.CommonDir, "heed"), Now: s.now, Wait: time.Minute}
}

// look does what the store does with an outcome.
func (s *scene) look(at Moment) {
	s.Helper()
	c := s.clone()
	o, err := c.Look(at)
	s.must(err)
	s.last = o
	for _, it := range c.Told(o.Ended) {
		s.told = append(s.told, it.Title())
	}
	for _, r := range o.Repairs {
		f := c.Memory.File(r.Path)
		before, _ := f.Text()
		after, err := r.Apply(f, "# New\n\n", before, entry.DateOf(s.now))
		s.must(err)
		s.must(os.MkdirAll(filepath.Dir(f.Abs()), 0o755))
		s.must(os.WriteFile(f.Abs(), []byte(after), 0o644))
	}
	if len(o.Repairs) > 0 {
		s.last, err = s.clone().Look(Moment{})
		s.must(err)
	}
}

// play runs steps with a look after each. One that begins with "agent:" is an agent's git command.
func (s *scene) play(steps ...string) {
	s.Helper()
	for _, step := range steps {
		script, byAgent := strings.CutPrefix(step, "agent:")
		if byAgent {
			s.look(Moment{Begin: "call"})
		}
		s.run(script)
		s.look(Moment{End: "call"})
	}
}

func (s *scene) file(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.root, "memory", name))
	return string(text)
}

// fate says what became of a text.
func (s *scene) fate(text string) string {
	switch {
	case strings.Contains(s.file("corrections.md"), text):
		return "in the file"
	case len(s.last.Held) > 0 && strings.Contains(s.last.Held[0].Text, text):
		return "held"
	case len(s.told) == 1 && strings.Contains(s.told[0], text):
		return "restorable"
	case len(s.told) > 0:
		return "told " + strings.Join(s.told, ", ")
	}
	return "gone"
}

func TestTable(t *testing.T) {
	const (
		onFeature = "git checkout -qb feature; add New; commit"
		push      = "git push -qu origin feature"
		mateCuts  = "cd ../mate; git fetch -q; git checkout -q feature; cut New; commit; git push -q"
		inTree    = "git worktree add -q ../tree -b tree; cd ../tree; add New"
		conflict  = "git checkout -qb feature; echo 2 > app; commit; " +
			"git checkout -q main; echo 3 > app; commit; git checkout -q feature"
	)
	for _, c := range []struct {
		name, want string
		steps      []string
	}{
		{"another branch", "held", []string{onFeature, "git checkout -q main"}},
		{"a branch that no look saw checked out", "held", []string{onFeature + "; git checkout -q main"}},
		{"a branch with no memory", "held", []string{onFeature, "git checkout -q old"}},
		{"another worktree", "held", []string{inTree}},
		{"a stash", "held", []string{"add New", "git stash -q"}},
		{"a stash that no look saw made", "held", []string{"add New; git stash -q"}},
		{"an autostash", "held", []string{conflict, "add New", "! git rebase -q --autostash main"}},
		{"an agent's reset", "in the file", []string{"add New", "agent: git reset -q --hard"}},
		{"an agent's dropped stash", "in the file", []string{
			"add New", "agent: git stash -q", "agent: git stash drop -q",
		}},
		{"an agent's reset of a commit", "in the file", []string{
			"git checkout -qb feature; add New", "commit", "agent: git reset -q --hard HEAD~",
		}},
		{"an agent's force push", "in the file", []string{
			"git checkout -qb feature; add New", "commit", push, "agent: git reset -q --hard HEAD~; git push -qf",
		}},
		{"an agent's reset of a commit that no look saw made", "in the file", []string{
			onFeature, "agent: git reset -q --hard HEAD~",
		}},
		{"a removed worktree", "in the file", []string{inTree, "git worktree remove --force ../tree"}},
		{"a worktree that went with its commit", "restorable", []string{
			inTree, "(cd ../tree; commit); git worktree remove ../tree; git branch -qD tree",
		}},
		{"a person's reset", "restorable", []string{"add New", "git reset -q --hard"}},
		{"an editor, and then an agent's reset", "restorable", []string{
			"add New", "cut New", "agent: git reset -q --hard",
		}},
		{"an editor, with a commit that has it", "gone", []string{onFeature, "cut New"}},
		{"an editor, and a stash that is popped", "gone", []string{
			onFeature, "cut New", "agent: git stash -q", "agent: git stash pop -q",
		}},
		{"an editor, after a stash was applied", "restorable", []string{
			"add New", "git stash -q", "git stash apply -q", "cut New",
		}},
		{"an editor's deletion that is undone", "held", []string{
			onFeature, "cut New", "git checkout -q .", "git checkout -q main",
		}},
		{"an editor, just before a rebase stops", "restorable", []string{
			conflict, "add New", "cut New; ! git rebase -q main",
		}},
		{"a deleted branch", "restorable", []string{onFeature, "git checkout -q main", "git branch -qD feature"}},
		{"a pushed branch that an agent deletes", "restorable", []string{
			"git checkout -qb feature; add New", "commit", push, "agent: git checkout -q main; git branch -qD feature",
		}},
		{"a teammate, through an agent's pull", "restorable", []string{
			"git checkout -qb feature; add New", "commit", push, mateCuts, "agent: git pull -q",
		}},
		{"a stranger's branch that an agent deletes", "restorable", []string{
			"cd ../mate; " + onFeature, "git fetch -q ../mate feature:theirs", "agent: git branch -qD theirs",
		}},
		{"a purge of the default branch", "gone", []string{
			"add New", "commit; git push -q", "cd ../mate; git push -qf",
			"agent: git fetch -q; git reset -q origin/main", "agent: git reset -q --hard",
		}},
		{"a merge and a deletion that no look saw", "gone", []string{
			onFeature, "git checkout -q main; git merge -q feature; cut New; commit",
		}},
		{"the default branch", "held", []string{"add New; commit", "git checkout -q old"}},
		{"the remote default branch", "held", []string{"cd ../mate; add New; commit; git push -q", "git fetch -q"}},
		{"the default branch, on a branch that deleted it", "gone", []string{
			"add New; commit", "git checkout -qb feature; cut New; commit",
		}},
		{"a deletion on the remote default branch", "gone", []string{
			"add New; commit; git push -q", "cd ../mate; git pull -q; cut New; commit; git push -q",
			"git checkout -q old; git fetch -q",
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newScene(t)
			s.play(c.steps...)
			if got := s.fate("New"); got != c.want {
				t.Errorf("the entry is %s, want %s", got, c.want)
			}
		})
	}
}

func TestGuardsAndConfirmationsAreKeptLikeEntries(t *testing.T) {
	s := newScene(t)
	const edited = "# Corrections\n\n- 2027-01-04: Old <!-- 10:00 by:user confirmed:2 -->\n  - block: `Bash(npm *)`\n"
	s.play("printf '%s' '"+edited+"' > memory/corrections.md", "git stash -q")
	if got := s.fate("block: `Bash(npm *)`"); got != "held" {
		t.Errorf("the stashed guard is %s", got)
	}
	s.play("agent: git stash drop -q")
	if got := s.file("corrections.md"); got != edited {
		t.Errorf("the file is\n%s", got)
	}
}

func TestCleanedFileComesBackAsItWas(t *testing.T) {
	s := newScene(t)
	const topic = "---\nname: ports\n---\n\n## Staging\n\nThe port is 81.\n\n## Production\n\n* The port is 443\n"
	s.play("printf '%s' '"+topic+"' > memory/ports.md", "agent: git clean -qfd")
	if got := s.file("ports.md"); got != topic {
		t.Errorf("the file is\n%s", got)
	}
}

func TestLedgerKeepsNoTextOfWhatReachedTheDefaultBranch(t *testing.T) {
	s := newScene(t)
	s.play("add Private", "commit")
	s.run("! grep -r Private .git/heed")
}

func TestRestoreLastsThirtyDays(t *testing.T) {
	s := newScene(t)
	s.play("add New; add Other", "git reset -q --hard")
	items, err := s.clone().Restorable()
	if err != nil || len(items) != 2 {
		t.Fatalf("%d are restorable: %v", len(items), err)
	}
	s.must(s.clone().Restore(items[:1]))
	s.now = s.now.AddDate(0, 0, RestoreDays+1)
	s.look(Moment{})
	items, _ = s.clone().Restorable()
	text := s.file("corrections.md")
	if !strings.Contains(text, "New") || strings.Contains(text, "Other") || len(items) > 0 {
		t.Errorf("%d are restorable, and the file is\n%s", len(items), text)
	}
}

func TestLargeFileIsFollowed(t *testing.T) {
	s := newScene(t)
	s.play("seq 20000 | sed 's/.*/- 2026-01-01: Rule number & of the many/' >> memory/corrections.md; commit")
	s.play("add New; printf '* Typed by hand\\n\\nA plain sentence.\\n' >> memory/corrections.md")
	s.play("agent: git reset -q --hard")
	for _, text := range []string{"New", "Typed by hand", "A plain sentence."} {
		if got := s.fate(text); got != "in the file" {
			t.Errorf("%q is %s", text, got)
		}
	}
}

func TestBulkFileIsKeptWhole(t *testing.T) {
	s := newScene(t)
	const name = "archive/decisions-old.md"
	s.play("mkdir memory/archive; seq 30000 | sed 's/.*/- 2026-01-01: Decision & of many/' > memory/" + name)
	s.play("sed -i.old 7d memory/"+name+"; rm memory/archive/*.old", "add New")
	want := s.file(name)
	s.play("agent: git reset -q --hard; git clean -qfd")
	if got := s.file(name); got != want || s.fate("New") != "in the file" {
		t.Errorf("%d of %d bytes are back, and the correction is %s", len(got), len(want), s.fate("New"))
	}
	s.play("commit")
	s.run("! grep -r Decision .git/heed")
}

func TestUnchangedCloneStartsNoGit(t *testing.T) {
	s := newScene(t)
	s.play("for n in 1 2 3; do git checkout -qb work/$n main; add New$n; commit; done")
	time.Sleep(50 * time.Millisecond) // a stamp counts once the clock has moved on
	s.look(Moment{})
	// Any git command would fail now.
	s.run("echo '[' >> .git/config")
	s.look(Moment{Quick: true})
	s.look(Moment{})
	if got := s.fate("New1"); got != "held" {
		t.Errorf("the entry is %s", got)
	}
}
