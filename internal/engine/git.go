package engine

import (
	"slices"
	"strings"

	"heed/internal/effect"
	"heed/internal/shell"
	"heed/pkg/event"
)

// conversation begins the name of each git command of the event's agent.
func (s *step) conversation() string { return s.event.Session + "/" + s.event.Subagent + "/" }

// settleFirst catches up with the clone before an event reads the memory.
func (s *step) settleFirst() {
	switch e := s.event; {
	case e.Kind == event.Start, e.Kind == event.Prompt && e.Author != event.Client:
		s.do(effect.Settle{Abandon: s.conversation()})
	case e.Kind == event.AfterBatch: // a call that has not ended by now was refused
		s.do(effect.Settle{Abandon: s.conversation(), IfOpen: true})
	case e.Kind == event.Stop: // some clients say nothing after a call that failed
		s.do(effect.Settle{End: s.conversation(), IfOpen: true})
	case e.Kind == event.AfterCall && strings.Contains(e.Call.Command, s.in.Program):
		s.do(effect.TakeSpill{})
	}
}

func (s *step) beforeGit() {
	if s.mayDiscard() {
		s.do(effect.Settle{Begin: s.conversation() + s.event.Call.ID + "."})
	}
}

func (s *step) afterGit() {
	command := s.event.Call.Command
	switch {
	case s.mayDiscard():
		s.do(effect.Settle{End: s.conversation() + s.event.Call.ID + "."})
	case len(s.ownCommands()) > 0, strings.Contains(command, ".md") && s.editsMemory():
		s.do(effect.Settle{})
	}
}

// mayDiscard reports whether a call runs git in a way that can take entries
// away. One that also edits the memory's files means what it takes out.
func (s *step) mayDiscard() bool {
	return strings.Contains(s.event.Call.Command, "git") &&
		slices.ContainsFunc(s.subject.Script(), changesCheckout) && !s.editsMemory()
}

// changesCheckout knows the harmless commands, since an alias can be anything.
func changesCheckout(c shell.Command) bool {
	const harmless = "add blame cat-file check-ignore commit config describe diff fetch grep help log ls-files " +
		"ls-remote ls-tree merge-base push reflog remote rev-list rev-parse shortlog show status tag"
	args, _ := c.Subcommand()
	return len(args) > 1 && args[0] == "git" && !shell.Among(args[1], harmless)
}

// editsMemory reports whether a call changes a file of the memory as an editor would.
func (s *step) editsMemory() bool {
	inMemory := func(arg string) bool { return s.in.Memory.FileAt(s.subject.Abs(arg)) != nil }
	inPlace := func(arg string) bool { return strings.HasPrefix(arg, "-i") || arg == "-pi" || arg == "--in-place" }
	return slices.ContainsFunc(s.subject.Script(), func(c shell.Command) bool {
		runs := func(programs string) bool { return len(c.Args) > 0 && shell.Among(c.Args[0], programs) }
		edits := runs("rm mv") || runs("sed perl") && slices.ContainsFunc(c.Args, inPlace)
		return slices.ContainsFunc(c.Outputs, inMemory) || edits && slices.ContainsFunc(c.Args, inMemory)
	})
}
