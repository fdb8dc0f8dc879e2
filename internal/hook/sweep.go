package hook

import (
	"slices"
	"strings"

	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
)

// beforeSweep makes sure that only what the call takes will count as swept.
func (h *handler) beforeSweep(subject *guard.Subject) {
	if h.sweeps(subject) {
		h.PutBack(false, h.Memory.Scopes()...)
	}
}

// afterSweep tells the agent too, which would otherwise clean the tree again.
func (h *handler) afterSweep(subject *guard.Subject) {
	if !h.sweeps(subject) {
		return
	}
	changes := h.Changes
	if h.PutBack(true, h.Memory.Scopes()...); h.Changes > changes {
		h.reply.Context = inject.Fenced("This command also discarded entries of the memory, and they were put back. The changes that git shows there are meant to stay.\n")
	}
}

// sweeps reports whether a call has git throw away changes. One that names a
// file of the memory means to.
func (h *handler) sweeps(subject *guard.Subject) bool {
	if call := subject.Call; call.Kind != event.Shell || !strings.Contains(call.Command, "git") {
		return false
	}
	commands := subject.Commands()
	namesMemory := func(c shell.Command) bool {
		return slices.ContainsFunc(slices.Concat(c.Args, c.Outputs), func(arg string) bool { return h.memoryFile(subject.Abs(arg)) != nil })
	}
	return slices.ContainsFunc(commands, discards) && !slices.ContainsFunc(commands, namesMemory)
}

func discards(c shell.Command) bool {
	args, _ := c.Subcommand()
	if len(args) < 2 || args[0] != "git" {
		return false
	}
	return shell.Among(args[1], "restore clean") || shell.Among(args[1], "reset checkout switch") &&
		slices.ContainsFunc(args[2:], func(arg string) bool { return shell.Among(arg, "--hard -f --force --discard-changes -- . :/") })
}
