package past

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestLinesSkipsAndCountsWhatDoesNotParse(t *testing.T) {
	long := `{"text":"` + strings.Repeat("x", 3<<20) + `"}`
	tooLong := `{"text":"` + strings.Repeat("x", maxLine) + `"}`
	tooDeep := `{"a":` + strings.Repeat("[", 4<<20)
	path := filepath.Join(t.TempDir(), "session.jsonl")
	lines := []string{"\ufeff{\"n\":1}\r", "", `{"cut`, long, tooLong, tooDeep, "[1]", `{"n":2}`}
	write(t, path, strings.Join(lines, "\n"))

	var lengths []int
	skipped, err := Lines(path, func(line string) bool {
		lengths = append(lengths, len(line))
		return true
	})
	if want := []int{7, len(long), 7}; err != nil || skipped != 4 || !slices.Equal(lengths, want) {
		t.Errorf("got lines of %v bytes, %d skipped, %v; want %v and 4 skipped", lengths, skipped, err, want)
	}
}

func TestProjectHoldsItsWorktreesAndNoOtherRepository(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	at := func(path string) string { return filepath.Join(top, filepath.FromSlash(path)) }
	write(t, at("shop/.git/worktrees/fix/gitdir"), at("fix/.git"))
	write(t, at("shop/.git/worktrees/fix/commondir"), "../..")
	write(t, at("fix/.git"), "gitdir: "+at("shop/.git/worktrees/fix"))
	write(t, at("shop/.git/worktrees/removed/gitdir"), at("removed/.git"))
	write(t, at("shop/.git/worktrees/claimed/gitdir"), at("shop-admin/.git"))
	write(t, at("shop-admin/.git/HEAD"), "")
	write(t, at("shop/vendor/lib/.git/HEAD"), "")

	project := NewProject(top, at("fix"))
	for dir, want := range map[string]bool{
		"shop": true, "shop/src/gone": true, "fix/src": true, "removed": true,
		"shop-admin": false, "shop/vendor/lib/src": false, ".": false,
	} {
		if got := project.Holds(at(dir)); got != want {
			t.Errorf("Holds(%s) = %v", dir, got)
		}
	}
}
