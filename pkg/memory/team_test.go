package memory

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"heed/internal/git"
	"heed/pkg/memory/entry"
	"heed/test/rig"
)

// memoryWith returns the memory of a new project that has the files, all empty.
func memoryWith(t *testing.T, files ...string) *Memory {
	root, err := filepath.EvalSymlinks(t.TempDir())
	rig.Must(t, err)
	for _, name := range files {
		name = filepath.Join(root, Folder, name)
		rig.Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		rig.Must(t, os.WriteFile(name, nil, 0o644))
	}
	m, err := Find(root, git.Checkout{}, filepath.Dir(root))
	rig.Must(t, err)
	t.Cleanup(m.Close)
	return m
}

func TestAFilesPlaceGivesItsRoleAndScope(t *testing.T) {
	for _, c := range []struct {
		file, beside string
		role         entry.Kind
		scope        string
	}{
		{"Lessons.MD", "heed.toml", entry.Correction, ""},
		{"2027-01-04-call.md", "heed.toml", entry.Daily, ""},
		{"pricing/notes.md", "pricing/corrections.md", entry.Knowledge, "pricing"},
		{"archive/decisions-2027-01-04-0123abcd.md", "heed.toml", entry.Decision, ""},
		{"archive/forgotten-corrections-2027-01-04-0123abcd.md", "heed.toml", entry.Correction, ""},

		{"corrections/by-hand.md", "heed.toml", entry.Correction, ""},
		{"Corrections/2027-01-04-by-hand.md", "heed.toml", entry.Correction, ""},
		{"corrections/README.md", "corrections/.heed", entry.Knowledge, ""},
		{"corrections/lessons.md", "corrections/.heed", entry.Correction, ""},
		{"decisions/decisions-2027-01-04-0123abcd.md", "decisions/x.txt", entry.Decision, ""},
		{"decisions/2027-01-04-by-hand.md", "decisions/.heed", entry.Decision, ""},
		{"shared/corrections/by-hand.md", "heed.toml", entry.Correction, entry.Shared},
		{"pricing/corrections/by-hand.md", "pricing/corrections/.heed", entry.Correction, "pricing"},

		// Folders of these names that are something else.
		{"decisions/0001-use-sqlite.md", "heed.toml", entry.Knowledge, ""},
		{"knowledge/corrections.md", "heed.toml", entry.Correction, "knowledge"},
		{"corrections/notes.md", "corrections/MEMORY.md", entry.Knowledge, "corrections"},
		{"projects/corrections/notes.md", "heed.toml", entry.Knowledge, ""},
	} {
		m := memoryWith(t, c.file, c.beside)
		rel := path.Join(Folder, c.file)
		listed, _ := m.Files(Everyone, nil, c.role != entry.Correction || UnderArchive(rel))
		i := slices.IndexFunc(listed, func(f *File) bool { return f.Path == rel })
		if i < 0 {
			t.Errorf("%s is not listed", c.file)
			continue
		}
		for _, f := range []*File{listed[i], m.File(rel)} {
			if f.Role != c.role || f.Scope != c.scope {
				t.Errorf("%s has the role %s and the scope %q", c.file, f.Role, f.Scope)
			}
		}
	}
}

func TestEntryFoldersAreNoAgentsButMakeOne(t *testing.T) {
	m := memoryWith(t, "corrections/.heed", "corrections/lessons.md", "pricing/knowledge/.heed")
	if agents := m.Agents(); !slices.Equal(agents, []string{"pricing"}) || m.SoleAgent() != "" {
		t.Errorf("the agents are %q, and the sole one %q", agents, m.SoleAgent())
	}
}

func TestEachSavingInAnEntryFolderGetsAFileOfItsOwn(t *testing.T) {
	m := memoryWith(t, "corrections.md", "corrections/.heed", "decisions/.heed", "knowledge/x.txt")
	for dir, next := range map[string]func() *File{
		"corrections": func() *File { return m.Home("", entry.Correction) },
		"knowledge":   func() *File { return m.Home("", entry.Knowledge) },
		"decisions":   func() *File { return m.Published("", 1) },
		"archive":     func() *File { return m.Forgotten("", entry.Correction) },
	} {
		if a, b := next(), next(); a.Path == b.Path || path.Dir(a.Path) != "memory/"+dir {
			t.Errorf("%s and %s are not two files in %s", a.Path, b.Path, dir)
		}
	}
}

func TestAFolderOfOtherNotesIsNotWrittenTo(t *testing.T) {
	m := memoryWith(t, "knowledge/printer.md", "corrections/MEMORY.md")
	for kind, want := range map[entry.Kind]string{entry.Knowledge: KnowledgeBase, entry.Correction: Corrections} {
		if got := m.Home("", kind).Path; got != "memory/"+want {
			t.Errorf("a new %s goes to %s", kind, got)
		}
	}
}
