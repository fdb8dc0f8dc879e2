package wire

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"time"

	"heed/internal/disk"
)

// This file keeps the little that adapters must remember between two messages.
// It is in the user's cache folder: losing it repeats or omits a briefing, once.

func scratchPath(names ...string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(append([]string{cache, "heed", "clients"}, names...)...), err
}

// Swap stores a number under a key, and returns the one that was there, or 0.
// A table has a fixed size and needs no cleaning: now and then a key displaces another.
func Swap(table, key string, value int64) (old int64) {
	const slots, slotSize = 4096, 16
	path, err := scratchPath(table)
	if err != nil {
		return 0
	}
	file, err := disk.Open(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return 0
	}
	defer file.Close()
	unlock, err := disk.Lock(path, 200*time.Millisecond)
	if err != nil {
		return 0
	}
	defer unlock()

	hash := fnv.New64a()
	_, _ = io.WriteString(hash, key) // a hash takes anything
	var slot [slotSize]byte
	place := int64(hash.Sum64()%slots) * slotSize
	if n, _ := file.ReadAt(slot[:], place); n == slotSize && binary.LittleEndian.Uint64(slot[:]) == hash.Sum64() {
		old = int64(binary.LittleEndian.Uint64(slot[8:]))
	}
	binary.LittleEndian.PutUint64(slot[:], hash.Sum64())
	binary.LittleEndian.PutUint64(slot[8:], uint64(value))
	_, _ = file.WriteAt(slot[:], place) // the next caller gets 0, then
	return old
}

// Postpone keeps text until [TakePostponed] is called for the session. With
// replace, it takes the place of what waits already.
func Postpone(session, text string, replace bool) error {
	path, err := scratchPath("postponed", disk.Key(session))
	if err != nil {
		return err
	}
	if replace {
		removeAbandoned(filepath.Dir(path))
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return disk.Append(path, text+"\n")
}

// TakePostponed returns the text that waits for a session, to one caller only.
func TakePostponed(session string) string {
	path, err := scratchPath("postponed", disk.Key(session))
	if err != nil || os.Rename(path, path+".taken") != nil {
		return ""
	}
	defer os.Remove(path + ".taken")
	text, _ := disk.Read(path+".taken", 1<<20)
	return text
}

// removeAbandoned removes the texts of sessions that never asked for them.
func removeAbandoned(dir string) {
	const kept = 30 * 24 * time.Hour
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > kept {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
