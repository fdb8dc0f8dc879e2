package claude

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/pkg/memory"
)

// Notes returns the folder of the client's auto memory for a project, given its
// main checkout. Only the user's settings can move it: a clone's could name any folder.
func (Client) Notes(home, root string) string {
	settings, _ := disk.Read(userFile(home), 1<<20)
	dir := gjson.Get(settings, "autoMemoryDirectory").Str
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(projectsDir(home), folderName(root), "memory")
}

// RuleFiles returns the instruction files that the client loads in every
// session, and the others, which it loads for some paths or leaves to other clients.
func (Client) RuleFiles(m *memory.Memory) (loaded, others []*memory.File) {
	imports := Imports(m)
	for _, rel := range slices.Sorted(maps.Keys(imports)) {
		loaded = append(loaded, m.Plain(rel))
	}
	if _, imported := imports[m.Beside(AgentsFile)]; !imported {
		others = append(others, m.Plain(m.Beside(AgentsFile)))
	}
	// A project need not have the folder, and a file that leads outside it cannot be read.
	_ = fs.WalkDir(os.DirFS(m.Root), m.Beside(".claude/rules"), func(rel string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(rel, ".md") {
			return err
		}
		f := m.Plain(rel)
		if text, _ := f.Text(); strings.HasPrefix(text, "---") && strings.Contains(text, "\npaths:") {
			others = append(others, f)
		} else {
			loaded = append(loaded, f)
		}
		return nil
	})
	return loaded, others
}
