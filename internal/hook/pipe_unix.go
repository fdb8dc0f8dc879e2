//go:build unix

package hook

import (
	"os/signal"
	"syscall"
)

// ignoreBrokenPipe keeps a client that has gone away from killing the process.
func ignoreBrokenPipe() { signal.Ignore(syscall.SIGPIPE) }
