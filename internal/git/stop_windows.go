package git

import "os/exec"

// stopTogether leaves the default here, which ends git alone.
func stopTogether(*exec.Cmd) {}
