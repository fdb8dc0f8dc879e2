package shell

import (
	"path"
	"slices"
	"strings"
)

// An Access is what a command does to a file.
type Access uint8

// The kinds of access.
const (
	Read Access = iota
	Append
	Replace
	// Modify changes a file in a way that the command's words do not show.
	Modify
	Delete
)

// A File is one that a command reads or changes.
type File struct {
	// Path is as typed, so it starts at the command's Dir. It is empty for
	// files that are changed in place and named only at run time.
	Path   string
	Access Access
	// Text is what is appended, or what the file becomes, if Known.
	Text  string
	Known bool
}

// Files returns the files of the command's redirections, and those that a
// common program is given. What a script or a build does is not seen.
func (c Command) Files() []File {
	files := slices.Clone(c.Redirects)
	for i, f := range files {
		if slices.Contains(c.Outputs, f.Path) && f.Access != Read {
			piped := c
			piped.Outputs = nil
			files[i].Text, files[i].Known = piped.prints()
			files[i].Known = files[i].Known || Among(c.Args[0], ": true")
		}
	}
	args := c.Program()
	if args[0] == "git" && len(args) > 1 && Among(args[1], "rm mv") && !slices.Contains(args, "--cached") {
		args = args[1:]
	}
	if at := slices.Index(args, "{}"); at > 0 && c.found != nil {
		args = slices.Concat(args[:at], c.found, args[at:])
	}
	files = append(files, c.operandFiles(args)...)
	return slices.DeleteFunc(files, func(f File) bool { return f.Path == "-" || strings.HasPrefix(f.Path, "/dev/") })
}

func (c Command) operandFiles(args []string) []File {
	const viewers = "cat tac nl head tail less more bat batcat sort uniq cut paste wc diff cmp comm column " +
		"strings xxd od hexdump base64 Get-Content gc"
	program := args[0]
	options, operands := Options(args[1:], Valued(args))
	switch {
	case Among(program, viewers):
		return each(operands, Read)
	case Among(program, "source ."):
		return each(operands[:min(len(operands), 1)], Read)
	case Among(program, "grep egrep fgrep rg ag ack jq yq awk gawk sed gsed perl"):
		return c.filterFiles(program, options, operands)
	case Among(program, "cp mv install ln"):
		return copiedFiles(program, options, operands)
	case Among(program, "rm unlink Remove-Item"):
		return each(operands, Delete)
	case program == "find" && slices.Contains(args, "-delete"):
		return each(foundPatterns(args[1:]), Delete)
	case Among(program, "Set-Content Add-Content Out-File"):
		return each(operands[:min(len(operands), 1)], Modify)
	case program == "touch":
		return each(operands, Append)
	case Among(program, "truncate sponge"):
		return each(operands, Modify)
	case program == "tee":
		files := each(operands, Replace)
		for i := range files {
			files[i].Text, files[i].Known = c.Stdin, c.Stdin != ""
			if Has(options, "-a --append") {
				files[i].Access = Append
			}
		}
		return files
	case program == "dd":
		return append(each(prefixed(operands, "if="), Read), each(prefixed(operands, "of="), Replace)...)
	}
	return nil
}

// filterFiles is for programs whose first operand is a pattern or a script.
func (c Command) filterFiles(program string, options []Option, operands []string) []File {
	operands = slices.DeleteFunc(operands, func(word string) bool { return word == "" }) // macOS's sed -i ''
	scriptOptions := "-e -f --regexp --expression --file"
	switch program {
	case "perl":
		scriptOptions = "-e -E"
	case "jq", "yq":
		scriptOptions = "-f"
	}
	if !Has(options, scriptOptions) {
		operands = operands[min(len(operands), 1):]
	}
	if !Among(program, "sed gsed perl yq awk gawk") || !Has(options, "-i --in-place --inplace") {
		return each(operands, Read)
	}
	files := each(operands, Modify)
	unnamed := func(word string) bool { return word == "{}" || strings.HasPrefix(word, "$") }
	if c.Dynamic && (len(operands) == 0 || slices.ContainsFunc(operands, unnamed)) {
		files = append(files, File{Access: Modify})
	}
	return files
}

func copiedFiles(program string, options []Option, sources []string) []File {
	var target string
	if folders := Values(options, "-t --target-directory"); len(folders) > 0 {
		target = folders[0] + "/"
	} else if len(sources) > 1 {
		target, sources = sources[len(sources)-1], sources[:len(sources)-1]
	} else {
		return nil
	}
	files := each(sources, Read)
	if program == "mv" {
		files = each(sources, Delete)
	}
	if len(sources) == 1 && !strings.HasSuffix(target, "/") && !Among(path.Base(target), ". ..") {
		return append(files, File{Path: target, Access: Replace})
	}
	for _, source := range sources {
		files = append(files, File{Path: path.Join(target, path.Base(source)), Access: Replace})
	}
	return files
}

func each(paths []string, access Access) []File {
	var files []File
	for _, name := range paths {
		if name != "" {
			files = append(files, File{Path: name, Access: access})
		}
	}
	return files
}

func prefixed(words []string, prefix string) []string {
	var values []string
	for _, word := range words {
		if value, ok := strings.CutPrefix(word, prefix); ok {
			values = append(values, value)
		}
	}
	return values
}

// Valued returns the options of a common program that take a value, in the
// form that [Options] wants. The subcommand, if any, must be args[1].
func Valued(args []string) string {
	switch args[0] {
	case "git":
		return gitValued(args[min(1, len(args)-1)])
	case "gh":
		return "-t --title -b --body -F --body-file -B --base -H --head --header -R --repo -q --jq -X --method " +
			"--field --raw-field --json -l --label"
	case "grep", "egrep", "fgrep", "ag", "ack":
		return "-e -f -m -A -B -C --regexp --file --include --exclude --exclude-dir"
	case "rg":
		return "-e -f -m -A -B -C -g -t -T -r --regexp --file --glob --iglob --type --replace"
	case "sed", "gsed":
		return "-i? -e -f --expression --file"
	case "perl":
		return "-i? -e -E -I -M?"
	case "awk", "gawk":
		return "-F -v -f -i"
	case "head", "tail":
		return "-n -c --lines --bytes"
	case "cut", "sort":
		return "-d? -f? -k -t -o"
	case "cp", "mv", "ln", "install":
		return "-t --target-directory -m -o -g"
	case "truncate", "touch":
		return "-s -r -d -t --size --reference --date"
	case "curl":
		return "-X -H -d -o -u -A -F -T --request --header --data --output"
	}
	return ""
}

func gitValued(subcommand string) string {
	switch subcommand {
	case "commit":
		return "-m -F -C -c -t -u? -S? --message --file --author --date --fixup --squash --trailer --template"
	case "merge", "tag", "stash", "notes", "rebase", "pull":
		return "-m -F -X -S? --message --file"
	case "push":
		return "-o --push-option --repo --receive-pack"
	case "clean":
		return "-e --exclude"
	}
	return ""
}
