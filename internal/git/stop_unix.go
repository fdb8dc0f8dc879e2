//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// stopTogether makes cancelling reach ssh and hooks too, and keeps them from
// asking at the terminal. Git removes its lock files on SIGTERM.
func stopTogether(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
