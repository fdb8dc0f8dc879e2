package view

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"heed/pkg/memory"
)

// filesOf lists a memory of some texts and so many links to one of them, which are quick to make.
func filesOf(t *testing.T, texts map[string]string, links int) ([]*memory.File, []error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), memory.Folder)
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i := range links {
		link := filepath.Join(dir, fmt.Sprint(i, ".md"))
		if err := os.Link(filepath.Join(dir, memory.Corrections), link); err != nil {
			t.Skip(err)
		}
	}
	m, err := memory.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m.Files("", nil, false)
}

func named(name string) func(*memory.File) bool {
	return func(f *memory.File) bool { return f.Name() == name }
}

func TestAFileWithAGuardIsReadWhenThereIsNoTimeForAll(t *testing.T) {
	filler := strings.Repeat("- A fact.\n", quickSize/50)
	texts := map[string]string{"feedback.md": filler + "- Use pnpm\n  - block: `Bash(npm *)`\n"}
	for i := range 10 {
		texts[fmt.Sprint("topic", i, ".md")] = filler
	}
	files, _ := filesOf(t, texts, 0)
	quick, _ := quickest(files, holdingGuards(files, time.Now().Add(time.Hour)))
	if len(quick) == len(files) || !slices.ContainsFunc(quick, named("feedback.md")) {
		t.Errorf("%d of %d files are read, and the guard's must be one", len(quick), len(files))
	}
}

func TestCorrectionsAreReadInAFolderOfTooManyFiles(t *testing.T) {
	files, problems := filesOf(t, map[string]string{memory.Corrections: "- Use pnpm\n"}, memory.MaxFiles+100)
	if len(problems) == 0 || !slices.ContainsFunc(files, named(memory.Corrections)) {
		t.Errorf("%d files are listed, with the problems %v", len(files), problems)
	}
}
