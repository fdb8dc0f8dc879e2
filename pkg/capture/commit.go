package capture

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/shell"
)

// An attempt is a git command that makes a commit if it goes through.
type attempt struct {
	shell.Command
	verb string
	// dir is empty if only the shell knew it.
	dir string
	// message is empty unless the command spells it out.
	message  string
	operands []string
	// rework is an amend, a fixup or a cherry-pick: a commit, and no new decision.
	rework bool
	made   []commit
}

// A commit holds what is known of one. Git's own output gives less than its log.
type commit struct {
	hash, branch, message string
	// files are some of the changed files, of which there are count, or 0 if unknown.
	files []string
	count int
	// logged is set once the log has been read for it.
	logged bool
}

func (c Context) attempts() []attempt {
	var attempts []attempt
	for _, command := range c.commands {
		args, _ := command.Subcommand()
		commits := len(args) > 1 && args[0] == "git" && shell.Among(args[1], "commit revert merge cherry-pick")
		if !commits || len(attempts) == maxDecisions {
			continue
		}
		a := attempt{Command: command, verb: args[1], dir: c.dir(command)}
		valued, idle := "-m --message -F --file --cleanup ", "--help -h --abort --quit "
		if a.verb == "commit" {
			valued += "-C -c -t --reuse-message --reedit-message --template --author --date --fixup --squash --trailer"
			idle += "--dry-run --short --porcelain --long"
		} else {
			valued += "-s -X --strategy --strategy-option --mainline"
			idle += "--no-commit --squash --ff-only"
		}
		options, operands := shell.Options(args[2:], valued)
		if shell.Has(options, idle) || a.verb == "revert" && shell.Has(options, "-n") {
			continue
		}
		a.operands = operands
		a.rework = a.verb == "cherry-pick" || shell.Has(options, "--amend --fixup --squash")
		if shell.Among(a.verb, "commit merge") {
			a.message = strings.Join(shell.Values(options, "-m --message"), "\n\n")
			if files := shell.Values(options, "-F --file"); len(files) > 0 {
				a.message = c.messageFile(command, files[0])
			}
		}
		if command.Dynamic && strings.ContainsAny(a.message, "$`") {
			a.message = ""
		}
		attempts = append(attempts, a)
	}
	return attempts
}

// messageFile returns the text of a -F file that the script itself supplies.
func (c Context) messageFile(command shell.Command, name string) string {
	if name == "-" || name == "/dev/stdin" {
		return command.Stdin
	}
	writers := slices.DeleteFunc(slices.Clone(c.commands), func(other shell.Command) bool {
		return !slices.Contains(other.Outputs, name)
	})
	if len(writers) == 1 && len(writers[0].Args) == 1 && writers[0].Args[0] == "cat" && !writers[0].Dynamic {
		return writers[0].Stdin
	}
	return ""
}

func (c Context) commits(output string) []Decision {
	attempts := c.attempts()
	if len(attempts) == 0 {
		return nil
	}
	assign(attempts, announcements(output))
	c.findSilent(attempts, output)
	var decisions []Decision
	for _, a := range attempts {
		for _, made := range a.made {
			if d, ok := c.judge(a, made); ok && len(decisions) < maxDecisions {
				decisions = append(decisions, d)
			}
		}
	}
	return decisions
}

// assign gives each commit, oldest first, to the attempt that made it.
func assign(attempts []attempt, commits []commit) {
	for _, made := range commits {
		subject, _ := split(made.message)
		waiting := func(a attempt) bool { return a.made == nil }
		named := func(a attempt) bool {
			// A hook may have added to the subject.
			typed, _ := split(a.message)
			return typed != "" && strings.Contains(subject, typed)
		}
		unnamed := func(a attempt) bool { return a.message == "" && a.couldMake(subject) }
		for _, fits := range [...]func(attempt) bool{
			func(a attempt) bool { return waiting(a) && named(a) },
			func(a attempt) bool { return waiting(a) && unnamed(a) },
			unnamed, // a loop, or a revert of several commits
			func(a attempt) bool { return waiting(a) && len(attempts) == 1 && len(commits) == 1 && !made.logged },
		} {
			if i := slices.IndexFunc(attempts, fits); i >= 0 {
				attempts[i].made = append(attempts[i].made, made)
				break
			}
		}
	}
}

func (a attempt) couldMake(subject string) bool {
	switch a.verb {
	case "merge":
		return strings.HasPrefix(subject, "Merge ")
	case "revert":
		return hasAnyPrefix(subject, "Revert ", "Reapply ")
	}
	return true
}

