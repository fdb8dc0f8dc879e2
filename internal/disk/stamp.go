package disk

import (
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/cespare/xxhash/v2"
)

// A Stamp changes when its file does. The zero value stands for no file.
type Stamp struct {
	Size int64
	// Modified can be set by any program; Changed, where the system has it,
	// cannot. Both are Unix nanoseconds.
	Modified, Changed int64
	Inode             uint64
}

// StampOf returns the stamp of a file.
func StampOf(info fs.FileInfo) Stamp {
	s := Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
	s.Changed, s.Inode = changed(info)
	return s
}

// Exists reports whether a path leads to a file or a folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// StampAt returns the stamp of the file at path.
func StampAt(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return StampOf(info)
}

// Settled reports whether a write after now is sure to change the stamp. File
// systems keep time in ticks: 10 ms at most, or two seconds on the older ones.
func (s Stamp) Settled(now time.Time) bool {
	tick := 20 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return now.Sub(time.Unix(0, s.Changed)).Abs() > tick
}

func (s Stamp) String() string {
	var text []byte
	for _, n := range [...]int64{s.Size, s.Modified, s.Changed, int64(s.Inode)} {
		text = append(strconv.AppendInt(text, n, 36), '.')
	}
	return string(text)
}

// SumAt returns a hash of the stamp and its file's path. Those of many files can be added up.
func (s Stamp) SumAt(path string) uint64 { return xxhash.Sum64String(path) ^ s.Sum() }

// Sum returns a hash of the stamp.
func (s Stamp) Sum() uint64 {
	const prime = 0x9e3779b97f4a7c15
	return (((uint64(s.Size)*prime+uint64(s.Modified))*prime+uint64(s.Changed))*prime + s.Inode) * prime
}
