package reader

import (
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

const guardForm = "write it as: - block: `" + guard.SampleRule + "`, " +
	"and then any conditions, such as containing `REGEXP` or needs `RULE`"

// hideGuards takes the guard lines out of the text. A line that is meant as a
// guard and cannot be one stays text, and is reported.
func (r *reading) hideGuards() {
	for i := r.bodyStart; i < len(r.lines); i++ {
		l := &r.lines[i]
		text, column := cutMarker(l.text)
		if l.fenced || l.hidden {
			continue
		}
		label, value := cutGuardLabel(text)
		r.reportMisplaced(i, text)
		if label == "" {
			continue
		}
		action := entry.Action(strings.ToLower(label))
		known := slices.Contains(entry.Actions(), action)
		if !known && !meansAction(string(action)) {
			continue
		}
		g, parses := parseGuard(value)
		// The actions are plain English too, so a line needs a tool's name to be
		// a guard, unless it is written just as heed would write it.
		isBlock := label == string(entry.Block) || action == entry.Block && strings.ContainsAny(value, "`(")
		asWritten := r.Role == entry.Correction && known && column > 0 &&
			(isBlock || strings.HasPrefix(text, string(action)+": `"))
		if !asWritten && !guard.NamesTool(g.Rule) || action == entry.Before && r.afterFollows(i) {
			continue
		}
		switch {
		case !known:
			r.fault(i, "this guard stops nothing, since \""+label+"\" is not block, before, ask or remind", guardForm)
		case !parses || column == 0 || !strings.Contains(text[:len(text)-len(value)], ":"):
			r.fault(i, "this guard does not parse, so it stops nothing", guardForm)
		case r.Role == entry.Decision || r.Role == entry.Daily:
			r.fault(i, "this guard stands in a log, so it stops nothing", "move it under a correction")
		default:
			g.Action, g.Line = action, i+1
			l.guard, l.hidden = &g, true
		}
	}
}

// reportMisplaced reports a condition below its guard's line, and a guard inside
// a code span or a check box.
func (r *reading) reportMisplaced(i int, text string) {
	if i > 0 && r.lines[i-1].guard != nil {
		if word, value := cutConditionWord(text); word != "" && strings.HasPrefix(value, "`") {
			// A line that only begins with "If" or "Since" goes on after its code span.
			if _, parses := parseGuard("`" + guard.Stop + "` " + text); parses {
				r.fault(i, "this condition is not on its guard's line, so the guard holds without it", guardForm)
			}
		}
	}
	if r.Role != entry.Correction || text == "" || text[0] != '`' && text[0] != '[' {
		return
	}
	label, value := cutGuardLabel(strings.TrimLeft(text, "`[x] "))
	if g, _ := parseGuard(value); slices.Contains(entry.Actions(), entry.Action(label)) && guard.NamesTool(g.Rule) {
		r.fault(i, "this guard does not parse, so it stops nothing", guardForm)
	}
}

// cutGuardLabel splits "label: value". Without the colon it takes only one word
// before a code span that names a tool, which is a slip to report.
func cutGuardLabel(text string) (label, value string) {
	const longest = len("**disallowed**:")
	if digits(text) > 0 { // a date, as in most lines
		return "", ""
	}
	head := text[:min(len(text), longest)]
	if at := strings.IndexAny(head, ":："); at > 0 && !strings.ContainsAny(strings.TrimSpace(head[:at]), " `") {
		if head[at] == ':' && !strings.ContainsAny(head[:at], "*_") {
			return strings.TrimSpace(head[:at]), trimStart(text[at+1:])
		}
		label, value, _ = cutLabel(text)
		return label, value
	}
	label, value, _ = strings.Cut(text, " ")
	if label == string(entry.Block) && strings.HasPrefix(value, "`") {
		return label, value
	}
	return "", ""
}

// meansAction reports whether a word is a near miss for an action.
func meansAction(word string) bool {
	const others = "|blocks|blocked|blocking|deny|denied|forbid|guard|pause|warn|confirm|reminder|asks|"
	isTypo := len(word) > 3 && (word[0] == 'b' || word[0] == 'r') &&
		plain.Nearest(word, []string{"block", "before", "remind"}) != ""
	return isTypo || among(others, word)
}

// afterFollows looks a few lines on for the other half of a before/after pair.
func (r *reading) afterFollows(i int) bool {
	indent := indentOf(r.lines[i].text)
	for _, l := range r.lines[i+1 : min(i+6, len(r.lines))] {
		if l.text != "" && indentOf(l.text) <= indent {
			label, _, _ := cutLabel(unmarked(l.text))
			return indentOf(l.text) == indent && among("|after|now|", strings.ToLower(label))
		}
	}
	return false
}

// parseGuard reads what follows the label. It sets Rule even when the rest is
// wrong, so that the caller can tell a slip from prose.
func parseGuard(s string) (g entry.Guard, ok bool) {
	quoted := strings.HasPrefix(s, "`")
	g.Rule, s, ok = cutGuardValue(s)
	ok = ok && (quoted || guard.NamesTool(g.Rule))
	for ok && s != "" && s != "." {
		var c entry.Condition
		c.Word, s = cutConditionWord(s)
		c.Value, s, ok = cutGuardValue(s)
		if c.Word == "" && len(g.Conditions) > 0 && g.Conditions[len(g.Conditions)-1].Word == entry.Needs {
			c.Word = entry.Needs // needs `A` and `B`
			ok = ok && guard.NamesTool(c.Value)
		}
		ok = ok && c.Word != ""
		g.Conditions = append(g.Conditions, c)
	}
	return g, ok
}

// cutGuardValue reads a code span or, failing that, up to the next condition.
func cutGuardValue(s string) (value, rest string, ok bool) {
	if value, rest, ok := cutCodeSpan(s); ok {
		return value, rest, true
	}
	value, depth := s, 0
	for i := range len(s) {
		depth += strings.Count(s[i:i+1], "(") - strings.Count(s[i:i+1], ")")
		if s[i] != ' ' || depth > 0 {
			continue
		}
		if word, _ := cutConditionWord(s[i:]); word != "" {
			value, rest = strings.TrimRight(s[:i], " ,"), s[i:]
			break
		}
	}
	for _, q := range [...]struct{ open, shut string }{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if inner, opened := strings.CutPrefix(value, q.open); opened && strings.HasSuffix(inner, q.shut) {
			value = strings.TrimSuffix(inner, q.shut)
		}
	}
	return strings.TrimPrefix(value, "`"), rest, value != "" && !strings.Contains(value, "`")
}

// cutConditionWord reads a condition's word, also as a flag or in a sentence.
// Without one, it returns what follows any "and".
func cutConditionWord(s string) (word, rest string) {
	s = strings.TrimPrefix(strings.TrimLeft(s, " \t,;"), "and ")
	typed := strings.TrimPrefix(s, "--")
	for _, word := range entry.ConditionWords() {
		if len(typed) <= len(word) || !strings.ContainsRune(" \t:`", rune(typed[len(word)])) {
			continue
		}
		if strings.EqualFold(strings.ReplaceAll(typed[:len(word)], " ", "-"), word) {
			return word, strings.TrimLeft(typed[len(word):], " \t:")
		}
	}
	return "", s
}

func (r *reading) reportStrayGuards() {
	for i := range r.lines {
		if l := &r.lines[i]; l.guard != nil && !l.omitted {
			r.fault(i, "this guard stands under no correction, so it stops nothing",
				"move it under the bullet of the correction that it enforces")
		}
	}
}

// MayHoldGuard is a quick test that every text with a guard passes.
func MayHoldGuard(text string) bool {
	for line := range strings.Lines(text) {
		label, _ := cutGuardLabel(unmarked(line))
		if slices.Contains(entry.Actions(), entry.Action(strings.ToLower(label))) {
			return true
		}
	}
	return false
}
