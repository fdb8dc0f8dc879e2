package capture

import (
	"path"
	"slices"
	"strings"

	"heed/internal/shell"
)

// A manager is a package manager's command line. Each field is a list of words.
type manager struct {
	adds, removes string
	// valued options take the next word.
	valued string
	// elsewhere options leave the project's dependencies as they were.
	elsewhere string
	// development options mark a dependency that does not ship.
	development string
}

func managerNamed(name string) manager {
	switch name {
	case "npm", "pnpm", "yarn", "bun":
		m := manager{
			adds: "add install i", removes: "remove uninstall rm un",
			valued: "--prefix -C --dir --cwd --filter -F --registry --tag --loglevel --omit --include --cache " +
				"--reporter --location --network-timeout --before --store-dir --install-strategy",
			elsewhere: "-g --global --location --no-save", development: "-D -d --save-dev --dev",
		}
		if name == "npm" {
			m.valued += " -w --workspace"
		}
		return m
	case "pip", "uv", "poetry", "pdm", "pipenv":
		m := manager{
			adds: "install", removes: "uninstall",
			valued: "-r --requirement --requirements -c --constraint -e --editable -i --index-url -f " +
				"--find-links -t --target --python -p --group -G --optional --extra -E --source --index --package " +
				"--timeout --retries --trusted-host --no-binary --only-binary --cache-dir --upgrade-strategy " +
				"--progress-bar --root-user-action --proxy --platform --python-version --extra-index-url",
			elsewhere: "--user --system --break-system-packages -t --target", development: "--dev -d -D",
		}
		if name != "pip" && name != "pipenv" {
			m.adds, m.removes = "add", "remove"
		}
		return m
	case "go":
		return manager{adds: "get", valued: "-C -modfile -tags"}
	case "cargo":
		return manager{
			adds: "add", removes: "remove rm", development: "--dev",
			valued: "-F --features -p --package --rename --path --git --branch --tag --rev --registry " +
				"--target --manifest-path",
		}
	case "bundle":
		return manager{
			adds: "add", removes: "remove",
			valued: "-v --version -g --group -s --source -r --require --git --github --branch",
		}
	case "composer":
		return manager{adds: "require", removes: "remove", valued: "-d --working-dir", development: "--dev"}
	case "dotnet", "dart", "flutter", "deno":
		return manager{
			adds: "add", removes: "remove", development: "--dev -D",
			valued: "-v --version -s --source -f --framework --project",
		}
	}
	return manager{}
}

// dependencyVerb reports whether the word changes dependencies in some manager.
func dependencyVerb(word string) bool {
	switch word {
	case "add", "install", "i", "get", "require", "remove", "uninstall", "rm", "un":
		return true
	}
	return false
}

// managerCall returns the manager that a command starts and the words from
// its verb on, whatever stands between them.
func managerCall(command shell.Command) (name string, args []string) {
	words, _ := command.Subcommand()
	name, args = strings.TrimRight(words[0], "0123456789."), words[1:]
	switch {
	case len(args) < 2:
	case (name == "python" || name == "py") && args[0] == "-m":
		return args[1], args[2:]
	case name == "uv" && args[0] == "pip":
		return "pip", args[1:]
	case name == "yarn" && args[0] == "workspace":
		return name, args[2:]
	case args[0] == "pub":
		return name, args[1:]
	case name == "dotnet": // dotnet add [PROJECT] package NAME, dotnet package add NAME
		at := slices.Index(args, "package")
		if at < 0 {
			return "", nil
		}
		if at == 0 {
			return name, args[1:]
		}
		return name, append([]string{args[0]}, args[at+1:]...)
	}
	return name, args
}

// dependency returns the line for a command that adds or removes packages.
func (c Context) dependency(command shell.Command, output string) string {
	name, args := managerCall(command)
	m := managerNamed(name)
	if m.adds == "" {
		return ""
	}
	options, words := shell.Options(args, m.valued)
	if len(words) < 2 || shell.Has(options, m.elsewhere) || shell.Has(options, "--dry-run --help -h") {
		return ""
	}
	packages := slices.DeleteFunc(words[1:], func(word string) bool { return !isPackage(name, word) })
	verb := "Added"
	switch {
	case len(packages) == 0:
		return ""
	case shell.Among(words[0], m.removes):
		verb = "Removed"
	case !shell.Among(words[0], m.adds):
		return ""
	case name == "go" && strings.HasSuffix(packages[0], "@none"):
		verb = "Removed"
		for i := range packages {
			packages[i] = strings.TrimSuffix(packages[i], "@none")
		}
	case shell.Has(options, "-u -U --upgrade") && !strings.Contains(output, "go: added "):
		verb = "Upgraded"
	}
	if !c.installed(command, output) || !c.inProject(command) {
		return ""
	}
	noun := " dependency "
	if len(packages) > 1 {
		noun = " dependencies "
	}
	if shell.Has(options, m.development) {
		noun = " dev" + noun
	}
	return line(verb+noun+strings.Join(packages, ", ")+" ("+name+")", "")
}

// isPackage tells a package from the project itself, the manager's own tools
// and a name that is known only at run time.
func isPackage(manager, word string) bool {
	if word == "" || strings.ContainsAny(word, "$`") || path.Base(word) == "..." && word[0] == '.' {
		return false
	}
	name, _, _ := strings.Cut(word, "[")
	return !shell.Among(name, ". .. ./ all") && (manager != "pip" || !shell.Among(name, "pip setuptools wheel"))
}

// installed reports whether a manager's command went through and changed something.
func (c Context) installed(command shell.Command, output string) bool {
	confirmed := containsAny(output, "Successfully installed", "Successfully uninstalled", "go: added ", "go: removed ",
		"success Saved", "Packages: +", "Packages: -")
	for text := range strings.Lines(output) {
		if hasAnyPrefix(text, "added ", "removed ", "Installed ") && strings.Contains(text, " package") {
			confirmed = true
		}
	}
	unchanged := containsAny(output, "Requirement already satisfied", "as it is not installed", "are already present")
	if unchanged && !confirmed {
		return false
	}
	// One manager's success says nothing of another in the same script.
	others := slices.ContainsFunc(c.commands, func(other shell.Command) bool {
		name, args := managerCall(other)
		installs := managerNamed(name).adds != "" && len(args) > 0 && dependencyVerb(args[0])
		return installs && !slices.Equal(other.Args, command.Args)
	})
	return c.surelySucceeded(command) || confirmed && !others || c.probablySucceeded(command, output)
}
