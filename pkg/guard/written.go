package guard

import (
	"slices"
	"strings"
	"unicode"
)

// SampleRule shows the form of a rule in a hint.
const SampleRule = "Bash(git commit *)"

// NamesTool reports whether s starts as a rule does: Tool, Tool(…) or
// mcp__server__tool. It tells a guard that was typed by hand from prose.
func NamesTool(s string) bool {
	name, specifier, called := strings.Cut(s, "(")
	odd := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-*", r)
	}
	if name == "" || strings.ContainsFunc(name, odd) {
		return false
	}
	capital := unicode.IsUpper(rune(name[0]))
	known := name == Stop ||
		slices.ContainsFunc(Tools(), func(tool string) bool { return strings.EqualFold(tool, name) })
	return strings.HasPrefix(name, mcpPrefix) || known && (called || capital) ||
		called && capital && strings.Contains(specifier, "*")
}
