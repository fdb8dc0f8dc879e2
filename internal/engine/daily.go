package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/effect"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/internal/shell"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// notePrompt keeps the opening of a prompt, for the next session and the daily log.
func (s *step) notePrompt(query *search.Query) {
	if rules, personal := capture.Remembered(s.event.Prompt); personal || len(rules) > 0 {
		return // a second copy would outlast `forget`, and a personal one belongs to no project
	}
	record := &s.out.Record
	if !query.Vague() {
		record.Turn.Asked = opening(s.event.Prompt, 160)
	}
	if s.in.Config.DailyLog {
		record.Asked = record.Turn.Asked
		if s.event.Author == event.Person && !query.Empty() {
			record.Turn.Said = opening(s.event.Prompt, 400)
		}
	}
}

// opening is [memory.Opening] without the cost of masking all of a long text.
func opening(text string, limit int) string {
	return memory.Opening(strings.ToValidUTF8(text[:min(len(text), 20*limit)], ""), limit)
}

// noteCall records that the turn was more than talk.
func (s *step) noteCall() { s.out.Record.Turn.Called = s.in.Config.DailyLog }

// logTurn keeps how a turn, or the session, has ended.
func (s *step) logTurn() {
	ending := capture.WithoutDecisions(s.event.Final())
	if s.event.Subagent == "" {
		if s.event.Kind == event.Stop {
			s.out.Record.Turn.Ended = cmp.Or(opening(cmp.Or(ending, s.event.Final()), 200), "(no closing message)")
		}
		s.do(effect.LeaveOff{})
	}
	if s.in.Config.DailyLog {
		s.do(effect.LogTurn{Ending: ending})
	}
}

// noteWork records a call that did more than look around.
func (s *step) noteWork(decided bool) {
	s.noteCall()
	call, record := s.subject.Call, &s.out.Record
	switch {
	case call.Kind == event.Change:
		for _, f := range call.Files {
			if abs := s.subject.Abs(f.Path); call.Succeeded() && !s.in.Memory.Holds(abs) {
				name := cmp.Or(s.subject.Rel(abs), filepath.Base(abs))
				record.Worked, record.Edited = true, append(record.Edited, plain.Clip(memory.SafeLine(name), 120))
			}
		}
	case decided:
		record.Worked = true
	case call.Kind == event.Shell:
		record.Worked = slices.ContainsFunc(s.subject.Script(), s.changesSomething)
	case call.Kind == event.MCP:
		verb, _, _ := strings.Cut(strings.ReplaceAll(toolName(call), "-", "_"), "_")
		record.Worked = !shell.Among(verb, "get list read search find fetch query describe show")
	}
}

// toolName returns an MCP tool's name without its server's.
func toolName(call *event.Call) string { return call.Tool[strings.LastIndex(call.Tool, "__")+2:] }

// These commands, and these subcommands of git, leave everything as it is.
const (
	looking = "ls cat head tail grep rg find fd wc pwd cd echo printf which type stat file tree less sort uniq cut " +
		"tr jq diff du df date env printenv true test [ sleep ps whoami"
	lookingInGit = "status log diff show branch blame rev-parse ls-files grep"
)

func (s *step) changesSomething(c shell.Command) bool {
	args, _ := c.Subcommand()
	switch {
	case slices.ContainsFunc(c.Outputs, func(file string) bool { return file != "/dev/null" && file != "NUL" }):
		return true
	case len(args) == 0 || s.isOwn(c) || shell.Among(args[0], looking):
		return false
	}
	return args[0] != "git" || len(args) > 1 && !shell.Among(args[1], lookingInGit)
}
