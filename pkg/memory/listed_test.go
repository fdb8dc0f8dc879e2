package memory

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/git"
)

func projectWith(t *testing.T, paths string) *Memory {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(paths) {
		path := filepath.Join(root, "shop", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("- A note\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m := At(filepath.Join(root, "shop"), git.Checkout{})
	t.Cleanup(m.Close)
	return m
}

func rolesOf(files []*File) string {
	var roles []string
	for _, f := range files {
		roles = append(roles, f.Path+"="+RoleName(f.Role))
	}
	return strings.Join(roles, " ")
}

func TestUnlistedFindsFilesByTheirNames(t *testing.T) {
	m := projectWith(t, `tasks/lessons.md DECISIONS.md docs/decisions.md .learnings/LEARNINGS.md .learnings/ERRORS.md
		memory-bank/decisionLog.md .agent/memory/deploys.md .agent/memory/README.md docs/Lessons-Learned.md
		memory/corrections.md src/memory/design.md node_modules/a/lessons.md lib/.git/HEAD lib/lessons.md README.md`)
	const want = ".agent/memory/deploys.md=knowledge .learnings/ERRORS.md=knowledge " +
		".learnings/LEARNINGS.md=corrections DECISIONS.md=decisions docs/Lessons-Learned.md=corrections " +
		"memory-bank/decisionLog.md=decisions tasks/lessons.md=corrections"
	if got := rolesOf(m.Unlisted(map[string]string{`.\docs\Decisions.md`: Off})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestListedFilesHaveTheirRoles(t *testing.T) {
	m := projectWith(t, "memory/corrections.md tasks/todo.md notes/a.md notes/b.md notes/c.md")
	own, _ := m.Files("", nil, true)
	files, problems := m.WithListed(own, "", map[string]string{
		"Tasks/../tasks/TODO.md": "Corrections", "notes/": "knowledge", "notes/b.md": Off, "notes/c.md": "decisions",
		"on-another-branch.md": "decisions",
	})
	const want = "memory/corrections.md=corrections notes/a.md=knowledge notes/c.md=decisions tasks/todo.md=corrections"
	if got := rolesOf(files); got != want || problems != nil {
		t.Errorf("got %s, %v", got, problems)
	}
}

func TestListedFilesStayInsideTheProject(t *testing.T) {
	m := projectWith(t, "memory/corrections.md ../secret.md .env .git/notes.md a.md")
	outside := filepath.Join(m.Root, "../secret.md")
	for link, target := range map[string]string{"out.md": outside, "up": "..", "env.md": ".env", "g": ".git"} {
		if err := os.Symlink(target, filepath.Join(m.Root, link)); err != nil {
			t.Skip(err)
		}
	}
	for _, name := range []string{
		"../secret.md", outside, "~/secret.md", "out.md", "up/secret.md", "up", ".env", "env.md", ".git/notes.md", "g",
		"memory/corrections.md",
	} {
		files, problems := m.WithListed(nil, "", map[string]string{name: "knowledge"})
		if len(problems) != 1 || len(files) > 0 {
			t.Errorf("%s gives %s, %v", name, rolesOf(files), problems)
		}
	}
	if _, problems := m.WithListed(nil, "", map[string]string{"a.md": "lessons"}); len(problems) != 1 {
		t.Error("an unknown role is not reported")
	}
}
