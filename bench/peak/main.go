//go:build unix

// Command peak runs a program and prints its peak memory in kilobytes. A child
// inherits its parent's peak on Linux, so the benchmark cannot ask by itself.
package main

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
)

func main() {
	command := exec.Command(os.Args[1], os.Args[2:]...)
	command.Stdin = os.Stdin
	if command.Run() != nil {
		os.Exit(1)
	}
	usage := command.ProcessState.SysUsage().(*syscall.Rusage)
	peak := int64(usage.Maxrss) //nolint:unconvert // its type differs by system
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	_, _ = os.Stdout.WriteString(strconv.FormatInt(peak, 10))
}
