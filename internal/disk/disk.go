// Package disk reads and writes files that are not memory: the cache, the
// journal and git's own. What it creates is private to the user.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// ErrIrregular is the cause given for a FIFO, device or folder.
var ErrIrregular = errors.New("not a regular file")

// Read returns the text of a regular file of at most limit bytes.
func Read(path string, limit int64) (string, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|NonBlock, 0)
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, _, err := ReadOpen(f, limit)
	return text, err
}

// ReadOpen is [Read] for an open file. The stamp is from before the read, so a
// write during it shows as a change.
func ReadOpen(f *os.File, limit int64) (string, Stamp, error) {
	info, err := f.Stat()
	switch {
	case err != nil:
		return "", Stamp{}, err
	case !info.Mode().IsRegular():
		return "", Stamp{}, ErrIrregular
	case info.Size() > limit:
		return "", Stamp{}, fmt.Errorf("larger than the limit of %s", Bytes(limit))
	}
	data := make([]byte, info.Size())
	n, err := f.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", Stamp{}, err
	}
	return String(data[:n]), StampOf(info), nil
}

// String returns data as text without copying it. data must not change again.
func String(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// Bytes spells a limit.
func Bytes(n int64) string {
	if n >= 1<<20 {
		return strconv.FormatInt(n>>20, 10) + " MB"
	}
	return strconv.FormatInt(n>>10, 10) + " KB"
}

// Open opens a file, and makes its folder first if flag creates the file.
func Open(path string, flag int) (*os.File, error) {
	f, err := os.OpenFile(path, flag|NonBlock, 0o600)
	if errors.Is(err, fs.ErrNotExist) && flag&os.O_CREATE != 0 {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
		return os.OpenFile(path, flag|NonBlock, 0o600)
	}
	return f, err
}

// Append adds text in one write, which parallel appends never interleave with.
func Append(path, text string) error {
	f, err := Open(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}

// Replace gives the file new content at once: a reader sees the old or the
// new, or for a cache, briefly none. Renaming over a file makes ext4 flush the
// new one first, which costs more than a hook call, and a cache can do without.
func Replace(path, text string, cache bool) error {
	temp := path + "." + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
	err := Append(temp, text)
	if err == nil {
		if cache {
			_ = os.Remove(path)
		}
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// Overwrite gives the file new content in place, which costs far less than [Replace].
// A reader may see a mixture, so it must hold a lock or check a sum.
func Overwrite(path, text string) error {
	f, err := Open(path, os.O_WRONLY|os.O_CREATE)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Truncate(int64(len(text))), f.Close()) // emptying it first would make ext4 flush it
}

// Key returns a file name that stands for the parts, whatever they hold.
func Key(parts ...string) string {
	return strconv.FormatUint(xxhash.Sum64String(strings.Join(parts, "\x00")), 16)
}

// Resolve returns path as an absolute one, taking a relative path from dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Within returns the way from dir down to path, with forward slashes.
func Within(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// Cause strips the operation and path from an error, for a message that names
// the file in its own way.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
