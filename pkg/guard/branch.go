package guard

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heed/internal/shell"
)

func checkBranches(globs string) error {
	for _, pattern := range splitPaths(globs) {
		if pattern == "" || strings.ContainsAny(pattern, " !^|~:") || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("on-branch %s can name no branch; write names or patterns with commas between them, "+
				"as in main,release/*", globs)
		}
	}
	return nil
}

func (t *trial) onBranch(globs []string) (holds bool, reason string) {
	branch := t.branch()
	if branch == "" {
		return false, "The checkout is on no branch."
	}
	names := func(pattern string) bool {
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "refs/heads/"), "origin/")
		return glob(pattern, branch) || doublestar.MatchUnvalidated(pattern, branch)
	}
	return slices.ContainsFunc(splitPaths(strings.Join(globs, ",")), names), "The branch is " + code(branch) + "."
}

// branch returns the branch that the part's checkout will be on by the time it runs.
func (t *trial) branch() string {
	s := t.subject
	dir := s.Abs("")
	switch {
	case t.file != nil:
		dir = filepath.Dir(t.file.Path)
	case len(t.commands) > 0:
		dir = s.Abs(t.commands[len(t.commands)-1].dir)
	}
	return s.branchAt(dir, t.step)
}

// namePushedBranch lets a push of HEAD match rules that name its branch.
func (s *Subject) namePushedBranch(c *command) {
	for _, w := range c.usual {
		if len(w.operands) == 4 && w.operands[0] == "git" && w.operands[1] == "push" && w.operands[3] == "HEAD" {
			if branch := s.branchAt(s.Abs(c.dir), c.step); branch != "" {
				c.usual = append(c.usual, w.pushing(branch))
			}
		}
	}
}

// branchAt returns the branch of a folder's checkout at a step of the script.
func (s *Subject) branchAt(dir string, step int) string {
	for _, c := range slices.Backward(s.commands) {
		if c.step < step && below(s.Abs(c.dir), dir) != "" {
			if branch := s.switchesTo(c); branch != "" {
				return branch
			}
		}
	}
	if s.Branch != nil && dir != s.branchDir {
		s.branchDir, s.branch = dir, s.Branch(dir)
	}
	return s.branch
}

// switchesTo returns the branch that a command checks out, or nothing.
func (s *Subject) switchesTo(c command) string {
	args, _ := c.Subcommand()
	if len(args) < 3 || args[0] != "git" || !shell.Among(args[1], "checkout switch") || slices.Contains(args, "--") {
		return ""
	}
	const creating = "-b -B -c -C --create --force-create --orphan"
	options, operands := shell.Options(args[2:], creating)
	if created := shell.Values(options, creating); len(created) > 0 {
		return created[0]
	}
	if len(operands) != 1 || operands[0] == "-" || strings.HasPrefix(operands[0], ".") {
		return ""
	}
	restoresFile := s.Expand != nil && len(s.Expand(s.Abs(shell.Join(c.dir, operands[0])))) > 0
	if args[1] == "checkout" && restoresFile {
		return ""
	}
	return operands[0]
}
