package git

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heed/internal/disk"
)

// Run runs git in dir and returns its output without the final newline. Git
// never prompts, and takes paths literally.
func Run(dir string, args ...string) (string, error) { return Feed(dir, "", args...) }

// Feed is [Run] with text on git's standard input.
func Feed(dir, input string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-C", dir, "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1", "LC_ALL=C")
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(cmp.Or(strings.TrimSpace(string(exit.Stderr)), strings.TrimSpace(string(out)), err.Error()))
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(string(out), "\n"), nil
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

// Pattern returns the ignore pattern for exactly this path from the root.
func Pattern(path string) string {
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "\n", "?", "\r", "?").Replace(path)
}

func (c Checkout) excludeFile() string { return filepath.Join(c.CommonDir, "info", "exclude") }

// Excludes reports whether info/exclude has the pattern.
func (c Checkout) Excludes(pattern string) bool {
	text, _ := disk.Read(c.excludeFile(), 1<<20)
	return missing(text, []string{pattern}) == ""
}

// Exclude adds patterns to info/exclude, which holds on every branch.
func (c Checkout) Exclude(patterns ...string) error {
	if !c.Exists() {
		return nil
	}
	text, err := disk.Read(c.excludeFile(), 1<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if added := missing(text, patterns); added != "" {
		return disk.Append(c.excludeFile(), added)
	}
	return nil
}

// Include takes patterns out of info/exclude again.
func (c Checkout) Include(patterns ...string) error {
	text, _ := disk.Read(c.excludeFile(), 1<<20)
	if kept := NotIgnoring(text, patterns...); c.Exists() && kept != text {
		return disk.Replace(c.excludeFile(), kept, false)
	}
	return nil
}

// NotIgnoring is the inverse of [Ignoring].
func NotIgnoring(text string, patterns ...string) (kept string) {
	for line := range strings.Lines(text) {
		if !slices.Contains(patterns, strings.TrimRight(line, "\r\n")) {
			kept += line
		}
	}
	return kept
}

// Ignoring returns the text of an ignore file with the patterns in it.
func Ignoring(text string, patterns ...string) string { return text + missing(text, patterns) }

func missing(text string, patterns []string) string {
	present, added := strings.Split(strings.ReplaceAll(text, "\r", ""), "\n"), ""
	for _, pattern := range patterns {
		if !slices.Contains(present, pattern) {
			added += pattern + "\n"
		}
	}
	if added != "" && text != "" && !strings.HasSuffix(text, "\n") {
		added = "\n" + added
	}
	return added
}

// Blobs returns the text of each object, with one run of git.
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
		if texts[i], out = rest[:size], rest[size:]; !strings.HasSuffix(header, "missing") {
			out = strings.TrimPrefix(out, "\n")
		}
	}
	return texts, err
}
