package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heed/internal/shell"
)

// A Rule is a tool and what it is used on, in Claude Code's permission syntax:
// Bash(npm install *), Edit(src/**), mcp__shop__set_price.
//
// A rule here catches a mistake and never grants anything, so it leans towards
// matching the other spellings of the same act.
type Rule struct {
	// Tool is the name before the parenthesis.
	Tool string

	kind      kind
	specifier string
	// field and value are set if the specifier is as in Agent(model:opus).
	field, value string
	paths        []string
}

// A kind says what a tool's specifier is.
type kind uint8

const (
	otherRule kind = iota
	commandRule
	fileRule
	domainRule
	agentRule
	skillRule
	stopRule
)

func kindOf(tool string) kind {
	switch tool {
	case "Bash", "PowerShell", "Monitor":
		return commandRule
	case "Edit", "Write", "MultiEdit", "NotebookEdit", "Read", "Grep", "Glob":
		return fileRule
	case "WebFetch":
		return domainRule
	case "Agent", "Task":
		return agentRule
	case "Skill":
		return skillRule
	case Stop:
		return stopRule
	}
	return otherRule
}

// maxLength bounds the work of matching; real rules are a tenth of it.
const maxLength = 1000

// Parse reads a rule. It is cheap enough to run for every guard on every call.
func Parse(rule string) (*Rule, error) {
	rule = strings.TrimSpace(rule)
	if rule == "" {
		return nil, errors.New("the rule is empty; name a tool, as in Bash(npm *) or Edit(src/**)")
	}
	if err := checkLine("the rule", rule); err != nil {
		return nil, err
	}
	tool, specifier, opened := strings.Cut(rule, "(")
	r := &Rule{Tool: strings.TrimSpace(tool)}
	r.kind = kindOf(r.Tool)
	if r.kind == otherRule {
		if err := checkTool(r.Tool, rule); err != nil {
			return nil, err
		}
	}
	if !opened {
		return r, nil
	}
	specifier, closed := strings.CutSuffix(specifier, ")")
	if !closed || !balanced(specifier) {
		return nil, fmt.Errorf(`%s has an unbalanced parenthesis; write one %s(...) a rule, `+
			`with \( or \) for a literal one`, rule, r.Tool)
	}
	if err := r.readSpecifier(strings.TrimSpace(specifier)); err != nil {
		return nil, err
	}
	return r, nil
}

func checkLine(what, text string) error {
	switch {
	case len(text) > maxLength:
		return fmt.Errorf("%s is longer than the limit of %d bytes; split it into several", what, maxLength)
	case strings.ContainsAny(text, "\r\n"):
		return fmt.Errorf(`%s has a line break; keep it on one line, with \n in a regular expression`, what)
	}
	return nil
}

