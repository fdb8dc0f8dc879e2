package disk

import (
	"io/fs"
	"syscall"
)

func changed(info fs.FileInfo) (nanos int64, inode uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ctim.Nano(), stat.Ino
}
