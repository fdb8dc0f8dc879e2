package memory

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"heed/internal/git"
	"heed/test/rig"
)

func change(f *File, edit func(text string) string) error {
	w, err := f.Lock(rig.Patience)
	if err != nil {
		return err
	}
	defer w.Unlock()
	_, _, err = w.Change(func(text string) (string, error) { return edit(text), nil })
	return err
}

func TestAChangeKeepsTheFilesEncoding(t *testing.T) {
	for before, want := range map[string]string{
		"a":               "éa",
		bom8 + "a":        bom8 + "éa",
		bom16LE + "a\x00": bom16LE + "\xe9\x00a\x00",
		bom16BE + "\x00a": bom16BE + "\x00\xe9\x00a",
		"latin \xe9":      "latin \xe9", // refused, since it would mix encodings
	} {
		f := memoryWith(t, Corrections).File("memory/" + Corrections)
		rig.Must(t, os.WriteFile(f.Abs(), []byte(before), 0o644))
		err := change(f, func(text string) string { return "é" + text })
		if got, _ := f.Raw(); got != want || (err != nil) != (want == before) {
			t.Errorf("%q became %q, with %v", before, got, err)
		}
	}
}

func TestAChangeStartsAgainIfAnEditorSavedMeanwhile(t *testing.T) {
	f, saved := memoryWith(t, Corrections).File("memory/"+Corrections), false
	rig.Must(t, os.WriteFile(f.Abs(), []byte("old"), 0o644))
	rig.Must(t, change(f, func(text string) string {
		if !saved {
			saved = true
			rig.Must(t, os.WriteFile(f.Abs(), []byte("edited"), 0o644))
		}
		return "heed " + text
	}))
	if got, _ := f.Text(); got != "heed edited" {
		t.Errorf("got %q", got)
	}
}

func TestNoLinkLeadsOutOfTheProjectOrToAnotherTypeOfFile(t *testing.T) {
	m := memoryWith(t, SettingsFile, "run.sh")
	outside := filepath.Join(t.TempDir(), "notes.md")
	rig.Must(t, os.WriteFile(outside, []byte("private"), 0o644))
	for name, target := range map[string]string{"outside.md": outside, "script.md": "run.sh"} {
		rig.Must(t, os.Symlink(target, filepath.Join(m.Abs(), name)))
		if err := change(m.File("memory/"+name), func(string) string { return "x" }); err == nil {
			t.Errorf("%s was written", name)
		}
	}
	m.Reset()
	if files, problems := m.Files(Everyone, nil, true); len(files) != 0 || len(problems) != 2 {
		t.Errorf("got %d files and the problems %v", len(files), problems)
	}
}

func TestASourceFolderCalledMemoryIsNoMemory(t *testing.T) {
	m := memoryWith(t, SettingsFile, "alloc.go", "README.md")
	rig.Must(t, os.Remove(m.Settings().Abs()))
	if _, err := Find(m.Root, git.Checkout{}, filepath.Dir(m.Root)); !errors.Is(err, ErrNone) {
		t.Errorf("got %v", err)
	}
}
