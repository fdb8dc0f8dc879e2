package engine

import (
	"slices"
	"strings"

	"heed/internal/session"
	"heed/internal/shell"
)

// isOwn reports whether a command is heed's, which no guard may lock out.
func (s *step) isOwn(c shell.Command) bool {
	return len(c.Args) > 0 && (c.Args[0] == s.in.Program || c.Args[0] == "heed")
}

// ownCommands returns the heed commands of a shell call.
func (s *step) ownCommands() []shell.Command {
	if !strings.Contains(s.event.Call.Command, s.in.Program) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.subject.Script()), func(c shell.Command) bool { return !s.isOwn(c) })
}

// claimCommands records which agent is about to run the call's heed commands.
func (s *step) claimCommands() {
	for _, c := range s.ownCommands() {
		claim := session.ClaimOf(c.Args[1:])
		claim.Time, claim.Exact = s.in.Now, !c.Dynamic
		claim.Subagent, claim.Agent = s.event.Subagent, s.in.Memory.Name()
		s.out.Record.Claims = append(s.out.Record.Claims, claim)
	}
}
