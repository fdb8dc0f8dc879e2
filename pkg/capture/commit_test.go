package capture

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func run(t *testing.T, dir string, args ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir = dir
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
		"GIT_AUTHOR_NAME=A", "GIT_AUTHOR_EMAIL=a@a.test", "GIT_COMMITTER_NAME=A", "GIT_COMMITTER_EMAIL=a@a.test",
	}
	out, err := command.CombinedOutput()
	return string(out), err
}

// Each script starts on main with a change to the tracked file a, beside a
// branch "side" that is one commit ahead.
const repository = `git init -qb main && mkdir memory sub && echo 1 | tee a sub/b memory/m.md &&
export GIT_COMMITTER_DATE=2020-01-01T00:00:00 && git add -A && git commit -qm Start &&
git checkout -qb side && echo 1 >c && git add c && git commit -qm Side && git checkout -q main && echo 2 >a`

func TestCommitsAgainstGit(t *testing.T) {
	const (
		failingHook = "printf '#!/bin/sh\\nexit 1' >.git/hooks/pre-commit && chmod +x .git/hooks/pre-commit"
		noteOnly    = "git checkout -q a && echo 2 >memory/m.md"
	)
	for _, c := range []struct {
		before, script, want string
		// free is set where git must not be started.
		free bool
		// cwd is where the script leaves the shell.
		cwd string
	}{
		{script: "git add -A && git commit -m Title -m 'The reason.' -m More", want: "Title — The reason.", free: true},
		{
			script: "git commit -am \"$(cat <<'EOF'\nTitle\n\nIt's `one`\nreason.\n\n" +
				"Reviewed-by: B <b@b.test>\nEOF\n)\"",
			want: "Title — It's `one` reason.", free: true,
		},
		{script: "git commit -am Title -m 'Signed-off-by: A'", want: "Title", free: true},
		{script: "git commit -aF - <<E\nTitle\n\nWhy.\nE", want: "Title — Why.", free: true},
		{script: "cat >.git/m <<E\nTitle\n\nWhy.\nE\ngit commit -aF .git/m", want: "Title — Why.", free: true},
		{before: `printf 'Title\n\nWhy.' >.git/m`, script: "git commit -aF .git/m", want: "Title — Why."},
		{before: `printf 'Title\n\nWhy.' >.git/m`, script: "git commit -qaF .git/m; ls", want: "Title — Why."},
		{script: `git commit -am "Title $((1+1))" -m Why`, want: "Title 2 — Why"},
		{script: "git commit -qam Title", want: "Title"},
		{script: "git commit -qam Title && git checkout -q side", want: "Title"},
		{script: "git commit -qam Title && git status && false", want: "Title"},
		{script: "git commit -am Title 2>&1 | tail -1", want: "Title"},
		{script: "git commit -am Title >/dev/null 2>&1 || true", want: "Title"},
		{script: "git commit -am Title && false", want: "Title", free: true},
		{script: "git -C sub commit -am Title", want: "Title", free: true},
		{script: "cd sub && git commit -qam Title", cwd: "sub", want: "Title"},
		{
			script: "git commit -am One && echo 3 >a && git commit -qam Two && git commit --allow-empty -m Three",
			want:   "One\nTwo\nThree",
		},
		{script: `for n in One Two; do echo $n >a; git commit -am "$n"; done`, want: "One\nTwo"},
		{script: "git commit -qam One; git commit -qam Two; true", want: "One"},
		{script: "git checkout -q --detach && git commit -am Title", want: "Title", free: true},
		{script: "git checkout -q --orphan new && git commit -am Title", want: "Title", free: true},
		{script: "git commit -am Title && git commit --amend -m Again", want: "Title", free: true},
		{script: "git commit -a --amend --no-edit", free: true},
		{script: "git commit -a --fixup HEAD", free: true},
		{script: "git commit -qam wip", free: true},
		{script: "git commit -m Title", free: true},
		{script: "git commit -am Title --dry-run", free: true},
		{script: "echo '[main 1234567] git commit -m Title'", free: true},
		{script: "false && git commit -qam Title"},
		{script: "true || git commit -qam Title"},
		{before: failingHook, script: "git commit -am Title"},
		{before: failingHook, script: "git commit -qam Title || true"},
		{before: noteOnly, script: "git commit -am Note"},
		{before: noteOnly + " && git add -A", script: "git commit -qm Note"},
		{before: noteOnly, script: "git commit -m Note memory/m.md", free: true},
		{before: "echo 1 >memory/é.md && git add memory", script: "git commit -m Note", free: true},
		{before: "echo 2 >memory/m.md && git add a", script: "git add memory && git commit -m Title", want: "Title"},
		{before: "git commit -qam Title", script: "git revert --no-edit HEAD", want: `Revert "Title"`, free: true},
		{script: "git merge side", free: true},
		{script: "git merge -q side"},
		{script: "git merge --no-ff side", want: "Merge branch 'side'"},
		{script: "git merge -q --no-ff side -m Title -m Why", want: "Title — Why"},
		{before: "git commit -qam Title && git checkout -q side", script: "git merge main"},
		{before: "git init -q ../other", script: "cd ../other && git commit --allow-empty -m Title"},
		{before: "git init -q ../other", script: "git -C ../other commit -q --allow-empty -m Title"},
		{
			before: "git worktree add -q ../tree side", script: "git -C ../tree commit --allow-empty -m Title",
			want: "Title",
		},
	} {
		t.Run(c.script, func(t *testing.T) {
			root := filepath.Join(t.TempDir(), "project")
			setUp := "mkdir project; cd project\n" + repository + "\n" + c.before
			if out, err := run(t, filepath.Dir(root), "bash", "-ec", setUp); err != nil {
				t.Fatal(out, err)
			}
			start := time.Now()
			output, err := run(t, root, "bash", "-c", c.script)
			if err != nil {
				output = "Exit code 1\n" + output
			}
			context := offline(t, root, shellEvent(t, filepath.Join(root, c.cwd), c.script, output))
			context.Now = start
			context.MayBeMemoryOnly = func(int) bool { return strings.Contains(c.before, "memory") }
			context.Git = func(dir string, args ...string) (string, error) {
				if c.free {
					t.Errorf("started git %v", args)
				}
				return run(t, dir, append([]string{"git"}, args...)...)
			}
			decisions := decide(t, context)
			if got := texts(decisions); got != c.want {
				t.Errorf("got %q, want %q; the output was\n%s", got, c.want, output)
			}
			for _, d := range decisions {
				subject, _ := run(t, root, "git", "log", "-1", "--format=%s", d.Commit)
				branches, _ := run(t, root, "git", "branch", "--contains", d.Commit)
				detached := strings.Contains(c.script, "--detach")
				reachable := strings.Contains(branches, d.Branch) || strings.Contains(c.script, "--amend")
				named := strings.HasPrefix(d.Text, strings.TrimSpace(subject))
				if !named || !reachable || (d.Branch == "") != detached {
					t.Errorf("%+v names the commit %q on %q", d, subject, branches)
				}
			}
		})
	}
}

func TestQuietCommitReplayedInAnotherRepository(t *testing.T) {
	root := t.TempDir()
	if out, err := run(t, root, "bash", "-ec", repository); err != nil {
		t.Fatal(out, err)
	}
	c := offline(t, root, shellEvent(t, root, "git commit -qm Title", ""))
	c.Git = func(dir string, args ...string) (string, error) {
		return run(t, dir, append([]string{"git"}, args...)...)
	}
	if got := decide(t, c); len(got) != 1 || got[0] != (Decision{Text: "Title"}) {
		t.Errorf("got %v", got)
	}
}
