package keep

import "syscall"

func birthTime(path string) int64 {
	var info syscall.Stat_t
	if syscall.Stat(path, &info) != nil {
		return 0
	}
	return info.Birthtimespec.Nano()
}
