// Package install registers heed in Claude Code's settings and takes it out
// again. It works on the bytes of a settings file, which the caller reads and
// writes.
package install

import (
	"path"
	"strings"
)

// mark opens every command that [Command] has ever returned, which is how a
// registration from any version is told from other hooks.
const mark = "heed_bin="

// Command returns the /bin/sh command that runs the binary called name. It is
// the same for every event and every file, so that the client runs it once.
//
// It takes the first match on PATH, passing over relative entries and those
// inside the project, where a cloned repository could supply the program; a
// project that contains the home folder is no clone. The usual install folders
// come next, for cron's bare PATH. Only shell builtins run before the exec.
//
// Without the binary, grep tells a startup from other events, and reads a
// large event to its end so that the client sees no broken pipe.
func Command(name string) string {
	return mark + quote(name) + `; p=${CLAUDE_PROJECT_DIR:-$PWD}; case $HOME/ in "$p"/*) p=.;; esac; set -f; IFS=:; ` +
		`for d in $PATH $GOBIN ${GOPATH:+"${GOPATH%%:*}/bin"} ~/go/bin ~/.local/bin ~/bin /usr/local/bin /opt/homebrew/bin /usr/bin; ` +
		`do case $d/ in "$p"/*) ;; /?*) [ -f "$d/$heed_bin" ] && [ -x "$d/$heed_bin" ] && exec "$d/$heed_bin";; esac; done; ` +
		`command -p grep -q '"source": *"startup"' && ` +
		`echo '{"systemMessage":"heed is not installed here, so this session runs without its memory."}'; exit 0`
}

// quote returns text as one shell word.
func quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// program returns the shell word that names the binary in a command which
// [Command] wrote.
func program(command string) (word string, ok bool) {
	rest, ok := strings.CutPrefix(command, mark)
	word, _, _ = strings.Cut(rest, "; p=")
	return word, ok
}

// runsHook reports whether a command starts heed in hook mode, be it the one
// that [Command] writes or a plain one such as "HEED_AGENT=a ~/go/bin/heed".
func runsHook(command string) bool {
	if Written(command) {
		return true
	}
	word, rest := firstWord(command)
	for word == "exec" || word == "env" || strings.Contains(word, "=") {
		word, rest = firstWord(rest)
	}
	if argument, _ := firstWord(rest); argument != "" && !strings.ContainsAny(argument[:1], "-|2>") {
		return false // a subcommand, such as "heed commit"
	}
	word = strings.TrimSuffix(strings.ReplaceAll(word, `\`, "/"), ".exe")
	// Many scripts are called hook, so that name counts only where Go puts it.
	return path.Base(word) == "heed" || word == "hook" || strings.HasSuffix(word, "/go/bin/hook")
}

// firstWord splits off the first word of a command and drops its quotes.
func firstWord(command string) (word, rest string) {
	var text strings.Builder
	var open rune
	command = strings.TrimSpace(command)
	for i, c := range command {
		switch {
		case open == 0 && (c == '"' || c == '\''):
			open = c
		case open != 0 && c == open:
			open = 0
		case open == 0 && c == ' ':
			return text.String(), command[i:]
		default:
			text.WriteRune(c)
		}
	}
	return text.String(), ""
}

// Written reports whether a command has the form that [Command] gives it.
func Written(command string) bool { return strings.HasPrefix(command, mark) }

// Harmless reports whether a command can only start the user's own binary
// called name, so that doctor may run it in a stranger's clone.
func Harmless(command, name string) bool {
	return command == Command(name) || command == Command("heed") || command == name
}
