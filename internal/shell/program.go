package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Base returns the name of the program that a word starts.
func Base(program string) string {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// Among reports whether word is one of the words of a list.
func Among(word, list string) bool {
	for known := range strings.SplitSeq(list, " ") {
		if word == known {
			return word != ""
		}
	}
	return false
}

// A wrapper is a program that runs the rest of its arguments as a command.
type wrapper struct {
	// valued options take the next word.
	valued string
	// inert options make it only look the command up.
	inert string
	// chdir options name the directory to run in.
	chdir string
	// operands come before the command, as timeout's duration does.
	operands int
}

func wrapperNamed(name string) (wrapper, bool) {
	switch name {
	case "sudo", "doas":
		return wrapper{
			valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir",
			inert:  "-l --list -e --edit", chdir: "-D --chdir",
		}, true
	case "env":
		return wrapper{valued: "-u -C -P --unset --chdir", chdir: "-C --chdir"}, true
	case "command":
		return wrapper{inert: "-v -V"}, true
	case "timeout", "gtimeout":
		return wrapper{valued: "-s -k --signal --kill-after", operands: 1}, true
	case "xargs":
		const valued = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars"
		return wrapper{valued: valued}, true
	case "nice", "ionice":
		return wrapper{valued: "-n -c --adjustment --class"}, true
	case "time":
		return wrapper{valued: "-f -o --format --output"}, true
	case "stdbuf":
		return wrapper{valued: "-i -o -e"}, true
	case "exec":
		return wrapper{valued: "-a"}, true
	case "watch":
		return wrapper{valued: "-n --interval"}, true
	case "flock":
		return wrapper{valued: "-w -E --timeout", operands: 1}, true
	case "taskset", "chrt":
		return wrapper{operands: 1}, true
	case "nohup", "setsid", "builtin", "noglob", "caffeinate", "unbuffer", "chronic", "busybox", "corepack":
		return wrapper{}, true
	}
	return wrapper{}, false
}

// maxWrappers bounds the spellings of one command.
const maxWrappers = 16

// unwrap sets Args and Spellings from the words as typed.
func (c *Command) unwrap(words []string) {
	for range maxWrappers {
		inner := c.wrapped(words)
		if len(inner) == 0 {
			break
		}
		c.Spellings = append(c.Spellings, words)
		words = inner
	}
	c.Args = words
	if name := Base(words[0]); name != words[0] && name != "" {
		c.Spellings = append(c.Spellings, words)
		c.Args = append([]string{name}, words[1:]...)
	}
}

// wrapped returns the command inside words, or nothing if they are one.
func (c *Command) wrapped(words []string) []string {
	if len(words) > 2 && words[1] == "=" && strings.HasPrefix(words[0], "$") {
		return words[2:] // PowerShell keeps a command's output so
	}
	if assignment(words[0]) {
		for len(words) > 0 && assignment(words[0]) {
			words = words[1:]
		}
		return words
	}
	name := Base(words[0])
	w, ok := wrapperNamed(name)
	if !ok {
		return nil
	}
	options, rest := leadingOptions(words[1:], w.valued)
	for _, o := range options {
		switch {
		case Among(o.Name, w.inert):
			return nil
		case Among(o.Name, w.chdir) && len(c.Dir) < maxPath:
			c.Dir = Join(c.Dir, o.Value)
		}
	}
	rest = rest[min(w.operands, len(rest)):]
	switch {
	case name == "xargs":
		c.Dynamic, c.Stdin = true, ""
	case name == "flock" && len(rest) > 1 && rest[0] == "-c":
		return []string{"sh", "-c", rest[1]}
	case Among(name, "watch env") && len(rest) == 1 && strings.Contains(rest[0], " ") && !assignment(rest[0]):
		return []string{"sh", "-c", rest[0]}
	}
	return rest
}

func assignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && syntax.ValidName(name)
}

// inlineScript returns the script that a shell is given in -c or on stdin.
func (c Command) inlineScript() (string, bool) {
	args := c.Program()
	if len(args) > 3 && args[0] == "git" && args[1] == "submodule" && args[2] == "foreach" {
		_, words := leadingOptions(args[3:], "")
		return strings.Join(words, " "), true
	}
	if !Among(args[0], "sh bash zsh dash ksh ash fish su") {
		return "", false
	}
	if at := slices.Index(args, "-c"); args[0] == "su" && at > 0 && at+1 < len(args) {
		return args[at+1], true
	}
	options, rest := leadingOptions(args[1:], "-o -O --rcfile --init-file")
	switch {
	case Has(options, "-n"):
		return "", false
	case Has(options, "-c") && len(rest) > 0:
		return rest[0], true
	}
	return c.Stdin, c.Stdin != "" && (len(rest) == 0 || rest[0] == "-" || Has(options, "-s"))
}

func findActions(args []string) [][]string {
	var actions [][]string
	for i := 0; i < len(args); i++ {
		if Among(args[i], "-exec -execdir -ok -okdir") {
			start := i + 1
			for i < len(args) && args[i] != ";" && args[i] != "+" {
				i++
			}
			actions = append(actions, args[start:i])
		}
	}
	return actions
}

// foundPatterns returns what find's folders and its first -name say of the files that it finds.
func foundPatterns(args []string) (patterns []string) {
	name := ""
	if at := slices.Index(args, "-name"); at > 0 && at+1 < len(args) && !Among(args[at-1], "! -not") {
		name = args[at+1]
	}
	for _, folder := range args {
		if isOption(folder) || Among(folder, "( !") {
			break
		}
		patterns = append(patterns, path.Join(folder, cmp.Or(name, "{}")))
	}
	return patterns
}

// Subcommand returns Args without the options that stand before a subcommand,
// so "git -C dir push" becomes "git push", and the directory it then runs in.
func (c Command) Subcommand() (args []string, dir string) {
	var valued, chdir string
	switch c.Args[0] {
	case "git":
		valued, chdir = "-C -c --git-dir --work-tree --namespace --config-env", "-C --work-tree"
	case "npm":
		valued, chdir = "--prefix -C -w --workspace --registry --loglevel", "--prefix -C"
	case "pnpm", "yarn", "bun":
		valued, chdir = "-C --dir --cwd -F --filter", "-C --dir --cwd"
	case "go", "make", "cargo", "uv", "poetry":
		valued, chdir = "-C --directory --project --config --color", "-C --directory --project"
	case "docker", "podman", "docker-compose":
		valued = "-H --host -c --context --config -l --log-level -f --file -p"
	case "kubectl", "helm", "oc":
		valued = "-n --namespace --context --kube-context --kubeconfig --cluster --user -s --server"
	case "aws", "gcloud", "gh":
		valued = "--profile --region --output --endpoint-url --project --account -R --repo"
	case "terraform", "tofu", "pip", "pip3", "systemctl", "apt", "apt-get":
	default:
		return c.Args, c.Dir
	}
	rest := c.Args[1:]
	if len(rest) > 0 && strings.HasPrefix(rest[0], "+") {
		rest = rest[1:] // cargo's toolchain
	}
	options, rest := leadingOptions(rest, valued)
	if len(rest) == len(c.Args)-1 || len(rest) == 0 {
		return c.Args, c.Dir
	}
	dir = c.Dir
	for _, o := range options {
		if Among(o.Name, chdir) && len(dir) < maxPath {
			dir = Join(dir, o.Value)
		}
	}
	return append([]string{c.Args[0]}, rest...), dir
}
