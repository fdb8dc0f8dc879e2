package shell

import "strings"

// run records the command that words spell, and then those that it starts.
func (w *walker) run(words []string, c Command, at place) {
	if len(words) == 0 || !w.spend(len(words)) {
		return
	}
	c.Dir, c.Stdin, c.Outputs, c.Redirects = at.dir, at.stdin, at.outputs, at.redirects
	c.Typed, c.awaited = at.spelling, at.awaited
	c.Decisive, c.Conditional, c.Dynamic = at.decisive, at.conditional, c.Dynamic || at.dynamic
	c.unwrap(words)
	c.findRuns()
	w.commands = append(w.commands, c)
	at.dynamic = false

	if f, ok := w.functions[c.Args[0]]; ok {
		// One visit shows its commands, and ends any recursion.
		delete(w.functions, c.Args[0])
		at.source = f.source
		w.statement(f.body, at)
		return
	}
	switch args := c.Args[1:]; c.Args[0] {
	case "cd", "pushd":
		to := "~"
		if len(args) > 0 {
			to = args[len(args)-1]
		}
		if to == "-" {
			at.dir, at.previous = at.previous, at.dir
		} else if dir := Join(at.dir, to); w.spend(len(dir)) {
			at.dir, at.previous = dir, at.dir
		}
	case "popd":
		at.dir = at.previous
	case "set":
		if len(args) > 0 && strings.Contains(args[0], "e") {
			at.strict = args[0][0] == '-'
		}
	case "eval":
		w.script(strings.Join(args, " "), at)
	case "trap":
		if len(args) > 1 {
			w.script(args[0], at.branch())
		}
	case "find":
		at.nesting++
		if at.nesting <= maxNesting {
			for _, action := range findActions(args) {
				w.run(action, Command{Dynamic: true, found: foundPatterns(args)}, at.branch())
			}
		}
	default:
		if script, ok := c.inlineScript(); ok {
			at = w.subshell(at)
			at.dir, at.strict = c.Dir, false
			if script == c.Stdin {
				at.stdin = ""
			}
			w.script(script, at)
		}
	}
}
