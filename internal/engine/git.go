package engine

import (
	"slices"
	"strings"

	"heed/internal/effect"
	"heed/internal/shell"
	"heed/pkg/guard"
)

// beforeGit makes sure that only what the call takes will count as swept.
func (s *step) beforeGit(subject *guard.Subject) {
	if s.sweeps(subject) {
		s.do(effect.PutBack{})
	}
}

func (s *step) afterGit(subject *guard.Subject) {
	if s.sweeps(subject) {
		s.do(effect.PutBack{AfterSweep: true})
	}
	if command := subject.Call.Command; strings.Contains(command, "clean") || strings.Contains(command, "stash") {
		s.do(effect.Mend{})
	}
}

// sweeps reports whether a call has git throw away changes. One that names a
// file of the memory means to.
func (s *step) sweeps(subject *guard.Subject) bool {
	if !strings.Contains(subject.Call.Command, "git") {
		return false
	}
	inMemory := func(arg string) bool { return s.in.Memory.FileAt(subject.Abs(arg)) != nil }
	namesMemory := func(c shell.Command) bool { return slices.ContainsFunc(slices.Concat(c.Args, c.Outputs), inMemory) }
	return slices.ContainsFunc(s.commands(), discards) && !slices.ContainsFunc(s.commands(), namesMemory)
}

func discards(c shell.Command) bool {
	args, _ := c.Subcommand()
	if len(args) < 2 || args[0] != "git" {
		return false
	}
	return shell.Among(args[1], "restore clean") || shell.Among(args[1], "reset checkout switch") &&
		slices.ContainsFunc(args[2:], func(arg string) bool { return shell.Among(arg, "--hard -f --force --discard-changes -- . :/") })
}
