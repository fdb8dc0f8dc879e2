package store

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// running reports whether a process exists.
func running(pid int) bool {
	if pid <= 0 {
		return false
	}
	process, err := os.FindProcess(pid)
	if err != nil || runtime.GOOS == "windows" { // only there does finding it tell
		return err == nil
	}
	err = process.Signal(syscall.Signal(0))
	return err == nil || errors.Is(err, os.ErrPermission)
}
