package engine

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/effect"
	"heed/internal/journal"
	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// splitAllowed sets apart the firings that a person has let this call through.
func (s *step) splitAllowed(fired firings) (standing, allowed firings) {
	for _, f := range fired {
		if f.action != entry.Remind && s.in.Memory.Allowed(f.ID) {
			allowed = append(allowed, f)
		} else {
			standing = append(standing, f)
		}
	}
	return standing, allowed
}

func (s *step) useAllowances(allowed firings) {
	var used firings
	for _, f := range allowed {
		if !slices.ContainsFunc(used, func(other firing) bool { return other.ID == f.ID }) {
			used = append(used, f)
			s.do(effect.UseAllowance{ID: f.ID, Otherwise: s.blockedText(firings{f})})
			s.out.Notices = append(s.out.Notices, "let through once, as you allowed: "+inject.Title(f.Entry))
		}
	}
	s.log(used, journal.Allowed)
}

// refuseOwnAllowance denies an agent's `heed allow`. The command refuses too,
// but it goes by variables that a shell can unset.
func (s *step) refuseOwnAllowance() (refused bool) {
	if !strings.Contains(s.event.Call.Command, "allow") {
		return false
	}
	refused = slices.ContainsFunc(s.subject.Script(), func(c shell.Command) bool {
		args := c.Program()
		options, words := shell.Options(args[1:], "--agent --dir")
		allows := len(words) > 0 && words[0] == "allow" && !shell.Has(options, "-h --help")
		return allows && s.isOwn(shell.Command{Args: args})
	})
	if refused {
		s.out.Reply.Deny = "Only the user can allow a guarded call. Ask them: they can send the prompt `allow: ID`."
	}
	return refused
}

// hearAllowances takes a person's `allow: ID`, as a prompt or typed at a refused
// call, and returns what to tell the agent.
func (s *step) hearAllowances() (advice string) {
	said := s.event.Refusals
	if s.event.Kind == event.Prompt && s.event.Author == event.Person && s.event.Subagent == "" {
		said = []string{s.event.Prompt}
	}
	for _, text := range said {
		for _, id := range allowedIDs(text) {
			advice += s.allow(id)
		}
	}
	return advice
}

// allowedIDs returns the ids, or beginnings of ids, that follow an opening "allow:".
func allowedIDs(text string) (ids []string) {
	const longest = 500
	label, rest, _ := strings.Cut(strings.ToLower(text[:min(len(text), longest)]), ":")
	if strings.Trim(label, " \t\r\n`") != "allow" {
		return nil
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(rest, ",", " ")) {
		word = strings.Trim(word, "`.;")
		if len(word) < 4 || len(word) > 12 || strings.Trim(word, "0123456789abcdef") != "" {
			break
		}
		ids = append(ids, word)
	}
	return ids
}

func (s *step) allow(id string) (advice string) {
	x := s.in.Memory.CorrectionsIndex()
	defer x.Close()
	named := slices.DeleteFunc(s.in.Memory.Guarded(x), func(e *entry.Entry) bool {
		return !strings.HasPrefix(e.ID.String(), id)
	})
	if len(named) == 0 || slices.ContainsFunc(named, func(e *entry.Entry) bool { return e.ID != named[0].ID }) {
		if s.in.Visited == "" {
			const format = "no single guard of this project has the id %s; `%s guards` lists them"
			s.out.Notices = append(s.out.Notices, fmt.Sprintf(format, id, s.in.Program))
		}
		return ""
	}
	s.do(effect.Allow{ID: named[0].ID})
	s.out.Notices = append(s.out.Notices, "the next call may pass this guard: "+inject.Title(named[0]))
	return "The user has let one call through the guard " + named[0].ID.String() + ", so it may be tried again.\n"
}
