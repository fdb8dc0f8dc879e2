package guard

import (
	"slices"
	"strings"

	"heed/internal/shell"
)

// matchReworded matches a command whose options stand in another place or
// order than the pattern's: "git push origin --force" for "git push --force *",
// "rm -f -r x" for "rm -rf *".
func matchReworded(pattern, args []string) bool {
	if matchLine(strings.Join(pattern, " "), line(args)) {
		return true
	}
	wanted, patternRest := separate(pattern)
	if len(wanted) == 0 {
		return false
	}
	given, rest := separate(args)
	open := slices.ContainsFunc(pattern, func(word string) bool { return strings.HasSuffix(word, "*") })
	if !open && len(given) != len(wanted) {
		return false
	}
	for _, option := range wanted {
		if !slices.ContainsFunc(given, func(word string) bool { return glob(option, word) || strings.HasPrefix(word, option+"=") }) {
			return false
		}
	}
	operands := strings.Join(patternRest, " ")
	if last := pattern[len(pattern)-1]; last[0] == '-' && strings.HasSuffix(last, "*") {
		operands += " *"
	}
	return matchLine(strings.ReplaceAll(operands, " * *", " *"), line(rest))
}

// separate parts options from the other words, and splits groups such as -rf.
func separate(words []string) (options, rest []string) {
	grouped := !shell.Among(words[0], "find go java terraform tofu ffmpeg openssl gcc clang xcodebuild")
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == "--":
			return options, append(rest, words[i+1:]...)
		case len(word) < 2 || word[0] != '-' || strings.Contains(word, " "):
			rest = append(rest, word)
		case grouped && word[1] != '-' && len(word) <= len("-abcde") && !strings.ContainsAny(word, "*=./"):
			for _, letter := range word[1:] {
				options = append(options, usualOption(words, "-"+string(letter)))
			}
		default:
			options = append(options, usualOption(words, word))
		}
	}
	return options, rest
}

func usualProgram(name string) string {
	if name == "pip3" {
		return "pip"
	}
	return name
}

// usualNames gives a program and its subcommand their usual names.
func usualNames(words []string) []string {
	words = slices.Clone(words)
	if words[0] = usualProgram(words[0]); len(words) < 2 {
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
	}
	return words
}

// usualOption gives one name to the options that guards are most often about.
func usualOption(words []string, option string) string {
	program, subcommand := words[0], words[min(1, len(words)-1)]
	switch {
	case option == "-f" && (program == "rm" || program == "git" && shell.Among(subcommand, "push clean add checkout")):
		return "--force"
	case (option == "-r" || option == "-R") && program == "rm":
		return "--recursive"
	case option == "-n" && program == "git" && subcommand == "commit":
		return "--no-verify"
	case option == "-a" && program == "git" && subcommand == "commit", option == "-A" && program == "git":
		return "--all"
	case option == "-g" && shell.Among(program, "npm pnpm bun"):
		return "--global"
	}
	return option
}
