//go:build !linux

package disk

import "os"

// AwaitOthers does nothing here, where there is no telling who has a file open.
func AwaitOthers(*os.File) {}
