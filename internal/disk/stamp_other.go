//go:build !linux && !darwin

package disk

import "io/fs"

func changed(info fs.FileInfo) (nanos int64, inode uint64) { return info.ModTime().UnixNano(), 0 }
