package guard

import (
	"net/url"
	"strings"

	"heed/pkg/event"
)

// A part is the piece of a call that a rule matches: some commands, one file,
// or with neither the whole call. A guard's conditions must hold for one part.
type part struct {
	commands []command
	file     *fileUse
	// step is the index of the part's command in its script.
	step int
}

// wholeCall is the step of what belongs to no command. It precedes them all.
const wholeCall = -1

// A match is a rule with the parts that it matches.
type match struct {
	rule  *Rule
	parts []part
}

// match tries a rule once, however many guards have it. One that does not
// parse matches nothing.
func (s *Subject) match(rule string) match {
	if m, tried := s.matches[rule]; tried {
		return m
	}
	m := match{rule: &Rule{}}
	if r, err := Parse(rule); err == nil {
		m.rule, m.parts = r, r.parts(s)
	}
	if s.matches == nil {
		s.matches = map[string]match{}
	}
	s.matches[rule] = m
	return m
}

// Matches reports whether the rule covers the call.
func (r *Rule) Matches(s *Subject) bool { return len(r.parts(s)) > 0 }

func (r *Rule) parts(s *Subject) []part {
	call := s.Call
	switch {
	case r.kind == fileRule && r.field == "":
		return r.fileParts(s)
	case !r.covers(call) || !r.matchesSpecifier(call):
		return nil
	case call.Kind == event.Shell:
		return r.commandParts(s)
	case call.Kind == event.Change:
		return (&Rule{Tool: "Edit"}).fileParts(s)
	}
	return []part{{step: wholeCall}}
}

func (r *Rule) covers(call *event.Call) bool {
	switch {
	case r.Tool == call.Tool:
		return true
	case call.Tool == Stop:
		return false
	case r.Tool == "Bash":
		return call.Kind == event.Shell
	case r.kind == agentRule:
		return call.Kind == event.Subagent
	case strings.HasPrefix(r.Tool, mcpPrefix) && strings.HasPrefix(call.Tool, mcpPrefix):
		return coversMCP(r.Tool[len(mcpPrefix):], call.Tool[len(mcpPrefix):])
	}
	return strings.Contains(r.Tool, "*") && glob(r.Tool, call.Tool)
}

// coversMCP matches "server" or "server__tool" against a tool's name. Some
// clients turn "-" into "_", and some join server and tool with a single sign.
func coversMCP(pattern, tool string) bool {
	if !strings.Contains(pattern, "__") {
		pattern += "__*"
	}
	if !strings.Contains(tool, "__") {
		pattern = strings.Replace(pattern, "__", "_", 1)
	}
	return glob(strings.ReplaceAll(pattern, "-", "_"), strings.ReplaceAll(tool, "-", "_"))
}

func (r *Rule) matchesSpecifier(call *event.Call) bool {
	switch {
	case r.field != "":
		value, found := call.Input.Field(r.field)
		return found && glob(strings.ToLower(r.value), strings.ToLower(value))
	case r.specifier == "", r.kind == commandRule:
		return true
	case r.kind == domainRule:
		host := hostOf(call.URL)
		return glob(r.specifier, host) || glob("*."+r.specifier, host)
	case r.kind == agentRule:
		return glob(strings.ToLower(r.specifier), strings.ToLower(call.Name))
	}
	skill := strings.TrimSuffix(strings.TrimPrefix(r.specifier, "/"), " *")
	return glob(skill, call.Name) || strings.TrimSuffix(skill, ":*") == call.Name
}

func hostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
}

func (r *Rule) commandParts(s *Subject) []part {
	s.parse()
	if r.specifier == "" || r.field != "" {
		if len(s.commands) == 0 && len(s.script) > 0 {
			return nil // they are all heed's own
		}
		return []part{{commands: s.commands, step: wholeCall}}
	}
	var parts []part
	stages := stages(r.specifier)
	commands := s.commands
	if program, _, _ := strings.Cut(r.specifier, " "); program == s.Program && len(s.own) > 0 {
		commands = s.own
	}
	for i, c := range commands {
		matched := matchStages(stages, commands[i:])
		if matched != nil && (!s.InsideOnly || s.actsInside(matched[len(matched)-1])) {
			parts = append(parts, part{commands: matched, step: c.step})
		}
	}
	return parts
}

func (r *Rule) fileParts(s *Subject) []part {
	var parts []part
	files := s.fileUses()
	for i := range files {
		if f := &files[i]; r.coversFile(s.Call, f) && (r.paths == nil || s.isAmong(f, r.paths)) {
			parts = append(parts, part{file: f, step: f.step})
		}
	}
	return parts
}

func (r *Rule) coversFile(call *event.Call, f *fileUse) bool {
	hasPaths := r.paths != nil
	switch {
	case r.Tool == call.Tool:
		return true
	case f.reads:
		return r.Tool == "Read" && hasPaths && (call.Kind == event.Read || call.Kind == event.Shell)
	case call.Kind == event.Shell && !hasPaths && f.fromRoot == "":
		return false // output that goes to a scratch file is no edit
	}
	// Whoever bars writing to a path means editing it too.
	return r.Tool == "Edit" || r.Tool == "Write" && (hasPaths || f.Whole)
}
