// Package install holds what registering heed with any client has in common:
// the command that starts it, and editing a settings file without disturbing it.
// What goes into which file is each client's business.
package install

import (
	"os"
	"slices"
	"strings"

	"heed/internal/shell"
)

// The parts of the registered command. It is read in review, once for each
// event, so it has no character to spare. It runs only shell builtins.
const (
	// findProject moves p from the launch directory to the outermost repository
	// below the home folder, if there is one. A folder that holds the home is no project.
	findProject = `d=$PWD;while [ "${d#~}" ];do [ -e "$d/.git" ]&&p=$d;d=${d%/*};done;` +
		`case ~/ in "$p"/*)p=.;esac;`
	// eachFolder lists PATH, which zsh splits only as $path, and then the usual
	// places, which cron's PATH lacks.
	eachFolder = `IFS=:;for d in $PATH $path $GOBIN ~/go/bin ~/.local/bin ~/bin /usr/local/bin /opt/homebrew/bin;do `
	// beforeName passes over relative folders and the project's, where a
	// cloned repository could supply the program.
	beforeName = `case $d/ in "$p"/*);;/*)d=$d/`
	afterName  = `;[ -f "$d" -a -x "$d" ]&&` + newMark + `=1 exec "$d";esac;done;`
)

const (
	// oldMark opens the commands of earlier versions, which init replaces.
	oldMark = "heed_bin="
	// newMark is a variable that only this version's command sets.
	newMark = "HEED"
)

// Earlier reports whether an earlier version wrote a command.
func Earlier(command string) bool { return strings.HasPrefix(command, oldMark) }

// Launched reports whether this version's command started this process.
func Launched() bool { return os.Getenv(newMark) == "1" }

// Command returns the shell command that runs the binary called name, for a client
// that runs hooks where it was launched. Where there is none, it succeeds in silence.
func Command(name string) string { return Launcher(name, "$PWD") + ":" }

// Launcher returns the opening of a command, which goes on only if there is no
// binary called name. launch is the shell's word for the launch directory.
func Launcher(name, launch string) string {
	return "p=" + launch + " " + findProject + eachFolder + beforeName + shell.Quote(name) + afterName
}

// program returns the shell word that names the binary, if heed wrote the
// command. A client may have wrapped it, or changed how it spells variables.
func program(command string) (word string, ok bool) {
	if rest, old := strings.CutPrefix(command, oldMark); old {
		word, _, _ = strings.Cut(rest, "; p=")
		return word, true
	}
	_, rest, _ := strings.Cut(command, "/*);;/*)d=")
	_, rest, _ = strings.Cut(rest, "/")
	word, _, ok = strings.Cut(rest, `;[ -f "$`)
	return word, ok
}

// Written reports whether heed wrote a command, in this version or an earlier one.
func Written(command string) bool {
	_, ok := program(command)
	return ok
}

// runsHook reports whether a command starts heed in hook mode, be it the one
// that heed writes or a plain one such as "HEED_AGENT=a ~/go/bin/heed".
func runsHook(command string) bool {
	if Written(command) {
		return true
	}
	if !strings.Contains(command, "heed") && !strings.Contains(command, "hook") {
		return false // which spares most commands the parser
	}
	return slices.ContainsFunc(shell.Commands(strings.ReplaceAll(command, `\`, "/")), func(c shell.Command) bool {
		hasSubcommand := len(c.Args) > 1 && !strings.HasPrefix(c.Args[1], "-")
		// Many scripts are called hook, so that name counts only bare, or where Go puts it.
		elsewhere := strings.Contains(command, "/hook") && !strings.Contains(command, "/go/bin/hook")
		return !hasSubcommand && (c.Args[0] == "heed" || c.Args[0] == "hook" && !elsewhere)
	})
}
