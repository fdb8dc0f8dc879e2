package engine

import (
	"path"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/recall"
	"heed/internal/shell"
	"heed/internal/terms"
	"heed/pkg/event"
)

// everyday programs are also ordinary words, or run all the time, so their
// name alone is no sign that a correction is about the call.
const everyday = "git go make test find cd ls cat echo printf grep rg sed awk head tail sort uniq wc cut tr " +
	"true false read set export source time date sleep touch which type diff tee less more open file env pwd " +
	"mkdir cp mv sh bash python python3 node install run check build"

// names returns the ways in which a correction could name the call.
func (s *step) names() (names []string) {
	for _, file := range s.event.Call.Paths() {
		rel := s.subject.Rel(s.subject.Abs(file))
		if rel == "" || rel == "." || s.in.Memory.Holds(s.subject.Abs(file)) {
			continue
		}
		if strings.Contains(path.Base(rel), ".") || path.Base(rel) != strings.ToLower(path.Base(rel)) {
			names = append(names, path.Base(rel))
		}
		for dir := path.Dir(rel); dir != "." && s.event.Call.Kind == event.Change; dir = path.Dir(dir) {
			names = append(names, path.Base(dir)+"/")
		}
	}
	if s.event.Call.Kind == event.Shell {
		for _, c := range s.subject.Script() {
			args, _ := c.Subcommand()
			switch {
			case len(args) == 0 || s.isOwn(c):
			case !shell.Among(args[0], everyday):
				names = append(names, args[0])
			case len(args) > 1 && shell.Among(args[0], "git go make") && args[1] != "":
				names = append(names, args[0]+" "+args[1])
			}
		}
	}
	if s.event.Call.Kind == event.MCP {
		names = append(names, toolName(s.subject.Call))
	}
	return names[:min(len(names), 8)]
}

// mentions reports whether text has the name as a word or a path of its own.
func mentions(text, name string) bool {
	inWord := func(c byte) bool { return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' }
	text, name = " "+strings.ToLower(text)+" ", strings.ToLower(name)
	for at := 0; ; at++ {
		i := strings.Index(text[at:], name)
		if i < 0 {
			return false
		}
		at += i
		before, after := text[max(at-1, 0)], text[min(at+len(name), len(text)-1)]
		if (!inWord(before) || before == '_') && before != '.' && !inWord(after) {
			return true
		}
	}
}

// remind recalls the corrections that name the call and missed the briefing.
func (s *step) remind(x *index.Index) {
	const mostRead, mostShown = 24, 3
	var found []index.EntryMeta
	for _, name := range s.names() {
		postings := correctionsWith(x, terms.Of(name))
		for _, p := range slices.Backward(postings[max(len(postings)-mostRead, 0):]) {
			if number := int(p.Number); mentions(x.Entry(number).Text, name) {
				found = append(found, x.Meta(number))
			}
		}
	}
	// A context that was never briefed has missed nothing.
	if len(found) == 0 || s.context().Informed == "" || s.out.Reply.Context != "" {
		return
	}
	seen := s.context().Seen()
	found = slices.DeleteFunc(found, func(m index.EntryMeta) bool { _, has := seen[m.ID]; return has })
	found = found[:min(len(found), mostShown)]
	update := &recall.Update{Request: s.in.Memory.Request(x, s.in.Config.Budget.Prompt), Reminders: found}
	update.Seen = seen
	s.inject(x, update.Inject())
}

// correctionsWith returns the postings of the corrections that have all the terms, in order.
func correctionsWith(x *index.Index, wanted []string) (found []index.Posting) {
	for i, term := range wanted {
		with := x.Postings(nil, term)
		slices.SortFunc(with, func(a, b index.Posting) int { return int(a.Number - b.Number) })
		if i > 0 {
			with = inBoth(found, with)
		}
		found = with
	}
	return found
}

// inBoth returns the postings that two sorted lists share, in the room of the first.
func inBoth(a, b []index.Posting) []index.Posting {
	both := a[:0]
	for _, p := range a {
		for len(b) > 0 && b[0].Number < p.Number {
			b = b[1:]
		}
		if len(b) > 0 && b[0].Number == p.Number {
			both = append(both, p)
		}
	}
	return both
}
