// Package guard matches tool calls against rules in Claude Code's permission
// syntax, such as Bash(npm install *), Edit(src/**) and mcp__shop__set_price.
//
// A rule here catches a mistake and never grants anything, so it leans towards
// matching the other spellings of the same act.
package guard

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"heed/internal/plain"
)

// A Rule is a tool, what it is used on, and text that the call must contain.
// It is not safe for concurrent use.
type Rule struct {
	// Tool is the name before the parenthesis.
	Tool string

	kind       kind
	specifier  string
	containing string
	pattern    *regexp.Regexp
}

// A kind says what a tool's specifier is.
type kind uint8

const (
	bare kind = iota
	command
	file
	domain
	agent
	skill
)

func kindOf(tool string) kind {
	switch tool {
	case "Bash", "PowerShell":
		return command
	case "Edit", "Write", "MultiEdit", "NotebookEdit", "Read", "Grep", "Glob":
		return file
	case "WebFetch":
		return domain
	case "Agent", "Task":
		return agent
	case "Skill":
		return skill
	}
	return bare
}

const (
	mcpPrefix = "mcp__"
	// maxLength bounds the work of matching; real rules are a tenth of it.
	maxLength = 1000
)

// Parse reads a rule. It is cheap enough to run for every guard on every
// call, and leaves the regular expression to [Rule.Check].
func Parse(rule, containing string) (*Rule, error) {
	rule = strings.TrimSpace(rule)
	tool, specifier, opened := strings.Cut(rule, "(")
	r := &Rule{Tool: strings.TrimSpace(tool), containing: containing}
	r.kind = kindOf(r.Tool)
	switch {
	case rule == "":
		return nil, errors.New("the rule is empty; name a tool, as in Bash(npm *) or Edit(src/**)")
	case len(rule) > maxLength || len(containing) > maxLength:
		return nil, fmt.Errorf("the rule is longer than the limit of %d bytes; split it into several", maxLength)
	case strings.ContainsAny(rule, "\r\n") || strings.ContainsAny(containing, "\r\n"):
		return nil, errors.New(`the rule has a line break; keep it on one line, with \n in a regular expression`)
	}
	if r.kind == bare {
		if err := checkTool(r.Tool, rule); err != nil {
			return nil, err
		}
	}
	if !opened {
		return r, nil
	}
	specifier, closed := strings.CutSuffix(specifier, ")")
	if !closed || !balanced(specifier) {
		return nil, fmt.Errorf(`%s has an unbalanced parenthesis; write one %s(...) a rule, with \( or \) for a literal one`, rule, r.Tool)
	}
	if r.specifier = strings.TrimSpace(specifier); r.specifier == "*" {
		r.specifier = ""
		return r, nil
	}
	if err := r.readSpecifier(); err != nil {
		return nil, err
	}
	return r, nil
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

// checkTool accepts any name that could be a tool's, unless it is close to a
// known one: the client gains tools faster than heed is released.
func checkTool(tool, rule string) error {
	odd := strings.ContainsFunc(tool, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("_-.*", r)
	})
	if name, ok := strings.CutPrefix(tool, mcpPrefix); ok {
		if odd || name == "" || strings.HasSuffix(name, "__") {
			return fmt.Errorf("%s is not an MCP tool's name; write mcp__server or mcp__server__tool", tool)
		}
		return nil
	}
	if Unwatched(tool) {
		return fmt.Errorf("heed is never started for %s, which only keeps the agent's books; use a deny rule in the client's settings", tool)
	}
	if tool == "*" || slices.Contains(Tools(), tool) {
		return nil
	}
	capital := tool != "" && 'A' <= tool[0] && tool[0] <= 'Z'
	switch near := plain.Nearest(tool, Tools()); {
	case tool == "":
		return fmt.Errorf("%s names no tool; write Bash%s for a command or Edit%s for a path", rule, rule, rule)
	case near != "" && !odd && (capital || tool != rule || strings.EqualFold(near, tool) && tool != "ls" && tool != "grep"):
		return fmt.Errorf("there is no tool %s; write %s%s", tool, near, rule[len(tool):])
	case strings.HasPrefix(strings.ToLower(tool), "mcp_"):
		return fmt.Errorf("%s is not an MCP tool's name; write mcp__server__tool, with double underscores", tool)
	case !strings.Contains(rule, " ") && tool == rule && strings.ContainsAny(rule, "/."):
		return fmt.Errorf("%s names no tool; for a path write Edit(%s)", rule, rule)
	case odd || !capital:
		if !strings.Contains(rule, "*") {
			return fmt.Errorf("%s names no tool; for a command write Bash(%s *)", rule, rule)
		}
		return fmt.Errorf("%s names no tool; for a command write Bash(%s)", rule, rule)
	}
	return nil
}

func (r *Rule) readSpecifier() error {
	if r.specifier == "" {
		return fmt.Errorf("%s() is empty; write %s for every call, or put a pattern inside", r.Tool, r.Tool)
	}
	switch r.kind {
	case bare:
		return fmt.Errorf("%s takes nothing in parentheses; write %s, and narrow it with containing", r.Tool, r.Tool)
	case domain:
		host, ok := strings.CutPrefix(r.specifier, "domain:")
		if host = strings.TrimSpace(host); !ok || host == "" || strings.ContainsAny(host, "/ ") {
			return errors.New("a WebFetch rule takes a domain alone; write it as WebFetch(domain:example.com)")
		}
		r.specifier = strings.ToLower(host)
	case file:
		if strings.HasPrefix(r.specifier, "!") {
			return fmt.Errorf("%s(%s) is negated, which a rule cannot be; name the paths to match", r.Tool, r.specifier)
		}
	case command, agent, skill:
	}
	return nil
}

// Check finds the faults that [Parse] leaves. A rule that has one matches nothing.
func (r *Rule) Check() error {
	if r.kind == file && !validPath(r.specifier) {
		return fmt.Errorf(`%s(%s) has an unclosed bracket or brace; close it, or put \ before it`, r.Tool, r.specifier)
	}
	if r.containing == "" || r.pattern != nil {
		return nil
	}
	// Checked alone first, so that the error quotes only what was typed.
	if _, err := syntax.Parse(r.containing, syntax.Perl); err != nil {
		return fmt.Errorf(`containing is not a valid regular expression (%s); put \ before a literal ( [ * + or ?, `+
			"and use no look-around", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	var err error
	r.pattern, err = regexp.Compile("(?m)" + r.containing)
	return err
}
