package memory

import (
	"os"
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// CanGuard reports whether guards in the file count. Those in logs do not, so
// that a log which has just grown costs a tool call nothing.
func (f *File) CanGuard() bool {
	return !f.Archived && f.Role != entry.Decision && f.Role != entry.Daily
}

// essentials lists a folder of too many files as if it held only its subfolders
// and the files that heed knows by name, so that their guards go on working.
func (t *Tree) essentials(dir string, moved bool) *folder {
	listing := &folder{dir: dir, moved: moved, err: tooMany()}
	f, err := t.openFile(dir, os.O_RDONLY)
	if err != nil {
		return listing
	}
	defer f.Close()
	const mostKept = 1000
	for len(listing.items) < mostKept {
		batch, _ := f.ReadDir(MaxFiles) // the folder is reported already
		if len(batch) == 0 {
			break
		}
		for _, it := range batch {
			name := it.Name()
			if name[0] != '.' && len(listing.items) < mostKept && (it.IsDir() || isEssential(name)) {
				listing.items = append(listing.items, t.item(dir, name, moved))
			}
		}
	}
	slices.SortFunc(listing.items, func(a, b item) int { return strings.Compare(a.name, b.name) })
	return listing
}
