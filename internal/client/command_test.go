//go:build unix

package client

import (
	"os"
	"os/exec"
	"testing"

	"heed/internal/client/clienttest"
	"heed/internal/install"
	"heed/test/rig"
)

// Each client spells the command in its own way, and runs it in some shell.
func TestEveryRegisteredCommandWorksInEveryShell(t *testing.T) {
	home := clienttest.Isolate(t)
	binary := clienttest.Write(t, home, "go/bin/present", "#!/bin/sh\necho ran\n")
	if err := os.Chmod(binary, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, c := range All() {
		for program, want := range map[string]string{"present": "ran\n", "absent": ""} {
			settings, _ := c.Setup(install.Place{Program: program}).Files[0].Register(nil)
			for _, command := range install.Commands("SessionStart", install.Settings{Found: install.Find(settings)}) {
				for _, shell := range []string{"sh", "bash", "zsh"} {
					t.Run(c.Name()+"/"+program+"/"+shell, func(t *testing.T) {
						run := exec.Command(rig.Program(t, shell), "-c", command)
						run.Dir, run.Env = t.TempDir(), []string{"HOME=" + home, "PATH=/usr/bin:/bin"}
						if got, err := run.CombinedOutput(); err != nil || string(got) != want {
							t.Errorf("got %q, %v; want %q", got, err, want)
						}
					})
				}
			}
		}
	}
}
