package hook

import (
	"path"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/recall"
	"heed/internal/shell"
	"heed/internal/terms"
	"heed/pkg/event"
	"heed/pkg/guard"
)

// everyday programs are also ordinary words, or run all the time, so their
// name alone is no sign that a correction is about the call.
const everyday = "git go make test find cd ls cat echo printf grep rg sed awk head tail sort uniq wc cut tr true false " +
	"read set export source time date sleep touch which type diff tee less more open file env pwd mkdir cp mv sh bash " +
	"python python3 node install run check build"

// names returns the ways in which a correction could name the call.
func (h *handler) names(subject *guard.Subject) (names []string) {
	if file := pathOf(subject.Call); file != "" {
		rel := subject.Rel(subject.Abs(file))
		if _, inMemory := h.Memory.Holds(subject.Abs(file)); rel == "" || rel == "." || inMemory {
			return nil
		}
		if strings.Contains(path.Base(rel), ".") || path.Base(rel) != strings.ToLower(path.Base(rel)) {
			names = append(names, path.Base(rel))
		}
		for dir := path.Dir(rel); dir != "." && subject.Call.Kind == event.Change; dir = path.Dir(dir) {
			names = append(names, path.Base(dir)+"/")
		}
	}
	if subject.Call.Kind == event.Shell {
		for _, c := range subject.Commands() {
			args, _ := c.Subcommand()
			switch {
			case len(args) == 0 || h.isOwn(c):
			case !shell.Among(args[0], everyday):
				names = append(names, args[0])
			case len(args) > 1 && shell.Among(args[0], "git go make") && args[1] != "":
				names = append(names, args[0]+" "+args[1])
			}
		}
	}
	if strings.HasPrefix(subject.Call.Tool, "mcp__") {
		names = append(names, subject.Call.Tool[strings.LastIndex(subject.Call.Tool, "__")+2:])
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
func (h *handler) remind(x *index.Index, subject *guard.Subject) {
	const mostRead, mostShown = 24, 3
	var c *context
	var found []index.EntryMeta
	for _, name := range h.names(subject) {
		numbers := correctionsWith(x, terms.Of(name))
		if len(numbers) > 0 && c == nil {
			c = h.context()
		}
		for _, number := range slices.Backward(numbers[max(len(numbers)-mostRead, 0):]) {
			f := x.Meta(number)
			if _, seen := c.seen[f.ID]; !seen && len(found) < mostShown && mentions(x.Entry(number).Text, name) {
				found = append(found, f)
			}
		}
	}
	// A context that was never briefed has missed nothing.
	if len(found) == 0 || c.informed.Kind == "" || h.reply.Context != "" {
		return
	}
	recall := &recall.Update{Request: h.Request(x, h.Config.Budget.Prompt), Reminders: found}
	recall.Seen = c.seen
	_ = h.Log.Append(h.inject(recall.Inject(), journal.Recalled)...) // the journal failing is reported at the start
}

// correctionsWith returns the corrections that have all the terms, in order.
func correctionsWith(x *index.Index, wanted []string) (numbers []int) {
	for i, term := range wanted {
		var with []int
		for _, p := range x.Postings(nil, term) {
			if _, before := slices.BinarySearch(numbers, int(p.Number)); i == 0 || before {
				with = append(with, int(p.Number))
			}
		}
		if slices.Sort(with); len(with) == 0 {
			return nil
		}
		numbers = with
	}
	return numbers
}
