// Package projecttest makes scratch projects for the tests of other packages.
package projecttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/client"
	"heed/internal/project"
	"heed/pkg/memory/entry"
)

// New makes a repository with the given files, and a home of its own. It returns
// the options of a person's command there.
func New(t *testing.T, files map[string]string) project.Options {
	t.Helper()
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if name != "PATH" && name != "TMPDIR" && name != "" {
			t.Setenv(name, "") // which restores it after the test
			_ = os.Unsetenv(name)
		}
	}
	t.Setenv("HOME", t.TempDir())
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = exec.Command("git", "init", "-q", "-b", "main", dir).Run()
	}
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		Write(t, filepath.Join(dir, name), text)
	}
	return project.Options{Program: "heed", Client: client.Default(), Cwd: dir, By: entry.User}
}

// Open opens a project until the end of the test.
func Open(t *testing.T, o project.Options) *project.Project {
	t.Helper()
	p, err := project.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// Write writes a file, with its folders.
func Write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Read returns the text of a file of the project, or nothing if there is none.
func Read(o project.Options, name string) string {
	text, _ := os.ReadFile(filepath.Join(o.Cwd, name))
	return string(text)
}
