package shell

import (
	"slices"
	"strings"
)

// An Option is one flag, with its dashes, and its value if it has one.
type Option struct{ Name, Value string }

// Options reads arguments as getopt does, so "-am text" is -a, and -m with a
// value. The options named in valued, with spaces between them, take one. One
// that is listed with a "?" after it takes only a value joined to it, as -uno.
func Options(args []string, valued string) (options []Option, operands []string) {
	for len(args) > 0 {
		switch {
		case args[0] == "--":
			return options, append(operands, args[1:]...)
		case isOption(args[0]):
			options, args = readOption(options, args, valued)
		default:
			operands, args = append(operands, args[0]), args[1:]
		}
	}
	return options, operands
}

// Has reports whether any of the names, with spaces between them, was given.
func Has(options []Option, names string) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return Among(o.Name, names) })
}

// Values returns the values given to any of the names, in order.
func Values(options []Option, names string) []string {
	var values []string
	for _, o := range options {
		if Among(o.Name, names) {
			values = append(values, o.Value)
		}
	}
	return values
}

// leadingOptions is [Options] up to the first operand.
func leadingOptions(args []string, valued string) (options []Option, rest []string) {
	for len(args) > 0 && isOption(args[0]) {
		if args[0] == "--" {
			return options, args[1:]
		}
		options, args = readOption(options, args, valued)
	}
	return options, args
}

func isOption(word string) bool { return len(word) > 1 && word[0] == '-' }

// readOption appends the options in args[0] and returns the words after them.
func readOption(options []Option, args []string, valued string) ([]Option, []string) {
	word, rest := args[0], args[1:]
	last, joined := Option{Name: word}, false
	if word[1] == '-' {
		last.Name, last.Value, joined = strings.Cut(word, "=")
	} else if !Among(word, valued) {
		for i := 1; ; i++ {
			last = Option{"-" + word[i:i+1], word[i+1:]}
			joined = last.Value != ""
			if !joined || word[i+1] == '=' || Among(last.Name, valued) || Among(last.Name+"?", valued) {
				break
			}
			options = append(options, Option{Name: last.Name})
		}
	}
	if !joined && len(rest) > 0 && Among(last.Name, valued) {
		last.Value, rest = rest[0], rest[1:]
	}
	return append(options, last), rest
}
