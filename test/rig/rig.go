// Package rig holds what the tests of the real binary have in common.
package rig

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Checkout leads from a test's folder to the root of the source.
const Checkout = "../.."

// Build builds heed into dir, as it is released, and returns the binary.
func Build(dir string) (string, error) {
	binary := filepath.Join(dir, "heed")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "heed/cmd/hook")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build heed: %w\n%s", err, output)
	}
	return binary, nil
}

// WatchSource looks at every file of the binary, which no test imports, so that
// "go test" does not reuse a result from before one of them changed.
var WatchSource = sync.OnceFunc(func() {
	for _, dir := range []string{"cmd", "internal", "pkg"} {
		_ = filepath.WalkDir(filepath.Join(Checkout, dir), func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		})
	}
})

// Lacking skips a test that needs something this machine does not have. In CI
// it fails instead, so that a skipped test cannot pass for a green one.
func Lacking(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(what)
	}
	t.Skip(what)
}

// Program returns the path of a program that a test needs.
func Program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacking(t, name+" is not installed")
	}
	return path
}

// Must ends a test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Has checks that text, which is called what, holds each of the parts.
func Has(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	missing := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return strings.Contains(text, part) })
	if len(missing) > 0 {
		t.Errorf("%s lacks %q:\n%.3000s", what, missing, text)
	}
}

// HasOnce is [Has] for parts that must not recur.
func HasOnce(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if n := strings.Count(text, part); n != 1 {
			t.Errorf("%s holds %q %d times, want once:\n%.3000s", what, part, n, text)
		}
	}
}

// Lacks is the opposite of [Has].
func Lacks(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s holds %q:\n%.3000s", what, part, text)
		}
	}
}
