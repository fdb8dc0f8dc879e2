package claude

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/plain"
	"heed/internal/problem"
)

// launchWord is needed because the client runs hooks wherever its agent has gone since.
const launchWord = "${" + launchVariable + "-$PWD}"

// Command returns the registered command, for the binary called program. Where
// there is none, it succeeds in silence.
func Command(program string) string { return install.Launcher(program, launchWord) + ":" }

// StartCommand is [Command] for the start of a session, when a missing binary
// is worth one line to the person.
func StartCommand(program string) string {
	const notice = `{"systemMessage":"heed is not installed here"}`
	return install.Launcher(program, launchWord) + `read -r e;case $e in *'"startup"'*)echo '` + notice + `';esac`
}

// Probe runs a command as the client would, with an event that heed takes as a dry run.
func Probe(r *install.Report, command string) {
	ctx, cancel := context.WithTimeout(context.Background(), install.Timeout*time.Second)
	defer cancel()
	run := exec.CommandContext(ctx, "sh", "-c", command)
	if disk.Exists("/bin/sh") { // the client's shell, which needs no PATH
		run.Path, run.Err = "/bin/sh", nil
	}
	cwd := string(gjson.AppendJSONString(nil, r.Launch))
	start := `{"hook_event_name":"SessionStart","source":"` + install.ProbeSource + `","cwd":` + cwd + "}\n"
	run.Stdin = strings.NewReader(start)
	run.Dir, run.WaitDelay = r.Launch, time.Second
	run.Env = append(os.Environ(), launchVariable+"="+r.Launch, "HEED_DISABLE=")
	if r.MemoryDir != "" {
		run.Env = append(run.Env, "HEED_DIR="+r.MemoryDir)
	}
	began := time.Now()
	out, err := run.Output()
	message := gjson.GetBytes(out, "systemMessage").Str
	hint := "put " + r.Program + " on the PATH that the client starts with, or in ~/go/bin or ~/.local/bin"
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case exit != nil && exit.ExitCode() == 127, err == nil && len(out) == 0 && install.Written(command):
		r.Fail(problem.New(hint, "the hook does not find the binary on its PATH"))
	case exit != nil:
		r.Fail(problem.New(hint, "the registered command failed (%w): %s", err, excerpt(exit.Stderr)))
	case err != nil:
		r.Fail(problem.New("it needs a POSIX shell", "cannot run the registered command: %w", err))
	case !gjson.ValidBytes(out) || message == "":
		answer := cmp.Or(excerpt(out), "it prints nothing")
		r.Fail(problem.New(hint, "the registered command does not answer as heed does: %s", answer))
	default:
		took := time.Since(began).Round(time.Millisecond)
		r.Pass("the registered command answers in " + took.String() + ": " + message)
	}
}

func excerpt(output []byte) string { return plain.Clip(plain.Line(string(output)), 200) }
