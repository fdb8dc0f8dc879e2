package engine

import (
	"slices"
	"strings"

	"heed/internal/session"
	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/guard"
)

// commands returns the commands of the event's shell call, which is parsed once.
func (s *step) commands() []shell.Command {
	if s.script == nil && s.event.Call.Kind == event.Shell {
		s.script = shell.Commands(s.event.Call.Command)
	}
	return s.script
}

// isOwn reports whether a command is heed's, which no guard may lock out.
func (s *step) isOwn(c shell.Command) bool {
	return len(c.Args) > 0 && (c.Args[0] == s.in.Program || c.Args[0] == "heed")
}

// ownCommands returns the heed commands of a shell call.
func (s *step) ownCommands(subject *guard.Subject) []shell.Command {
	if !strings.Contains(subject.Call.Command, s.in.Program) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.commands()), func(c shell.Command) bool { return !s.isOwn(c) })
}

// claimCommands records which agent is about to run the call's heed commands.
func (s *step) claimCommands(subject *guard.Subject) {
	for _, c := range s.ownCommands(subject) {
		claim := session.ClaimOf(c.Args[1:])
		claim.Time, claim.Exact = s.in.Now, !c.Dynamic
		claim.Subagent, claim.Agent = s.event.Subagent, s.in.Memory.Name()
		s.out.Record.Claims = append(s.out.Record.Claims, claim)
	}
}
