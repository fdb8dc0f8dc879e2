package merge

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// TestCases merges each archive of testdata. Its first word is the file's role.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts := map[string]string{}
			for _, f := range archive.Files {
				texts[f.Name] = string(f.Data)
			}
			name, _, _ := strings.Cut(string(archive.Comment), ":")
			role, _ := entry.ParseKind(name)
			for _, end := range []string{"\n", "\r\n"} {
				text := func(name string) string { return strings.ReplaceAll(texts[name], "\n", end) }
				got := File(reader.File{Role: role, Text: text("base")}, text("ours"), text("theirs"))
				if got != text("merged") {
					t.Fatalf("with %q, got:\n%s", end, cmp.Or(got, "nothing"))
				}
			}
		})
	}
}

func TestLineEndsAreNoChange(t *testing.T) {
	base := reader.File{Role: entry.Knowledge, Text: "- Port 80\n- Host a"}
	if got := File(base, "- Port 80\r\n- Host a\r\n", "- Port 80\n"); got != "- Port 80\r\n" {
		t.Errorf("got %q", got)
	}
}
