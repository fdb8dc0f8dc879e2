package memory

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/problem"
)

// A Writer holds the lock of a file's folder. Appends and rewrites take the
// same lock, and no caller holds two.
type Writer struct {
	*File
	// Sync makes an append wait for the disk, as a rewrite always does.
	Sync   bool
	root   *os.Root
	unlock func()
}

// Lock makes the file's folder if need be, and waits for its lock.
func (f *File) Lock(wait time.Duration) (*Writer, error) {
	if f.Outside() {
		return nil, problem.At(f.Path, 0, "change it by hand", "is not this project's to change")
	}
	w := &Writer{File: f, Sync: true}
	err := f.resolve()
	if err == nil {
		w.root, err = f.tree.open()
	}
	if err == nil {
		err = w.root.MkdirAll(path.Dir(f.rel), 0o777)
	}
	if err == nil {
		w.unlock, err = disk.Lock(f.tree.abs(path.Dir(f.rel)), wait)
	}
	if err != nil {
		return nil, w.failed(err)
	}
	return w, nil
}

// Unlock releases the lock.
func (w *Writer) Unlock() { w.unlock() }

func (w *Writer) failed(err error) error {
	hint := "check that the file and its folder can be written, and that the disk has room"
	if errors.Is(err, disk.ErrLocked) {
		hint = "try again; if it lasts, end the stuck process"
	}
	return problem.In(w.Path, hint, fmt.Errorf("cannot write: %w", disk.Cause(err)))
}

// Append adds bytes to the end of the file, all or none.
func (w *Writer) Append(raw string) error {
	file, err := w.tree.openFile(w.rel, os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	if err != nil {
		return w.failed(err)
	}
	defer file.Close()
	before, err := file.Stat()
	if err != nil {
		return w.failed(err)
	}
	if !before.Mode().IsRegular() {
		return w.failed(disk.ErrIrregular)
	}
	if before.Size()+int64(len(raw)) > MaxFileSize {
		const hint = "archive old entries with `heed review --apply`"
		return problem.At(w.Path, 0, hint, "would grow past the limit of "+disk.Bytes(MaxFileSize))
	}
	_, err = file.WriteString(raw)
	if err == nil && w.Sync {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(before.Size())
		return w.failed(err)
	}
	if after, err := file.Stat(); err == nil {
		w.Stamp = disk.StampOf(after)
	}
	return nil
}

// Remove deletes the file.
func (w *Writer) Remove() error {
	if err := w.root.Remove(w.rel); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return w.failed(err)
	}
	return nil
}

var errRaced = errors.New("another program keeps changing it")

// Change replaces the file's text by what edit makes of it, in the file's own
// encoding, and returns both. A missing file is empty. Editors take no lock,
// so if the file changes meanwhile, edit is called again with the new text.
func (w *Writer) Change(edit func(text string) (string, error)) (before, after string, err error) {
	for range 20 {
		var raw, changed string
		raw, err = w.Raw()
		if err != nil {
			return "", "", err
		}
		before, err = w.Decode(raw)
		if err != nil {
			return "", "", err
		}
		after, err = edit(before)
		if err != nil || after == before {
			return before, before, err
		}
		changed, err = w.Encode(raw, before, after)
		if err != nil {
			return "", "", err
		}
		// A short append is one write. A long one could be torn by a kill.
		if added, ok := strings.CutPrefix(changed, raw); ok && len(added) <= 4096 {
			if disk.StampAt(w.Abs()) != w.Stamp {
				err = errRaced
				continue
			}
			return before, after, w.Append(added)
		}
		err = w.replace(raw, changed)
		if err == nil {
			return before, after, nil
		} else if !errors.Is(err, errRaced) {
			break
		}
	}
	return "", "", w.failed(err)
}

// replace swaps the file, if it still holds old, for a synced copy.
func (w *Writer) replace(old, raw string) error {
	// Opening for writing honours a read-only file, which a rename would not.
	current, err := w.tree.openFile(w.rel, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return err
	}
	defer current.Close()
	info, err := current.Stat()
	if err != nil {
		return err
	}
	// The lock makes one name enough, and the next write clears what a kill left.
	temp := path.Join(path.Dir(w.rel), ".heed.tmp")
	if err := w.writeTemp(temp, raw, info.Mode().Perm()); err != nil {
		_ = w.root.Remove(temp)
		return err
	}
	now, stamp, err := disk.ReadOpen(current, MaxFileSize)
	if err != nil || now != old || disk.StampAt(w.Abs()) != stamp {
		_ = w.root.Remove(temp)
		return errRaced
	}
	if runtime.GOOS == "windows" {
		_ = current.Close() // an open file cannot be replaced there
	}
	if err := w.root.Rename(temp, w.rel); err != nil {
		return err
	}
	if dir, err := w.tree.openFile(path.Dir(w.rel), os.O_RDONLY); err == nil {
		_ = dir.Sync() // not every system can
		_ = dir.Close()
	}
	w.Stamp = disk.StampAt(w.Abs())
	return w.rescue(current, old)
}

// rescue keeps what an editor that had the old file open wrote to it after the
// last look.
func (w *Writer) rescue(replaced *os.File, old string) error {
	disk.AwaitOthers(replaced)
	late, _, err := disk.ReadOpen(replaced, MaxFileSize)
	if err != nil || late == old || late == "" {
		return nil //nolint:nilerr // on Windows the file is closed, and no editor could have held it
	}
	if added, ok := strings.CutPrefix(late, old); ok {
		return w.Append(added)
	}
	raw, err := w.Raw()
	if err == nil {
		err = w.replace(raw, late)
	}
	if err == nil {
		err = errRaced
	}
	return err
}

func (w *Writer) writeTemp(temp, raw string, mode fs.FileMode) error {
	_ = w.root.Remove(temp)
	file, err := w.root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_ = file.Chmod(mode) // the umask may have narrowed it
	_, err = file.WriteString(raw)
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