// findSilent looks for the commits of attempts that announced none: quiet
// ones, merges, and those whose output went elsewhere.
func (c Context) findSilent(attempts []attempt, output string) {
	refused := containsAny(output, "nothing to commit", "no changes added to commit", "nothing added to commit")
	for i := range attempts {
		a := &attempts[i]
		merged := a.verb == "merge" && strings.Contains(output, "Merge made by")
		sure := merged || a.verb != "merge" && c.surelySucceeded(a.Command)
		notMerged := !merged && containsAny(output, "Fast-forward", "Already up", "Automatic merge failed")
		switch {
		case a.made != nil, a.rework, noise(a.message):
			continue
		case a.verb == "merge" && notMerged:
			continue
		case !sure && refused && len(attempts) == 1 && !c.showsStatus():
			continue
		}
		recent, ok := c.recent(a, sure)
		recent = slices.DeleteFunc(recent, func(made commit) bool { return taken(attempts, made.hash) })
		a.made = a.pick(recent, attempts[i+1:])
		if len(a.made) > 0 {
			continue
		}
		// The event may come from another repository than the one at hand.
		if sure || !ok && a.verb != "merge" && !refused && c.probablySucceeded(a.Command, output) {
			made := commit{message: a.message, logged: true}
			if len(attempts) == 1 {
				made.hash, made.branch = c.Subject.Call.Result.Commit, c.Subject.Call.Result.Branch
			}
			if a.verb == "merge" && a.message == "" && len(a.operands) > 0 {
				made.message = "Merge branch '" + a.operands[0] + "'"
			}
			a.made = []commit{made}
		}
	}
}

func taken(attempts []attempt, hash string) bool {
	return slices.ContainsFunc(attempts, func(a attempt) bool {
		return slices.ContainsFunc(a.made, func(made commit) bool { return made.hash == hash })
	})
}

// pick finds the attempt's commit among recent ones, newest first. The newest
// may be those of later attempts.
func (a attempt) pick(recent []commit, later []attempt) []commit {
	if typed, _ := split(a.message); typed != "" {
		recent = slices.DeleteFunc(recent, func(made commit) bool {
			subject, _ := split(made.message)
			return !strings.Contains(subject, typed)
		})
		return recent[:min(1, len(recent))]
	}
	for _, other := range later {
		if other.made == nil && !other.rework && other.verb == a.verb && other.dir == a.dir && len(recent) > 1 {
			recent = recent[1:]
		}
	}
	return recent[:min(1, len(recent))]
}

// judge words a commit, unless it is no decision of this project's.
func (c Context) judge(a attempt, made commit) (Decision, bool) {
	if a.rework || noise(made.message) {
		return Decision{}, false
	}
	if c.Subject.Rel(a.dir) == "" {
		// It may still be the project's repository: a worktree, or a monorepo's top.
		if _, ok := c.show(c.Subject.Root, made); !ok {
			return Decision{}, false
		}
		a.dir = cmp.Or(a.dir, c.Subject.Root)
	}
	if !made.logged && a.message == "" && a.verb != "revert" {
		made, _ = c.show(a.dir, made)
	}
	subject, body := split(safe(made.message))
	if !made.logged {
		_, body = split(safe(a.message))
	}
	if subject == "" || c.memoryOnly(a, made) {
		return Decision{}, false
	}
	return Decision{Text: line(subject, firstParagraph(body)), Commit: made.hash, Branch: made.branch}, true
}

// memoryOnly asks git only when the command, its output and the caller cannot tell.
func (c Context) memoryOnly(a attempt, made commit) bool {
	if c.IsMemory == nil {
		return false
	}
	other := func(name string) bool { return !c.listsMemory(a.dir, name) }
	switch {
	case a.verb == "commit" && c.allMemory(a.dir, a.operands):
		return true
	case slices.ContainsFunc(made.files, other):
		return false
	case made.count > 0 && len(made.files) >= made.count:
		return true
	case !made.logged && c.MayBeMemoryOnly != nil && !c.MayBeMemoryOnly(max(made.count, 1)):
		return false
	}
	if !made.logged {
		if shown, ok := c.show(a.dir, made); ok {
			return shown.count > 0 && !slices.ContainsFunc(shown.files, other)
		}
	}
	// With no repository to ask, what the script staged is the best evidence.
	staged := false
	for _, command := range c.commands {
		if args, _ := command.Subcommand(); len(args) > 1 && args[0] == "git" && args[1] == "add" {
			_, paths := shell.Options(args[2:], "")
			staged = c.allMemory(c.dir(command), paths)
			if !staged {
				break
			}
		}
	}
	return staged
}

func (c Context) allMemory(dir string, paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(name string) bool {
		return !c.isMemory(c.Subject.Abs(shell.Join(filepath.ToSlash(dir), name)))
	})
}
