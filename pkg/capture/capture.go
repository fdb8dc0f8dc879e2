// Package capture tells which events are decisions or corrections, and words
// their lines. It reads and writes nothing itself: git and the clock are passed in.
//
// Begin at [FromCall] for tool calls, [FromMessage] for the agent's final
// message, and [Remembered] and [MayCorrect] for the user's prompts.
package capture

import (
	"errors"
	"strings"
	"time"

	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/guard"
)

// A Decision is one line for the log.
type Decision struct {
	// Text is a title and, after a dash, any reason. It is one line,
	// masked and of bounded length.
	Text           string
	Commit, Branch string
	// Repeatable is set for an operator's rule, whose line may rightly recur.
	Repeatable bool
}

// Context is a finished tool call and the means to judge it. Any of the
// functions may be nil.
type Context struct {
	Subject  *guard.Subject
	Rules    []Rule
	IsMemory func(absPath string) bool
	// MayBeMemoryOnly is asked, before git is, about a commit that changed at
	// least that many files. False means that it certainly touched something
	// other than memory.
	MayBeMemoryOnly func(filesChanged int) bool
	// Git runs git and returns its standard output. It is called only when
	// the event cannot tell, and a failure is not an error of [FromCall].
	Git func(dir string, args ...string) (string, error)
	Now time.Time

	// commands are those of a shell call that may have decided something.
	commands []shell.Command
}

// maxDecisions bounds each kind of line that one script can add to the log.
const maxDecisions = 50

// FromCall returns the decisions that a finished tool call made. The error
// reports faulty capture rules, whose lines are returned all the same.
func FromCall(c Context) ([]Decision, error) {
	var decisions []Decision
	call := c.Subject.Call
	switch {
	case call.Kind == event.Shell:
		decisions = c.fromScript()
	case call.Result.Status == event.Failed:
	case call.Kind == event.Change:
		for _, f := range call.Files {
			decisions = append(decisions, c.newFile(f)...)
		}
	default:
		decisions = c.fromDialogue()
	}
	var errs []error
	for _, r := range c.Rules {
		if r.match.Matches(c.Subject) && call.Succeeded() {
			text, err := r.fill(call)
			decisions = append(decisions, Decision{Text: text, Repeatable: true})
			errs = append(errs, err)
		}
	}
	return decisions, errors.Join(errs...)
}

func (c Context) fromScript() []Decision {
	if !mayDecide(c.Subject.Call.Command) {
		return nil
	}
	c.commands = c.Subject.Script()
	output := c.Subject.Call.Result.Output
	var decisions []Decision
	for _, command := range c.commands {
		if len(decisions) == maxDecisions {
			break
		}
		for _, read := range [...]func(shell.Command, string) string{c.dependency, c.generated, c.pullRequest} {
			if text := read(command, output); text != "" {
				decisions = append(decisions, Decision{Text: text})
			}
		}
	}
	return append(decisions, c.commits(output)...)
}

// mayDecide spares most scripts the parser: it looks for a program that can
// decide something, followed by a word that makes it do so.
func mayDecide(script string) bool {
	if strings.Contains(script, "migrat") || strings.Contains(script, "alembic") {
		return true
	}
	apart := func(r rune) bool { return r < 'a' || r > 'z' }
	var git, manager, forge bool
	for word := range strings.FieldsFuncSeq(script, apart) {
		switch {
		case git && (word == "commit" || word == "revert" || word == "merge"),
			forge && (word == "create" || word == "new"),
			manager && dependencyVerb(word):
			return true
		}
		git = git || word == "git"
		forge = forge || word == "gh" || word == "glab" || word == "adr"
		manager = manager || managerNamed(word).adds != ""
	}
	return false
}

func (c Context) isMemory(path string) bool { return c.IsMemory != nil && c.IsMemory(path) }

// surelySucceeded reports whether the call's exit status shows that a command succeeded.
func (c Context) surelySucceeded(command shell.Command) bool {
	return command.Decisive && c.Subject.Call.Succeeded()
}

// probablySucceeded reports whether a command whose exit status is lost ran, and
// nothing that it could have printed speaks of failure.
func (c Context) probablySucceeded(command shell.Command, output string) bool {
	return c.Subject.Call.Succeeded() && !command.Conditional && len(command.Outputs) == 0 &&
		!containsAny(strings.ToLower(output), "error", "err!", "err_", "fatal", "failed", "not found", "could not",
			"couldn't", "no matching", "not a valid", "no such", "denied", "abort", "invalid", "unrecognized")
}