func balanced(s string) bool {
	depth := 0
	for i := 0; i < len(s) && depth >= 0; i++ {
		switch s[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}

func (r *Rule) readSpecifier(specifier string) error {
	switch specifier {
	case "":
		return fmt.Errorf("%s() is empty; write %s for every call, or put a pattern inside", r.Tool, r.Tool)
	case "*":
		return nil
	}
	r.specifier = specifier
	name, value, _ := strings.Cut(specifier, ":")
	value = strings.TrimSpace(value)
	named := name != "" && value != "" && !strings.ContainsFunc(name, func(r rune) bool { return !isNameByte(r) })
	if named && r.takesField(name, value) {
		r.field, r.value = name, value
		return nil
	}
	switch r.kind {
	case stopRule:
		return errors.New("the rule Stop takes nothing in parentheses; narrow it with needs and since")
	case otherRule:
		return fmt.Errorf("%s takes only FIELD:VALUE in parentheses; write %s, and narrow it with containing or if",
			r.Tool, r.Tool)
	case domainRule:
		if name != "domain" || value == "" || strings.ContainsAny(value, "/ ") {
			return errors.New("a WebFetch rule takes a domain alone; write it as WebFetch(domain:example.com)")
		}
		r.specifier = strings.ToLower(value)
	case fileRule:
		return r.readPaths(name, named)
	case commandRule:
		if named && value != "*" {
			return fmt.Errorf("%s has no field %s; for a command write it bare, as in %s(npm *)", r.Tool, name, r.Tool)
		}
		return r.checkCommand()
	case agentRule, skillRule:
	}
	return nil
}

// checkCommand refuses what is shell syntax, and so belongs to no command.
func (r *Rule) checkCommand() error {
	const instead = "%s(%s) is about the shell's syntax, and a rule matches commands; write %s with containing `%s`"
	first, _, _ := strings.Cut(r.specifier, " ")
	switch {
	case len(stages(r.specifier)) == 0:
		return fmt.Errorf("%s(%s) names no command", r.Tool, r.specifier)
	case shell.Among(first, "for while until if case"):
		return fmt.Errorf(instead, r.Tool, r.specifier, r.Tool, `\b`+first+` `)
	case strings.HasSuffix(r.specifier, " &"):
		return fmt.Errorf(instead, r.Tool, r.specifier, r.Tool, ` &$`)
	}
	return nil
}

// takesField tells Agent(model:opus) from a plugin's Agent(shop:reviewer), and
// Bash(timeout:5000) from the old spelling of Bash(timeout *).
func (r *Rule) takesField(name, value string) bool {
	switch r.kind {
	case otherRule:
		return true
	case commandRule:
		return shell.Among(name, "run_in_background dangerouslyDisableSandbox description") ||
			name == "timeout" && value != "*"
	case fileRule:
		return shell.Among(name, "replace_all edit_mode output_mode pattern glob limit offset")
	case agentRule:
		return shell.Among(name, "model isolation run_in_background subagent_type description prompt name mode")
	case skillRule:
		return shell.Among(name, "skill args")
	default:
		return false
	}
}

func (r *Rule) readPaths(name string, named bool) error {
	r.paths = splitPaths(r.specifier)
	switch {
	case named && shell.Among(name, "file_path notebook_path path content old_string new_string"):
		return fmt.Errorf("%s takes a bare path, as in %s(src/**); narrow its text with containing", r.Tool, r.Tool)
	case named && len(name) == 1, hasBackslashFolder(r.specifier):
		return fmt.Errorf("%s(%s) is a Windows path; write it from the project's root, with /", r.Tool, r.specifier)
	case !slices.ContainsFunc(r.paths, func(p string) bool { return !strings.HasPrefix(p, "!") }):
		return fmt.Errorf("%s(%s) is only negated; name the paths to match first, as in %s(**,%s)",
			r.Tool, r.specifier, r.Tool, r.specifier)
	}
	for _, pattern := range r.paths {
		switch pattern := strings.TrimPrefix(pattern, "!"); {
		case pattern == "":
			return fmt.Errorf("%s(%s) has an empty path; take out the comma", r.Tool, r.specifier)
		case strings.HasPrefix(pattern, "../"):
			return fmt.Errorf("%s leads out of the project; write it from ~/, or from // for the top", pattern)
		case !doublestar.ValidatePattern(pattern):
			return fmt.Errorf(`%s(%s) has an unclosed bracket or brace; close it, or put \ before it`,
				r.Tool, r.specifier)
		}
	}
	return nil
}

// hasBackslashFolder tells src\a.ts and src\* from a path in which a backslash escapes a sign.
func hasBackslashFolder(path string) bool {
	_, after, _ := strings.Cut(path, `\`)
	return after != "" && (isNameByte(rune(after[0])) || after[0] == '*' && !strings.Contains(path, "/"))
}

// changesFiles reports whether the rule is about changes to files.
func (r *Rule) changesFiles() bool { return shell.Among(r.Tool, "Edit Write MultiEdit NotebookEdit") }
