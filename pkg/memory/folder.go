package memory

import (
	"errors"
	"fmt"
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
	MaxLines     = 500_000 // in one file
	MaxFiles     = 50_000
	MaxDepth     = 8
)

func tooMany() error {
	return fmt.Errorf("holds more than the limit of %d files, so guards in its topic files may be off", MaxFiles)
}

// A folder is the listing of one directory, sorted, without hidden names.
type folder struct {
	items []item
	err   error
	// dir is its path with links resolved; moved says that it had some.
	dir   string
	moved bool
}

type item struct {
	name      string
	dir, link bool
	pending   bool   // only its name is known, until [Tree.examine]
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
	clear(m.marks)
	clear(m.ignored)
	m.owners = nil
}

func (t *Tree) list(dir string) *folder {
	resolved := dir
	f, err := t.openFile(dir, os.O_RDONLY)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		resolved, err = t.follow(dir)
		if err == nil {
			f, err = t.openFile(resolved, os.O_RDONLY)
		}
	}
	if err != nil {
		return &folder{err: err}
	}
	defer f.Close()
	names, err := t.namesIn(f, resolved)
	switch {
	case err != nil:
		return &folder{err: err}
	case len(names) > MaxFiles:
		return t.essentials(resolved, resolved != dir)
	}
	listing := &folder{items: make([]item, 0, len(names)), dir: resolved, moved: resolved != dir}
	for _, name := range names {
		if isMarkdown(name) && name[0] != '.' {
			listing.items = append(listing.items, item{name: name, pending: true})
		} else if name[0] != '.' {
			listing.items = append(listing.items, t.item(resolved, name, listing.moved))
		}
	}
	return listing
}

// examine looks at the markdown files of a folder whose names wanted accepts.
// With thousands of them, this is most of an event's time.
func (t *Tree) examine(f *folder, wanted func(name string) bool) {
	const chunk = 100
	if !slices.ContainsFunc(f.items, func(it item) bool { return it.pending }) {
		return
	}
	dir, err := t.openFile(f.dir, os.O_RDONLY)
	if err != nil {
		f.items, f.err = nil, err
		return
	}
	defer dir.Close()
	stampOf := disk.Stamper(dir)
	Parallel((len(f.items)+chunk-1)/chunk, func(n int) {
		for i := n * chunk; i < min(len(f.items), (n+1)*chunk); i++ {
			it := &f.items[i]
			if !it.pending || !wanted(it.name) {
				continue
			}
			if stamp, regular := stampOf(it.name); regular && !f.moved && stamp.Size <= MaxFileSize {
				it.stamp, it.pending = stamp, false
			} else {
				*it = t.item(f.dir, it.name, f.moved)
			}
		}
	})
}

func (t *Tree) item(dir, name string, moved bool) item {
	info, err := os.Lstat(t.abs(path.Join(dir, name)))
	if err != nil {
		return item{name: name, err: err}
	}
	it := item{name: name, link: info.Mode()&fs.ModeSymlink != 0}
	if it.link || moved {
		follow := t.follow
		if isMarkdown(it.name) {
			follow = t.followFile
		}
		it.target, it.err = follow(path.Join(dir, it.name))
		if it.err == nil {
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
			beside.items = append(beside.items, m.project.item(dir, name, false))
		}
	}
	return m.folders[key].items
}

// spelling returns the path of name in dir in the letter case that it has on disk.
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
