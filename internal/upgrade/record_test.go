package upgrade

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"heed/internal/patch"
)

func logWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFieldsAreUnescapedAndTornLinesPassedOver(t *testing.T) {
	records := read(logWith(t, "\n1\tnote\ttorn\n2\tnote\t"+`a\tb\nc\\n`+"\t\t\\.\n3\tcleaned\t\\."))
	want := []string{"a\tb\nc\\n", ""}
	if len(records) != 2 || !slices.Equal(records[0].fields, want) || records[1].kind != "cleaned" {
		t.Errorf("the records are %+v", records)
	}
}

func TestRealSessionCanStillBeUndone(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/first-journal.txtar")
	if err != nil {
		t.Fatal(err)
	}
	file := func(name string) string {
		i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })
		return string(archive.Files[i].Data)
	}
	text := file("files/memory/pricing/knowledge-base.md")
	for _, r := range slices.Backward(read(logWith(t, file("journal/sessions/3b116c4e-old.log")))) {
		converted, kept := sessionRecord(r)
		if !kept {
			t.Errorf("a record of the kind %s is left out", r.kind)
		} else if converted.Changed != nil {
			text, _, _ = patch.Revert(text, converted.Changed.Hunks)
		}
	}
	if want := file("main/memory/pricing/knowledge-base.md"); text != want || strings.Contains(want, "printer") {
		t.Errorf("undone, the file is\n%s", text)
	}
}
