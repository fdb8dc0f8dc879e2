package shell

import (
	"slices"
	"strings"
)

// A runner sets up a tool chain or an environment, and then starts the rest of
// its arguments. Unlike a wrapper it is a command worth knowing in itself.
type runner struct {
	// verbs are the subcommands that do so. Without any, it always does.
	verbs string
	// valued options take the next word.
	valued string
	// operands come before the command, as direnv's folder does.
	operands int
	// dashes is set if the command follows "--", with other words before that.
	dashes bool
}

func runnerNamed(name string) (runner, bool) {
	const (
		uv = "--with --with-requirements --with-editable --from --python -p --project --directory --package " +
			"--extra --group --only-group --env-file --index --spec"
		node = "-p --package -w --workspace --prefix -C --dir --cwd -F --filter --registry"
	)
	switch name {
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pipx", "pixi":
		return runner{verbs: "run", valued: uv + " -C -e --environment"}, true
	case "uvx":
		return runner{valued: uv}, true
	case "npx", "pnpx", "bunx":
		return runner{valued: node}, true
	case "npm", "pnpm", "yarn", "bun":
		return runner{verbs: "exec dlx x", valued: node}, true
	case "conda", "mamba", "micromamba":
		return runner{verbs: "run", valued: "-n --name -p --prefix --cwd"}, true
	case "bundle", "asdf", "rbenv", "pyenv", "nodenv", "fnm", "composer", "opam", "stack", "cabal":
		return runner{verbs: "exec", valued: "--using --switch"}, true
	case "volta", "devbox":
		return runner{verbs: "run", valued: "--node --npm --yarn -c --config"}, true
	case "direnv":
		return runner{verbs: "exec", operands: 1}, true
	case "rustup":
		return runner{verbs: "run", operands: 1}, true
	case "mise", "rtx", "aws-vault", "op", "doppler", "infisical", "dotenvx":
		return runner{verbs: "exec x run", dashes: true}, true
	case "dotenv":
		return runner{valued: "-e -f -v --file"}, true
	case "cross-env", "xcrun", "xvfb-run":
		return runner{valued: "--sdk -s"}, true
	}
	return runner{}, false
}

// findRuns sets Runs from Args.
func (c *Command) findRuns() {
	for args := started(c.Args); len(args) > 0 && len(c.Runs) < maxWrappers; args = started(args) {
		var inner Command
		inner.unwrap(args)
		args = slices.Clone(inner.Args)
		if at := strings.IndexByte(args[0], '@'); at > 0 {
			args[0] = args[0][:at] // the version in "npx prisma@5"
		}
		c.Runs = append(c.Runs, args)
	}
}

// started returns the command that args start, or nothing.
func started(args []string) []string {
	if Among(strings.TrimRight(args[0], "0123456789."), "python py pypy coverage") {
		return module(args[1:])
	}
	if at := slices.IndexFunc(args, func(arg string) bool { return Among(arg, "-c --command --run") }); at > 0 {
		switch {
		case args[0] == "nix":
			return args[at+1:]
		case args[0] == "nix-shell", args[0] == "npx" && at == 1:
			return append([]string{"sh", "-c"}, args[at+1:]...)
		}
	}
	r, ok := runnerNamed(args[0])
	if !ok {
		return nil
	}
	_, rest := leadingOptions(args[1:], r.valued)
	if r.verbs != "" {
		if args[0] == "uv" && len(rest) > 0 && rest[0] == "tool" {
			rest = rest[1:]
		}
		if len(rest) == 0 || !Among(rest[0], r.verbs) {
			return nil
		}
		rest = rest[1:]
	}
	if at := slices.Index(rest, "--"); r.dashes && at >= 0 {
		return rest[at+1:]
	}
	_, rest = leadingOptions(rest, r.valued)
	rest = rest[min(r.operands, len(rest)):]
	if len(rest) > 0 && rest[0] == "--" {
		return rest[1:]
	}
	return rest
}

// module returns the module that Python's -m runs, with its arguments.
func module(args []string) []string {
	if len(args) > 0 && args[0] == "run" { // coverage's
		args = args[1:]
	}
	for len(args) > 0 && isOption(args[0]) {
		var options []Option
		options, args = readOption(nil, args, "-m -c -W -X")
		if last := options[len(options)-1]; last.Name == "-m" && last.Value != "" {
			return append([]string{last.Value}, args...)
		}
	}
	return nil
}
