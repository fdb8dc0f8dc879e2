package engine

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"heed/internal/effect"
	"heed/internal/plain"
	"heed/pkg/memory"
)

// keepsCore reports whether heed looks after the core file. Without a limit, it
// does so only once the agent has written it.
func (s *step) keepsCore() bool {
	return s.in.Config.CoreLimit > 0 || s.in.Session().Core.Last.Path != ""
}

// keepCore asks for a capped core file's rewrite where one is due, and otherwise has
// its date and count brought up to date.
func (s *step) keepCore() {
	if s.in.Config.CoreLimit == 0 || s.in.Memory.Core() == nil {
		return
	}
	f, state, limit := s.in.Memory.Core(), s.in.Session(), s.in.Config.CoreLimit
	text, err := f.Text()
	if err != nil {
		s.fault(err)
		return
	}
	var reason, request string
	switch size := utf8.RuneCountInString(text); {
	case size > limit:
		reason, request = plain.Count(size, "character"), overLimit(f, "has", size, limit)
	case state.Worked && !state.Core.Rewritten:
		reason = "unchanged"
		request = plain.Line(f.Path) + " is this agent's memory, and does not reflect this session's work yet. " +
			"Rewrite it with the current state and what was learnt, within " + plain.Number(limit) + " characters."
	}
	if request == "" || slices.Contains(state.Core.Asked, reason) || s.event.Continued || s.in.CannotRecord {
		s.do(effect.StampCore{})
		return
	}
	s.out.Reply.Continue, s.out.Record.Rewrite, s.out.NeedsRecord = request, reason, true
}

func overLimit(f *memory.File, has string, size, limit int) string {
	return fmt.Sprintf("%s %s %s characters, over its limit of %s. Cut at least %s: merge or drop what matters least.",
		plain.Line(f.Path), has, plain.Number(size), plain.Number(limit), plain.Count(size-limit, "character"))
}
