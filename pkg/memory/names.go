package memory

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
)

// ManyFiles is the number from which it pays to keep what is known of a listing.
const ManyFiles = 128

// A Cache keeps a text for as long as it is asked for under the same version.
type Cache interface {
	LoadText(kind, key, version string) (text string, found bool)
	SaveText(kind, key, version, text string)
}

// UseCache lets the memory keep the names in its large folders.
func (m *Memory) UseCache(cache Cache) { m.project.cache = cache }

// namesIn returns the sorted names in an open folder, and one too many if it is over
// the limit. A folder's stamp changes whenever a name in it comes or goes.
func (t *Tree) namesIn(folder *os.File, rel string) ([]string, error) {
	const kind, separator = "names", "/"
	info, err := folder.Stat()
	if err != nil {
		return nil, err
	}
	stamp := disk.StampOf(info)
	cacheable := t.cache != nil && stamp.Settled(time.Now())
	if cacheable {
		if text, found := t.cache.LoadText(kind, rel, stamp.String()); found {
			return strings.Split(text, separator), nil
		}
	}
	names, err := folder.Readdirnames(MaxFiles + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	slices.Sort(names)
	if cacheable && len(names) >= ManyFiles {
		t.cache.SaveText(kind, rel, stamp.String(), strings.Join(names, separator))
	}
	return names, nil
}
