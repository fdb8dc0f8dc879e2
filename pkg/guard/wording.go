package guard

import (
	"slices"
	"strings"

	"heed/internal/shell"
)

// A wording is a command in the usual words, with its options set apart, so
// that "git push origin -f" can match "git push --force *".
type wording struct {
	// operands begin with the program and its subcommand.
	operands []string
	options  []shell.Option
}

func newWording(args []string) wording {
	args = usualNames(args)
	var w wording
	if shell.Among(args[0], "find go java terraform tofu ffmpeg openssl gcc clang xcodebuild") {
		w.options, w.operands = longOptions(args)
	} else {
		w.options, w.operands = shell.Options(args, shell.Valued(args))
	}
	if at := slices.Index(w.operands, "./"); at > 0 {
		w.operands[at] = "."
	}
	for i := range w.options {
		w.options[i].Name = usualOption(args, w.options[i].Name)
	}
	return w
}

// longOptions is for programs whose options have one dash and many letters.
func longOptions(args []string) (options []shell.Option, operands []string) {
	for _, word := range args {
		if name, value, _ := strings.Cut(word, "="); len(name) > 1 && name[0] == '-' {
			options = append(options, shell.Option{Name: name, Value: value})
		} else {
			operands = append(operands, word)
		}
	}
	return options, operands
}

// readings returns a command's wording and, where it does several things at
// once, a wording for each of them.
func readings(args []string) []wording {
	w := newWording(args)
	all := []wording{w}
	switch operands := w.operands; {
	case len(operands) > 3 && operands[0] == "git" && operands[1] == "push":
		for _, refspec := range operands[3:] {
			all = append(all, w.pushing(refspec))
		}
	case len(operands) > 2 && operands[0] == "make":
		for _, target := range operands[1:] {
			all = append(all, wording{[]string{"make", target}, w.options})
		}
	}
	return all
}

// pushing words a push of one refspec, such as +HEAD:main, by the branch that it changes.
func (w wording) pushing(refspec string) wording {
	options := slices.Clip(w.options)
	branch, forced := strings.CutPrefix(refspec, "+")
	if forced {
		options = append(options, shell.Option{Name: "--force"})
	}
	if strings.HasPrefix(branch, ":") {
		options = append(options, shell.Option{Name: "--delete"})
	}
	branch = strings.TrimPrefix(branch[strings.LastIndexByte(branch, ':')+1:], "refs/heads/")
	return wording{append(w.operands[:3:3], branch), options}
}

func (w wording) String() string {
	words := slices.Clip(w.operands)
	for _, o := range w.options {
		words = append(words, strings.TrimSpace(o.Name+" "+o.Value))
	}
	return strings.Join(words, " ")
}

// matches reports whether the command has the pattern's operands in order and
// its options anywhere. A pattern with a wildcard allows further options.
func (w wording) matches(pattern string) bool {
	if program, _, _ := strings.Cut(pattern, " "); len(w.operands) == 0 || usualProgram(program) != w.operands[0] {
		return false
	}
	words := strings.Fields(pattern)
	last := words[len(words)-1]
	open := last == "*" || last[0] == '-' && strings.HasSuffix(last, "*")
	if last == "*" && len(words) > 1 {
		words = words[:len(words)-1]
	}
	wanted := newWording(words)
	if !strings.Contains(pattern, "*") && len(w.options) != len(wanted.options) {
		return false
	}
	if slices.ContainsFunc(wanted.options, func(o shell.Option) bool { return !w.has(o) }) {
		return false
	}
	operands := strings.Join(wanted.operands, " ")
	if open && !strings.HasSuffix(operands, " *") {
		operands += " *"
	}
	return matchLine(operands, line(w.operands))
}

func (w wording) has(wanted shell.Option) bool {
	return wanted.Name == "-*" || slices.ContainsFunc(w.options, func(given shell.Option) bool {
		return glob(wanted.Name, given.Name) && (wanted.Value == "" || glob(wanted.Value, given.Value))
	})
}

func usualProgram(name string) string {
	switch name {
	case "pip3":
		return "pip"
	case "python3":
		return "python"
	case "gsed":
		return "sed"
	}
	return name
}

// usualNames gives a program and its subcommand their usual names.
func usualNames(words []string) []string {
	words = slices.Clone(words)
	words[0] = usualProgram(words[0])
	if len(words) < 2 {
		return words
	}
	switch words[0] + " " + words[1] {
	case "npm i", "npm add", "pnpm i", "bun i":
		words[1] = "install"
	case "npm rm", "npm remove", "npm un":
		words[1] = "uninstall"
	case "pnpm rm", "pnpm uninstall", "bun rm", "cargo rm":
		words[1] = "remove"
	case "npm t", "pnpm t":
		words[1] = "test"
	case "pnpm run", "yarn run", "npm run":
		// These start a script by its bare name too; npm only a few.
		if len(words) > 2 && isNameByte(rune((words[2] + " ")[0])) && (words[0] != "npm" || words[2] == "test") {
			return slices.Delete(words, 1, 2)
		}
	}
	return words
}

// usualOption gives the long name to the options that guards are most often about.
func usualOption(args []string, option string) string {
	program := args[0]
	if program == "git" && len(args) > 1 {
		program += " " + args[1]
	}
	switch program + " " + option {
	case "rm -f", "git push -f", "git clean -f", "git add -f", "git checkout -f":
		return "--force"
	case "rm -r", "rm -R":
		return "--recursive"
	case "git commit -n":
		return "--no-verify"
	case "make -n", "make --just-print", "make --recon", "git push -n", "git clean -n", "git add -n", "rsync -n":
		return "--dry-run"
	case "git commit -m":
		return "--message"
	case "git commit -F":
		return "--file"
	case "git commit -a", "git add -A":
		return "--all"
	case "git push -d":
		return "--delete"
	case "git rebase -i":
		return "--interactive"
	case "npm -g", "pnpm -g", "bun -g":
		return "--global"
	case "sed -i":
		return "--in-place"
	case "gh -d":
		if slices.Contains(args, "create") {
			return "--draft"
		}
	}
	return option
}
