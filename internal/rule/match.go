package rule

import (
	"net/url"
	"slices"
	"strings"

	"heed/internal/claude"
	"heed/internal/shell"
)

// A Subject is a tool call and its surroundings. It keeps what it has parsed,
// so use one for all the rules.
type Subject struct {
	Call            *claude.Call
	Root, Cwd, Home string
	// Roots are the project's other checkouts.
	Roots []string
	// Existing returns a file's current text, or nothing. It may be nil.
	Existing func(path string) string
	// Exempt marks commands that no rule may match. It may be nil.
	Exempt func(shell.Command) bool

	parsed   bool
	commands []shell.Command
	guarded  []spelt
	located  *location
	changes  []claude.Change
}

// Commands returns the commands of a shell call.
func (s *Subject) Commands() []shell.Command {
	if !s.parsed && s.Call.RunsShell() {
		s.parsed = true
		s.commands = shell.Commands(s.Call.Command())
		s.guarded = spell(s.commands, s.Exempt)
	}
	return s.commands
}

// Matches reports whether the rule covers the call.
func (r *Rule) Matches(s *Subject) bool {
	switch {
	case !r.covers(s.Call):
		return false
	case s.Call.RunsShell():
		return r.matchesScript(s)
	case r.specifier != "" && !r.matchesSpecifier(s):
		return false
	case r.containing == "":
		return true
	case s.Call.Writes():
		return slices.ContainsFunc(s.newText(), r.introduced)
	}
	return slices.ContainsFunc(s.Call.Values(), r.contained)
}

func (r *Rule) covers(call *claude.Call) bool {
	switch {
	case r.Tool == call.Tool:
		return true
	case r.Tool == "Bash":
		return call.Tool == "Monitor" // it runs a command in the same shell
	case r.Tool == "Edit":
		return call.Writes()
	case r.Tool == "Write":
		// Whoever bars writing to a path means editing it too.
		return call.Writes() && r.specifier != ""
	case r.Tool == "Read":
		return call.Reads() && r.specifier != ""
	case r.kind == agent:
		return kindOf(call.Tool) == agent
	}
	if name, ok := strings.CutPrefix(r.Tool, mcpPrefix); ok && !strings.Contains(name, "__") &&
		strings.HasPrefix(call.Tool, r.Tool+"__") {
		return true
	}
	return strings.Contains(r.Tool, "*") && glob(r.Tool, call.Tool)
}

func (r *Rule) matchesSpecifier(s *Subject) bool {
	switch r.kind {
	case file:
		return s.location().matches(r.specifier)
	case domain:
		address := s.Call.URL()
		if !strings.Contains(address, "://") {
			address = "https://" + address
		}
		parsed, err := url.Parse(address)
		if err != nil {
			return false
		}
		host := strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
		return glob(r.specifier, host) || glob("*."+r.specifier, host)
	case agent:
		name, _, _ := s.Call.Task()
		return glob(strings.ToLower(r.specifier), strings.ToLower(name))
	default:
		pattern := strings.TrimSuffix(strings.TrimPrefix(r.specifier, "/"), " *")
		return glob(pattern, s.Call.Skill()) || strings.TrimSuffix(pattern, ":*") == s.Call.Skill()
	}
}

func (s *Subject) newText() []claude.Change {
	if s.changes == nil {
		s.changes = s.Call.Changes()
		for i, change := range s.changes {
			if change.Blind && s.Existing != nil {
				s.changes[i].Old = s.Call.Replaced(s.Existing(s.location().path))
			}
		}
	}
	return s.changes
}

func (r *Rule) contained(text string) bool {
	return r.containing == "" || r.Check() == nil && r.pattern.MatchString(text)
}

// introduced reports whether the new text has a match that the old one lacks:
// a different one, or more of the same.
func (r *Rule) introduced(change claude.Change) bool {
	if !r.contained(change.New) {
		return false
	}
	had := map[string]int{}
	for _, match := range r.pattern.FindAllString(change.Old, -1) {
		had[match]++
	}
	for _, match := range r.pattern.FindAllString(change.New, len(change.Old)+2) {
		if had[match]--; had[match] < 0 {
			return true
		}
	}
	return false
}

// innerSpace stands for a space inside one argument of a command.
const innerSpace = '\x00'

// glob matches text against a pattern in which "*" is any run of bytes.
func glob(pattern, text string) bool {
	p, t := 0, 0
	star, resume := -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, t
			p++
		case p < len(pattern) && (pattern[p] == text[t] || text[t] == innerSpace && withinPhrase(pattern, p)):
			p++
			t++
		case star < 0:
			return false
		default:
			resume++
			p, t = star+1, resume
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// withinPhrase reports whether pattern[p] is a space that may stand inside an
// argument, as in *DROP TABLE*. One beside a "*" or before an option separates
// arguments, so "* --force *" is not found in a commit message.
func withinPhrase(pattern string, p int) bool {
	return pattern[p] == ' ' && p > 0 && pattern[p-1] != '*' &&
		p+1 < len(pattern) && pattern[p+1] != '*' && pattern[p+1] != '-'
}
