package memory

import (
	"slices"
	"testing"
)

func TestPastTheLimitCorrectionsAreStillListed(t *testing.T) {
	m := memoryWith(t, "a/note.md", "b/note.md", "corrections/one.md", "shared/corrections.md", "shared/note.md")
	l := &lister{Memory: m, visited: MaxFiles - 6} // as after a very large folder
	l.walk(m.Dir, "", false, 0)
	var paths []string
	for _, f := range l.files {
		paths = append(paths, f.Path)
	}
	want := []string{"memory/corrections/one.md", "memory/shared/corrections.md"}
	if !slices.Equal(paths, want) || len(l.problems) != 1 {
		t.Errorf("got %q, %v", paths, l.problems)
	}
}
