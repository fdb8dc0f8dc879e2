//go:build unix

package keep

import "syscall"

// Owned reports whether a folder is this user's. State that one user left in
// another's clone would lock that user out of it.
func Owned(dir string) bool {
	var info syscall.Stat_t
	return syscall.Stat(dir, &info) != nil || int(info.Uid) == syscall.Geteuid()
}
