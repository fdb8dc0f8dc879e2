package reader

import (
	"strings"
	"unicode"

	"heed/pkg/memory/entry"
)

// hideGuards takes the guard bullets out of the text. One that does not parse
// stays text.
func (r *reading) hideGuards() {
	for i := r.bodyStart; i < len(r.lines); i++ {
		l := &r.lines[i]
		rest, column := cutMarker(l.text)
		if column == 0 || l.fenced || l.hidden {
			continue
		}
		if word := strings.TrimLeft(rest, "*_"); word == "" || word[0] != 'b' && word[0] != 'B' {
			continue
		}
		label, value, _ := cutLabel(rest)
		before := strings.EqualFold(label, "before")
		if !before && !strings.EqualFold(label, "block") {
			continue
		}
		g, ok := parseGuard(value)
		// "Before:" is also plain English. Unless it is spelt as heed spells
		// it, it needs a tool's name and no "After:" to be a guard.
		asWritten := strings.HasPrefix(rest, "before: `")
		if before && (r.afterFollows(i) || !asWritten && !namesTool(g.Rule)) {
			continue
		}
		switch {
		case ok:
			g.Before, g.Line = before, i+1
			l.guard, l.hidden = &g, true
		case before || label == "block" || strings.ContainsAny(value, "`("):
			r.fault(i, "this guard does not parse, so it stops nothing", "write it as: - block: `Bash(npm install *)`, followed by containing `REGEXP` if need be")
		}
	}
}

// afterFollows looks a few lines on for the other half of a before/after pair.
func (r *reading) afterFollows(i int) bool {
	indent := indentOf(r.lines[i].text)
	for _, l := range r.lines[i+1 : min(i+6, len(r.lines))] {
		if l.text != "" && indentOf(l.text) <= indent {
			label, _, _ := cutLabel(unmarked(l.text))
			return indentOf(l.text) == indent && (strings.EqualFold(label, "after") || strings.EqualFold(label, "now"))
		}
	}
	return false
}

// parseGuard reads what follows the label. It sets Rule even when the rest is
// wrong, so that the caller can tell a slip from prose.
func parseGuard(s string) (g entry.Guard, ok bool) {
	const keyword = "containing"
	var rest string
	if g.Rule, rest, ok = cutCodeSpan(s); !ok {
		g.Rule, rest = s, ""
		if at := strings.Index(s, " "+keyword+" "); at >= 0 {
			g.Rule, rest = s[:at], s[at:]
		}
		if g.Rule = strings.Trim(g.Rule, `"'`); !namesTool(g.Rule) || strings.Contains(g.Rule, "(") != strings.HasSuffix(g.Rule, ")") {
			return g, false
		}
	}
	rest = strings.TrimLeft(rest, " \t,")
	if len(rest) > len(keyword) && strings.EqualFold(rest[:len(keyword)], keyword) {
		pattern := strings.TrimLeft(rest[len(keyword):], " \t:")
		if g.Containing, rest, ok = cutCodeSpan(pattern); !ok {
			g.Containing, rest = pattern, ""
			if strings.Contains(pattern, "`") {
				return g, false
			}
		}
	}
	return g, rest == "" || rest == "."
}

// namesTool reports whether s starts as a permission rule does: Tool, Tool(…)
// or mcp__server__tool.
func namesTool(s string) bool {
	name, _, called := strings.Cut(s, "(")
	if name == "" || strings.ContainsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-*", r)
	}) {
		return false
	}
	const tools = "|bash|powershell|edit|multiedit|write|read|glob|grep|webfetch|websearch|notebookedit|agent|task|skill|"
	return strings.HasPrefix(name, "mcp__") || among(tools, strings.ToLower(name)) || called && unicode.IsUpper(rune(name[0]))
}

func (r *reading) reportStrayGuards() {
	for i := range r.lines {
		if l := &r.lines[i]; l.guard != nil && !l.omitted {
			r.fault(i, "this guard stands under no correction, so it stops nothing", "move it under the bullet of the correction that it enforces")
		}
	}
}
