package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/problem"
)

// A Command says how to run git. Git never prompts, and takes paths literally.
type Command struct {
	Dir string
	// Input is the text on git's standard input.
	Input string
	// Env holds further variables, as NAME=value.
	Env []string
	// Deadline, if set, is when git is stopped, with all that it started.
	Deadline time.Time
}

// ErrLate is the cause given when git was stopped at its deadline.
var ErrLate = errors.New("did not finish in time")

// ErrForeign is the cause given when git refuses a repository for its owner.
var ErrForeign = errors.New("git refuses this repository, because another user owns it")

// Run runs git and returns its output without the final newline.
func (c Command) Run(args ...string) (string, error) {
	ctx := context.Background()
	if !c.Deadline.IsZero() {
		limited, cancel := context.WithDeadline(ctx, c.Deadline)
		defer cancel()
		ctx = limited
	}
	options := []string{"-C", c.Dir, "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	variables := []string{"GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1", "LC_ALL=C"}
	cmd.Env = slices.Concat(os.Environ(), variables, c.Env)
	if c.Input != "" {
		cmd.Stdin = strings.NewReader(c.Input)
	}
	if !c.Deadline.IsZero() {
		stopTogether(cmd)
		cmd.WaitDelay = 200 * time.Millisecond
	}
	out, err := cmd.Output()
	// ErrWaitDelay is success, with a helper such as ssh's master left running.
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return strings.TrimSuffix(string(out), "\n"), nil
	}
	if ctx.Err() != nil {
		err = ErrLate
	} else if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(cmp.Or(strings.TrimSpace(string(exit.Stderr)), strings.TrimSpace(string(out)), err.Error()))
	}
	const trust = "git config --global --add safe.directory "
	if _, folder, ok := strings.Cut(err.Error(), trust); ok {
		return "", problem.New("if you trust it, run: "+trust+folder, "%w", ErrForeign)
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}

// Run runs git in dir and returns its output without the final newline.
func Run(dir string, args ...string) (string, error) { return Command{Dir: dir}.Run(args...) }

// Feed is [Run] with text on git's standard input.
func Feed(dir, input string, args ...string) (string, error) {
	return Command{Dir: dir, Input: input}.Run(args...)
}

// Split cuts the output of a command run with -z.
func Split(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// Tracks reports whether git tracks the file at path.
func (c Checkout) Tracks(path string) bool {
	if !c.Exists() {
		return false
	}
	out, _ := Run(filepath.Dir(path), "ls-files", "--", filepath.Base(path))
	return out != ""
}

// Blobs returns the text of each object, with one run of git. One that is missing is empty.
func Blobs(dir string, objects []string) ([]string, error) {
	if len(objects) == 0 {
		return nil, nil
	}
	out, err := Feed(dir, strings.Join(objects, "\n")+"\n", "cat-file", "--buffer", "--batch=%(objectsize)")
	texts := make([]string, len(objects))
	for i := range texts {
		header, rest, _ := strings.Cut(out, "\n")
		size, _ := strconv.Atoi(header)
		size = min(size, len(rest))
		texts[i], out = rest[:size], rest[size:]
		if !strings.HasSuffix(header, "missing") {
			out = strings.TrimPrefix(out, "\n")
		}
	}
	return texts, err
}
