package capture

import (
	"strings"

	"heed/internal/shell"
)

// pullRequest returns the line for a command that opened a pull request. The
// address that it prints is the proof, and has the number.
func (c Context) pullRequest(command shell.Command, output string) string {
	args, _ := command.Subcommand()
	onRequests := len(args) > 2 && shell.Among(args[0], "gh glab") && shell.Among(args[1], "pr mr")
	if !onRequests || !shell.Among(args[2], "create new") {
		return ""
	}
	body, others := "-b --body", "-F --body-file -B --base -H --head -p -r -T"
	if args[0] == "glab" {
		body, others = "-d --description", "-s -b"
	}
	options, _ := shell.Options(args[3:], "-t --title -a -l -m -R "+body+" "+others)
	number := pullNumber(output)
	if shell.Has(options, "--dry-run --web -w --help -h") || strings.Contains(output, "already exists") ||
		number == "" && !c.surelySucceeded(command) || !c.inProject(command) {
		return ""
	}
	known := func(names string) string {
		text := strings.Join(shell.Values(options, names), " ")
		if command.Dynamic && strings.HasPrefix(text, "$") {
			return ""
		}
		return text
	}
	if known("-F --body-file") == "-" {
		return opened(number, known("-t --title"), command.Stdin)
	}
	return opened(number, known("-t --title"), known(body))
}

func pullNumber(output string) string {
	for word := range strings.FieldsSeq(output) {
		at := strings.LastIndexByte(word, '/') + 1
		if number := word[at:]; number != "" && strings.Trim(number, "0123456789") == "" &&
			(strings.HasSuffix(word[:at], "/pull/") || strings.HasSuffix(word[:at], "/merge_requests/")) {
			return " #" + number
		}
	}
	return ""
}

func opened(number, title, body string) string {
	return line(strings.TrimSuffix("Opened pull request"+number+": "+title, ": "), firstParagraph(safe(body)))
}
