package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const asProgram = "HEED_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestACommandMayFailAndTheHookNever(t *testing.T) {
	for _, c := range []struct {
		args, stdin, want string
		status            int
	}{
		{"--version", "", "dev", 0},
		{"status", "", "memo: no memory", 1},
		{"", "not JSON", `{"systemMessage":"memo: `, 0},
		{"--unknown", "not JSON", `{"systemMessage":"memo: `, 0},
	} {
		program, err := os.Executable()
		if err != nil {
			t.Fatal(err)
		}
		run := exec.Command(program, strings.Fields(c.args)...)
		run.Args[0], run.Dir, run.Stdin = "memo.exe", t.TempDir(), strings.NewReader(c.stdin)
		run.Env = []string{asProgram + "=1", "HOME=" + t.TempDir()}
		out, _ := run.CombinedOutput()
		if status := run.ProcessState.ExitCode(); status != c.status || !strings.Contains(string(out), c.want) {
			t.Errorf("%q exits with %d, and prints %s", c.args, status, out)
		}
	}
}
