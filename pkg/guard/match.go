package guard

import (
	"net/url"
	"slices"
	"strings"

	"heed/internal/shell"
	"heed/pkg/event"
)

// A Subject is a tool call and its surroundings. It keeps what it has parsed,
// so use one for all the rules.
type Subject struct {
	Call            *event.Call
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
}

// Commands returns the commands of a shell call.
func (s *Subject) Commands() []shell.Command {
	if !s.parsed && s.Call.Kind == event.Shell {
		s.parsed = true
		s.commands = shell.Commands(s.Call.Command)
		s.guarded = spell(s.commands, s.Exempt)
	}
	return s.commands
}

// Matches reports whether the rule covers the call.
func (r *Rule) Matches(s *Subject) bool {
	switch {
	case !r.covers(s.Call):
		return false
	case s.Call.Kind == event.Shell:
		return r.matchesScript(s)
	case s.Call.Kind == event.Change:
		return slices.ContainsFunc(s.Call.Files, func(f event.FileChange) bool { return r.matchesChange(s, f) })
	case r.specifier != "" && !r.matchesSpecifier(s):
		return false
	case r.containing == "":
		return true
	}
	return slices.ContainsFunc(s.Call.Input.Values(), r.contained)
}

func (r *Rule) covers(call *event.Call) bool {
	switch {
	case r.Tool == call.Tool:
		return true
	case r.Tool == "Bash":
		return call.Tool == "Monitor" // it runs a command in the same shell
	case r.Tool == "Edit":
		return call.Kind == event.Change
	case r.Tool == "Write":
		// Whoever bars writing to a path means editing it too.
		return call.Kind == event.Change && r.specifier != ""
	case r.Tool == "Read":
		return call.Kind == event.Read && r.specifier != ""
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
		return s.locate(s.Call.Path).matches(r.specifier)
	case domain:
		address := s.Call.URL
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
		return glob(strings.ToLower(r.specifier), strings.ToLower(s.Call.Name))
	default:
		pattern := strings.TrimSuffix(strings.TrimPrefix(r.specifier, "/"), " *")
		return glob(pattern, s.Call.Name) || strings.TrimSuffix(pattern, ":*") == s.Call.Name
	}
}

func (r *Rule) matchesChange(s *Subject, f event.FileChange) bool {
	if r.specifier != "" && !s.locate(f.Path).matches(r.specifier) {
		return false
	}
	return r.containing == "" || slices.ContainsFunc(s.edits(f), r.introduced)
}

// edits returns a change as old and new text, reading the file where the call does not quote it.
func (s *Subject) edits(f event.FileChange) []event.Edit {
	existing := ""
	if s.Existing != nil && (f.Whole || f.Replaced != nil) {
		existing = s.Existing(s.Abs(f.Path))
	}
	switch {
	case f.Whole:
		return []event.Edit{{Old: existing, New: f.Text}}
	case f.Replaced != nil:
		return []event.Edit{{Old: f.Replaced(existing), New: f.Edits[0].New}}
	}
	return f.Edits
}

func (r *Rule) contained(text string) bool {
	return r.containing == "" || r.Check() == nil && r.pattern.MatchString(text)
}

// introduced reports whether the new text has a match that the old one lacks:
// a different one, or more of the same.
func (r *Rule) introduced(change event.Edit) bool {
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
