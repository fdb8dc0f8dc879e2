package memory

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"heed/internal/disk"
)

// The limits of a memory, far above real use.
const (
	MaxFileSize  = 32 << 20
	MaxTotalSize = 256 << 20
	MaxFiles     = 50_000
	MaxDepth     = 8
)

func tooMany() error { return fmt.Errorf("holds more than the limit of %d files", MaxFiles) }

// A folder is the listing of one directory, sorted, without hidden names.
type folder struct {
	items []item
	err   error
}

type item struct {
	name      string
	dir, link bool
	target    string // the path with links resolved, where that differs
	stamp     disk.Stamp
	err       error
}

// folder lists a folder of the project once.
func (m *Memory) folder(dir string) *folder {
	if m.folders[dir] == nil {
		m.folders[dir] = m.project.list(dir)
	}
	return m.folders[dir]
}

// Reset forgets the listings, so that the next look sees the files afresh.
func (m *Memory) Reset() {
	clear(m.folders)
	m.owners = nil
}

func (t *Tree) list(dir string) *folder {
	resolved := dir
	f, err := t.openFile(dir, os.O_RDONLY)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if resolved, err = t.follow(dir); err == nil {
			f, err = t.openFile(resolved, os.O_RDONLY)
		}
	}
	if err != nil {
		return &folder{err: err}
	}
	defer f.Close()
	var items []item
	for seen := 0; ; {
		infos, err := f.Readdir(128)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return &folder{err: err}
		}
		if seen += len(infos); seen > MaxFiles {
			return &folder{err: tooMany()}
		}
		for _, info := range infos {
			if !strings.HasPrefix(info.Name(), ".") {
				items = append(items, t.item(resolved, info, resolved != dir))
			}
		}
	}
	slices.SortFunc(items, func(a, b item) int { return strings.Compare(a.name, b.name) })
	return &folder{items: items}
}

func (t *Tree) item(dir string, info fs.FileInfo, moved bool) item {
	it := item{name: info.Name(), link: info.Mode()&fs.ModeSymlink != 0}
	if it.link || moved {
		follow := t.follow
		if isMarkdown(it.name) {
			follow = t.followFile
		}
		if it.target, it.err = follow(path.Join(dir, it.name)); it.err == nil {
			info, it.err = os.Stat(t.abs(it.target))
		}
		if it.err != nil {
			return it
		}
	}
	it.dir, it.stamp = info.IsDir(), disk.StampOf(info)
	switch {
	case it.dir && !reserved(it.name):
	case !info.Mode().IsRegular():
		it.dir, it.err = false, disk.ErrIrregular
	case info.Size() > MaxFileSize:
		it.err = fmt.Errorf("larger than the limit of %s", disk.Bytes(MaxFileSize))
	}
	return it
}

// coreBeside lists the core files beside the memory folder. That folder may be
// large, so only their names are looked at.
func (m *Memory) coreBeside() []item {
	const key = "/beside"
	if path.Base(m.Dir) != Folder {
		return nil
	}
	if m.folders[key] == nil {
		dir, beside := path.Dir(m.Dir), &folder{}
		m.folders[key] = beside
		f, err := m.project.openFile(dir, os.O_RDONLY)
		if err != nil {
			return nil
		}
		defer f.Close()
		names, _ := f.Readdirnames(MaxFiles)
		names = slices.DeleteFunc(names, func(name string) bool { return !isCore(name) })
		slices.Sort(names)
		for _, name := range names {
			if info, err := os.Lstat(m.project.abs(path.Join(dir, name))); err == nil {
				beside.items = append(beside.items, m.project.item(dir, info, false))
			}
		}
	}
	return m.folders[key].items
}

// spelling returns the path of name in dir as it is spelt on disk.
func (m *Memory) spelling(dir, name string) (rel string, exists bool) {
	if _, err := os.Lstat(m.project.abs(path.Join(dir, name))); err == nil {
		return path.Join(dir, name), true
	}
	for _, item := range m.folder(dir).items {
		if strings.EqualFold(item.name, name) {
			return path.Join(dir, item.name), true
		}
	}
	return path.Join(dir, name), false
}
