package guard

import (
	"slices"
	"strings"

	"heed/internal/shell"
)

// A command is one that rules may match, with its forms worked out once.
type command struct {
	shell.Command
	// step is its index in the script, and dir where it acts.
	step int
	dir  string
	// forms are its spellings as lines, with [innerSpace] inside arguments.
	forms []string
	// usual holds the same act in the usual words, in each way to read it.
	usual []wording
}

// splitCommands sets apart heed's own commands, with those that only serve them.
func splitCommands(script []shell.Command, program string) (guarded, heeds []command) {
	own := make([]bool, len(script))
	for i, c := range slices.Backward(script) {
		switch c.Args[0] {
		case "cd":
			own[i] = i+1 < len(script) && own[i+1]
		case "echo", "printf", "cat":
			own[i] = c.Into != 0 && own[c.Into] && len(c.Outputs) == 0
		default:
			own[i] = program != "" && (c.Args[0] == program || c.Args[0] == "heed")
		}
	}
	for i, c := range script {
		if own[i] {
			heeds = append(heeds, newCommand(c, i))
		} else {
			guarded = append(guarded, newCommand(c, i))
		}
	}
	return guarded, heeds
}

func newCommand(typed shell.Command, step int) command {
	c := command{Command: typed, step: step}
	for _, args := range append([][]string{c.Args}, c.Runs...) {
		c.addForm(args)
		args, c.dir = shell.Command{Args: args, Dir: c.Dir}.Subcommand()
		c.addForm(args)
		c.usual = append(c.usual, readings(args)...)
	}
	for _, words := range c.Spellings {
		c.addForm(words)
		if program := words[0]; !strings.Contains(program, "=") {
			bare := strings.TrimPrefix(program, "./")
			for _, name := range [...]string{shell.Base(program), "./" + bare, bare} {
				c.addForm(append([]string{name}, words[1:]...))
			}
		}
	}
	for _, file := range c.Outputs {
		c.addForm(append(slices.Clip(c.Args), ">", file))
	}
	return c
}

func (c *command) addForm(words []string) {
	if form := line(words); !slices.Contains(c.forms, form) {
		c.forms = append(c.forms, form)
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

// texts are what a regular expression sees of the command.
func (c *command) texts() []string {
	texts := slices.Clone(c.forms)
	for _, w := range c.usual {
		texts = append(texts, w.String())
	}
	for i, form := range texts {
		texts[i] = strings.ReplaceAll(form, string(innerSpace), " ")
		if c.Stdin != "" {
			texts[i] += "\n" + c.Stdin
		}
	}
	if c.Typed != "" {
		texts = append(texts, c.Typed)
	}
	return texts
}

// pipelines writes commands out again, so that a regular expression can span a pipe.
func pipelines(commands []command) string {
	var b strings.Builder
	for _, c := range commands {
		b.WriteString(strings.Join(c.Args, " "))
		if c.Into != 0 {
			b.WriteString(" | ")
		} else {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

// A stage is the pattern of one command in a rule such as Bash(curl * | sh).
type stage struct {
	pattern string
	// piped is set if the command must take the output of the one before.
	piped bool
}

// stages splits a pattern at its operators, and drops its quotes, since
// commands have lost theirs.
func stages(pattern string) []stage {
	if !strings.ContainsAny(pattern, "|&;\"'\\\t") && !strings.Contains(pattern, "  ") {
		return []stage{{pattern: pattern}}
	}
	var found []stage
	var text []byte
	var quote byte
	operator := ""
	end := func() {
		if words := strings.Fields(string(text)); len(words) > 0 {
			found = append(found, stage{strings.Join(words, " "), operator == "|" || operator == "|&"})
			operator = ""
		}
		text = text[:0]
	}
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			i++
			text = append(text, pattern[i])
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == '|' || c == '&' || c == ';'):
			end()
			operator += string(c)
		default:
			text = append(text, c)
		}
	}
	end()
	return found
}

// matchStages returns the commands that match the stages, if the first is commands[0].
func matchStages(stages []stage, commands []command) []command {
	if len(commands) == 0 || !commands[0].matches(stages[0].pattern) {
		return nil
	}
	if len(stages) == 1 {
		return commands[:1:1]
	}
	into := commands[0].Into
	for i := 1; i < len(commands) && (i == 1 || stages[1].piped && into != 0); i++ {
		if stages[1].piped && commands[i].step != into {
			continue
		}
		if rest := matchStages(stages[1:], commands[i:]); rest != nil {
			return append(commands[:1:1], rest...)
		}
		into = commands[i].Into // the output may pass through a filter
	}
	return nil
}

func (c *command) matches(pattern string) bool {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		// The old spelling of " *", which also reads as "npm run test:unit".
		if c.hasForm(pattern) {
			return true
		}
		pattern = prefix + " *"
	}
	return c.hasForm(pattern) || slices.ContainsFunc(c.usual, func(w wording) bool { return w.matches(pattern) })
}

func (c *command) hasForm(pattern string) bool {
	return slices.ContainsFunc(c.forms, func(form string) bool { return matchLine(pattern, form) })
}

// matchLine lets a final " *" stand for no arguments as well.
func matchLine(pattern, line string) bool {
	bare, open := strings.CutSuffix(pattern, " *")
	return glob(pattern, line) || open && glob(bare, line)
}
