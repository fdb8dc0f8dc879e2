package guard

import (
	"slices"
	"strings"

	"heed/internal/shell"
)

// A spelt command is one that rules may match, with its forms worked out once.
type spelt struct {
	shell.Command
	// forms are its spellings as lines, with [innerSpace] inside arguments.
	forms []string
	// usual is Args with the usual name for each word, the subcommand second.
	usual []string
}

// spell leaves out the exempt commands and those that only serve them.
func spell(commands []shell.Command, exempt func(shell.Command) bool) []spelt {
	free := make([]bool, len(commands))
	for i := len(commands) - 1; i >= 0 && exempt != nil; i-- {
		switch c := commands[i]; c.Args[0] {
		case "cd":
			free[i] = i+1 < len(commands) && free[i+1]
		case "echo", "printf", "cat":
			free[i] = c.Into != 0 && free[c.Into] && len(c.Outputs) == 0
		default:
			free[i] = exempt(c)
		}
	}
	var guarded []spelt
	for i, c := range commands {
		if free[i] {
			continue
		}
		args, _ := c.Subcommand()
		s := spelt{Command: c, usual: usualNames(args)}
		s.add(c.Args)
		s.add(args)
		for _, words := range c.Spellings {
			s.add(words)
			if !strings.Contains(words[0], "=") {
				s.add(append([]string{shell.Base(words[0])}, words[1:]...))
				s.add(append([]string{"./" + strings.TrimPrefix(words[0], "./")}, words[1:]...))
				s.add(append([]string{strings.TrimPrefix(words[0], "./")}, words[1:]...))
			}
		}
		for _, file := range c.Outputs {
			s.add(append(slices.Clip(c.Args), ">", file))
		}
		guarded = append(guarded, s)
	}
	return guarded
}

func (s *spelt) add(words []string) {
	if form := line(words); !slices.Contains(s.forms, form) {
		s.forms = append(s.forms, form)
	}
}

func line(words []string) string {
	var b strings.Builder
	for i, word := range words {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(strings.ReplaceAll(word, " ", string(innerSpace)))
	}
	return b.String()
}

// text is what containing sees of one form of the command.
func (s *spelt) text(form string) string {
	form = strings.ReplaceAll(form, string(innerSpace), " ")
	if s.Stdin == "" {
		return form
	}
	return form + "\n" + s.Stdin
}

func (r *Rule) matchesScript(s *Subject) bool {
	if len(s.Commands()) == 0 {
		return r.specifier == "" && r.contained(s.Call.Command)
	}
	contains := func(c spelt) bool {
		return r.containing == "" || slices.ContainsFunc(c.forms, func(form string) bool { return r.contained(c.text(form)) })
	}
	if r.specifier == "" {
		return slices.ContainsFunc(s.guarded, contains) || len(s.guarded) > 1 && r.contained(pipelines(s.guarded))
	}
	steps := steps(r.specifier)
	for i := 0; i+len(steps) <= len(s.guarded); i++ {
		run := s.guarded[i : i+len(steps)]
		if slices.EqualFunc(steps, run, matchCommand) && slices.ContainsFunc(run, contains) {
			return true
		}
	}
	return false
}

// pipelines writes commands out again, so that containing can span a pipe.
func pipelines(commands []spelt) string {
	var b strings.Builder
	for _, c := range commands {
		if b.WriteString(strings.Join(c.Args, " ")); c.Into != 0 {
			b.WriteString(" | ")
		} else {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

// steps splits a pattern such as "curl * | sh" into the patterns of commands
// that follow one another, without quotes, as the commands are.
func steps(pattern string) []string {
	if !strings.ContainsAny(pattern, "|&;\"'\\\t") && !strings.Contains(pattern, "  ") {
		return []string{pattern}
	}
	var steps []string
	var step []byte
	var quote byte
	end := func() {
		if words := strings.Fields(string(step)); len(words) > 0 {
			steps = append(steps, strings.Join(words, " "))
		}
		step = step[:0]
	}
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			i++
			step = append(step, pattern[i])
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == '|' || c == '&' || c == ';'):
			end()
		default:
			step = append(step, c)
		}
	}
	end()
	return steps
}

func matchCommand(pattern string, c spelt) bool {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		// The old spelling of " *", which also reads as "npm run test:unit".
		if matchForms(pattern, c.forms) {
			return true
		}
		pattern = prefix + " *"
	}
	if matchForms(pattern, c.forms) {
		return true
	}
	program, _, _ := strings.Cut(pattern, " ")
	return usualProgram(program) == c.usual[0] && matchReworded(usualNames(strings.Fields(pattern)), c.usual)
}

func matchForms(pattern string, forms []string) bool {
	return slices.ContainsFunc(forms, func(form string) bool { return matchLine(pattern, form) })
}

// matchLine lets a final " *" stand for no arguments as well.
func matchLine(pattern, line string) bool {
	bare, open := strings.CutSuffix(pattern, " *")
	return glob(pattern, line) || open && glob(bare, line)
}
