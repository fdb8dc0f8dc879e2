// Package shell lists the commands that a script would run, without running it.
package shell

import (
	"errors"
	"path"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Command is one program with its arguments.
type Command struct {
	// Args has wrappers such as sudo removed and quotes resolved. Args[0] is
	// the program's base name. What is known only at run time stays as typed.
	Args []string
	// Typed is the script's text from this command to the end of its pipeline,
	// with its quotes and redirections.
	Typed string
	// Dynamic is set when some word, or Stdin, is known only at run time.
	Dynamic bool
	// Spellings are the command's longer forms, outermost first: with its
	// NAME=value words, from each wrapper on, and with the program's path.
	Spellings [][]string
	// Runs are the commands that a runner such as "uv run" or npx starts,
	// outermost first.
	Runs [][]string
	// Dir is where the script's cd commands lead before this one. It is empty
	// at first, may be relative or begin with "~", and holds a "$" if unknown.
	Dir string
	// Stdin is a here-document, or the text that echo, printf or cat pipes in.
	Stdin string
	// Outputs are the files that the command's output is redirected to.
	Outputs []string
	// Redirects are all the files that the shell opens for the command.
	Redirects []File
	// Into is the index of the command that takes this one's output, through a
	// pipe or as an argument. That is a later command, so 0 means none.
	Into int
	// Decisive is set when the script can only succeed if this command ran
	// and succeeded.
	Decisive bool
	// Conditional is set when the command may not run although every command
	// before it succeeded, as in a branch or after "||".
	Conditional bool

	awaited []span
	// found are patterns for the files that find gives the command as "{}".
	found []string
}

// Limits, all far above what an agent types. What lies beyond them is not seen.
const (
	maxScript   = 256 << 10 // parsed whole; a longer one is read by the line
	maxText     = 8 << 20   // of all expanded words and nested scripts together
	maxCommands = 10_000
	maxNesting  = 8 // of scripts inside strings
	maxPath     = 4096
	// statementCost, taken from maxText, bounds the depth of a chain too.
	statementCost = maxText / (2 * maxCommands)
	maxFrames     = 2_000
)

// Commands returns every command that the script would run, in order, those
// in branches included. Where the script does not parse, it is a best guess.
func Commands(script string) []Command {
	w := walker{budget: maxText}
	w.script(script, place{scope: &scope{}, decisive: true})
	return w.commands
}

// Program returns the command that does the work: Args, or what a runner starts.
func (c Command) Program() []string {
	if len(c.Runs) > 0 {
		return c.Runs[len(c.Runs)-1]
	}
	return c.Args
}

func (w *walker) script(text string, at place) {
	at.nesting++
	if at.nesting > maxNesting || !w.spend(len(text)) {
		return
	}
	at.source, at.spelling = text, ""
	// The client runs the user's own shell, which on macOS is zsh.
	for _, lang := range [...]syntax.LangVariant{syntax.LangBash, syntax.LangZsh} {
		if len(text) > maxScript {
			break
		}
		if file, err := parse(text, lang); err == nil {
			w.list(file.Stmts, at)
			return
		}
	}
	w.guess(text, at.unsure())
}

func parse(text string, lang syntax.LangVariant) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(lang)).Parse(&shallowReader{rest: text}, "")
}

// A shallowReader fails once its caller has recursed too far. The parser has
// no limit of its own, and a stack overflow cannot be recovered from.
type shallowReader struct {
	rest  string
	reads int
}

func (r *shallowReader) Read(p []byte) (int, error) {
	r.reads++
	if r.reads > 2 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("the script nests too deeply")
	}
	n, err := strings.NewReader(r.rest).Read(p)
	r.rest = r.rest[n:]
	return n, err
}

// guess reads a script that does not parse one line at a time, since a shell
// too runs the lines before the broken one.
func (w *walker) guess(text string, at place) {
	delimiter := ""
	for line := range strings.Lines(text) {
		if delimiter != "" {
			if strings.TrimSpace(line) == delimiter {
				delimiter = ""
			}
			continue
		}
		line = line[:min(len(line), maxScript)]
		if !w.spend(len(line) + statementCost) {
			return
		}
		if file, err := parse(line, syntax.LangBash); err == nil {
			at.source = line
			w.list(file.Stmts, at)
			continue
		}
		line, document, _ := strings.Cut(line, "<<")
		if words := strings.Fields(strings.TrimPrefix(document, "-")); len(words) > 0 {
			delimiter = strings.Trim(words[0], `'"\`)
		}
		w.guessLine(line, at)
	}
}

func (w *walker) guessLine(line string, at place) {
	var quote rune
	separates := func(r rune) bool {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		}
		return quote == 0 && strings.ContainsRune(";&|()`", r)
	}
	unquote := strings.NewReplacer(`"`, "", `'`, "")
	for part := range strings.FieldsFuncSeq(line, separates) {
		words := strings.Fields(unquote.Replace(part))
		for len(words) > 0 && syntax.IsKeyword(words[0]) {
			words = words[1:]
		}
		w.run(words, Command{Dynamic: true}, at)
	}
}

// Quote returns s as one word of a POSIX shell.
func Quote(s string) string {
	if quoted, err := syntax.Quote(s, syntax.LangPOSIX); err == nil {
		return quoted
	}
	// The library refuses what cannot be printed, such as a line break in a
	// folder's name. Single quotes keep that as it is.
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Join returns where "cd to" leads from dir, in the form of [Command.Dir].
func Join(dir, to string) string {
	switch {
	case strings.HasPrefix(to, "/"), strings.HasPrefix(to, "~"), len(to) > 1 && to[1] == ':':
		return to
	case strings.HasPrefix(to, "$"), dir == "" && strings.Contains(to, "$"):
		return to
	case strings.HasPrefix(dir, "~"), strings.Contains(dir+to, "$"):
		return dir + "/" + to // a ".." must not cancel these
	}
	return path.Join(dir, to)
}
