//go:build unix

package model

import (
	"os"

	"golang.org/x/sys/unix"
)

// mapPart makes a part of a file readable without copying it.
func mapPart(file *os.File, offset int64, length int) (data []byte, unmap func(), err error) {
	data, err = unix.Mmap(int(file.Fd()), offset, length, unix.PROT_READ, unix.MAP_SHARED)
	return data, func() { _ = unix.Munmap(data) }, err
}
