package memory

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"heed/internal/disk"
)

// A Tree is a folder that no path or symlink can lead out of.
type Tree struct {
	dir  string
	once sync.Once
	root *os.Root
	err  error
	// readOnly is set for a folder that is read beside a project, and is not its to change.
	readOnly bool
	// cache may be nil.
	cache Cache
}

// NewTree returns the tree under dir. It is opened on first use.
func NewTree(dir string) *Tree { return &Tree{dir: dir} }

// File returns a file of the tree that has no role in a memory.
func (t *Tree) File(rel string) *File { return &File{Path: rel, tree: t, rel: rel} }

// Outside returns one of the user's own files, which may be a link to anywhere,
// as dotfiles are.
func Outside(abs string) *File {
	target := abs
	for dir, rest := abs, ""; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			if rest != "" {
				return &File{Path: abs, tree: NewTree(resolved), rel: filepath.ToSlash(rest)}
			}
			target = resolved
			break
		}
		rest = filepath.Join(filepath.Base(dir), rest)
	}
	return &File{Path: abs, tree: NewTree(filepath.Dir(target)), rel: filepath.Base(target)}
}

// Close releases the tree.
func (t *Tree) Close() {
	if t.root != nil {
		_ = t.root.Close()
	}
}

var (
	errOutside  = errors.New("leads outside the project")
	errDisguise = errors.New("is a link to a file of another type")
)

func (t *Tree) open() (*os.Root, error) {
	t.once.Do(func() { t.root, t.err = os.OpenRoot(t.dir) })
	return t.root, t.err
}

func (t *Tree) abs(rel string) string { return filepath.Join(t.dir, filepath.FromSlash(rel)) }

// follow resolves the links in a path, as far as it exists. It serves for good
// messages and for absolute links; os.Root does the enforcing.
func (t *Tree) follow(rel string) (string, error) {
	target, err := filepath.EvalSymlinks(t.abs(rel))
	if errors.Is(err, fs.ErrNotExist) && rel != "." {
		if link, err := os.Readlink(t.abs(rel)); err == nil {
			return "", errors.New("is a link to " + link + ", which does not exist")
		}
		parent, err := t.follow(filepath.ToSlash(filepath.Dir(rel)))
		return filepath.ToSlash(filepath.Join(parent, filepath.Base(rel))), err
	}
	if err != nil {
		return "", err
	}
	inside, ok := disk.Within(t.dir, target)
	if !ok {
		return "", errOutside
	}
	return inside, nil
}

// followFile is follow for a file. A note that is a link to a script or to
// git's config would let a repository choose what heed appends to.
func (t *Tree) followFile(rel string) (string, error) {
	target, err := t.follow(rel)
	if err == nil && filepath.Ext(target) != filepath.Ext(rel) && (!isMarkdown(target) || !isMarkdown(rel)) {
		return "", errDisguise
	}
	return target, err
}

func (t *Tree) openFile(rel string, flag int) (*os.File, error) {
	root, err := t.open()
	if err != nil {
		return nil, err
	}
	return root.OpenFile(rel, flag|disk.NonBlock, 0o666)
}
