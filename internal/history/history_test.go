package history

import (
	"slices"
	"testing"
	"time"

	"heed/internal/client"
	"heed/internal/git/gittest"
	"heed/internal/project"
	"heed/internal/store"
	"heed/pkg/memory/entry"
	"heed/test/rig"
)

const log = "memory/decision-log.md"

func newClone(t *testing.T, corrections string) gittest.Repo {
	root := gittest.Isolate(t)
	for _, name := range []string{"HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, root.In("home").Dir)
	}
	files := map[string]string{"memory/corrections.md": corrections, "memory/.gitignore": "/decision-log.md\n"}
	return root.Clones(1, files)[0]
}

func open(t *testing.T, r gittest.Repo) *store.Store {
	p, err := project.Open(project.Options{Cwd: r.Dir, By: entry.User, Client: client.Default()})
	rig.Must(t, err)
	t.Cleanup(p.Close)
	return store.ForCommand(p)
}

func TestCommitMovesTheLogAndTakesNothingElse(t *testing.T) {
	r := newClone(t, "")
	r.Write(log, "# Decisions\n\n- 2027-01-02: Poll for orders\n")
	r.Write("memory/dump.sql", "")
	done, err := Commit(open(t, r), Request{Message: "Mine"})
	rig.Must(t, err)
	if done.Published != 1 || done.Files != 1 || r.Read(log) != "# Decisions\n\n" {
		t.Errorf("got %+v, and the log %q", done, r.Read(log))
	}
	rig.Has(t, "the commit", r.Git("show"), "Mine", "+- 2027-01-02: Poll for orders")
}

func TestALogStaysWhereGitWouldIgnoreItsPublication(t *testing.T) {
	r := newClone(t, "")
	r.Write(".gitignore", "archive/\n")
	r.Write(log, "- 2027-01-02: Poll for orders\n")
	s := open(t, r)
	done, err := Commit(s, Request{})
	if err != nil || done.Published != 0 || len(s.Notices) != 1 || r.Read(log) == "" {
		t.Errorf("got %+v, %v and %q", done, err, s.Notices)
	}
}

func TestADecisionThatWasForgottenCanBeMadeAgain(t *testing.T) {
	r := newClone(t, "")
	r.Write("memory/archive/forgotten-decisions.md", "- 2027-01-02: Poll for orders <!-- 09:00 by:user -->\n")
	for _, c := range []struct {
		time      string
		published int
	}{{"09:00", 0}, {"15:00", 1}} {
		r.Write(log, "- 2027-01-02: Poll for orders <!-- "+c.time+" by:user -->\n")
		if done, err := Commit(open(t, r), Request{}); err != nil || done.Published != c.published {
			t.Errorf("the one of %s gives %+v and %v", c.time, done, err)
		}
	}
}

func TestDiffTellsAddedChangedAndRemoved(t *testing.T) {
	t.Setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
	r := newClone(t, "- Use pnpm for every install\n- Never deploy on Fridays\n- Sign commits\n")
	r.Write("memory/corrections.md", "- Use bun for every install\n- Sign commits\n- Keep logs short\n")
	r.Write("memory/.notes/support/note.md", "No entry")
	differences, err := Diff(open(t, r), time.Now().Add(-time.Hour), func(int, int) {})
	rig.Must(t, err)
	var got []string
	for _, d := range differences {
		line := ""
		if d.Old != nil {
			line += "-" + d.Old.Text
		}
		if d.New != nil {
			line += "+" + d.New.Text
		}
		got = append(got, line)
	}
	want := []string{
		"-Use pnpm for every install+Use bun for every install", "+Keep logs short", "-Never deploy on Fridays",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
