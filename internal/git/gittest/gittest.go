// Package gittest makes real repositories for the tests of other packages.
package gittest

import (
	"os"
	"path/filepath"
	"testing"

	"heed/internal/git"
)

// A Repo is a scratch repository.
type Repo struct {
	t   *testing.T
	Dir string
}

// Isolate keeps the user's own git settings out of a test, and returns an empty folder.
func Isolate(t *testing.T) Repo {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := Repo{t, root}
	r.Write("gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(root, "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return r
}

// In returns a folder below this one, which need not exist.
func (r Repo) In(name string) Repo { return Repo{r.t, filepath.Join(r.Dir, name)} }

// Clones returns n clones of a new bare repository, whose first commit has the files.
func (r Repo) Clones(n int, files map[string]string) (clones []Repo) {
	r.t.Helper()
	r.Git("init", "-q", "--bare", "origin")
	for i := range n {
		clone := r.In("clone" + string(rune('a'+i)))
		r.Git("clone", "-q", "origin", clone.Dir)
		if i == 0 {
			for name, text := range files {
				clone.Write(name, text)
			}
			clone.Commit()
			clone.Git("push", "-qu", "origin", "main")
		}
		clones = append(clones, clone)
	}
	return clones
}

// Git runs git, which must succeed.
func (r Repo) Git(args ...string) string {
	r.t.Helper()
	out, err := git.Run(r.Dir, args...)
	if err != nil {
		r.t.Fatal(err)
	}
	return out
}

// Commit commits every file.
func (r Repo) Commit() {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-qm", "Change", "--allow-empty")
}

// Write writes a file.
func (r Repo) Write(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		r.t.Fatal(err)
	}
}

// Read returns the text of a file, or nothing.
func (r Repo) Read(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.Dir, name))
	return string(data)
}

// Checkout returns the checkout that holds the folder.
func (r Repo) Checkout() git.Checkout { return git.Find(r.Dir) }
