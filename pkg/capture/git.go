package capture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/plain"
	"heed/internal/shell"
)

// announcements reads the commits that git reported, each of which opens with
// a line such as "[main (root-commit) 530e707] Subject".
func announcements(output string) []commit {
	var commits []commit
	open := false
	for text := range strings.Lines(plain.Text(output)) {
		if made, ok := announcement(text); ok && len(commits) < maxDecisions {
			commits, open = append(commits, made), true
			continue
		}
		open = open && strings.HasPrefix(text, " ")
		if !open {
			continue
		}
		made, words := &commits[len(commits)-1], strings.SplitN(strings.TrimSpace(text), " ", 4)
		if count, err := strconv.Atoi(words[0]); err == nil {
			made.count = count
		} else if len(words) == 4 && words[1] == "mode" {
			made.files = append(made.files, unquote(words[3]))
		}
	}
	return commits
}

func announcement(text string) (commit, bool) {
	label, subject, ok := strings.Cut(text, "] ")
	if !ok || !strings.HasPrefix(label, "[") {
		return commit{}, false
	}
	words := strings.Fields(label[1:])
	if len(words) < 2 || !isHash(words[len(words)-1]) {
		return commit{}, false
	}
	made := commit{hash: words[len(words)-1], message: strings.TrimSpace(subject)}
	// A branch is one word, and "detached HEAD" is more in every translation.
	if len(words) == 2 || words[1][0] == '(' {
		made.branch = words[0]
	}
	return made, true
}

func isHash(s string) bool { return len(s) >= 7 && strings.Trim(s, "0123456789abcdef") == "" }

// unquote undoes git's quoting of an unusual path.
func unquote(name string) string {
	if bare, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return bare
	}
	return name
}

// showsStatus reports whether "nothing to commit" may come from git status.
func (c Context) showsStatus() bool {
	return slices.ContainsFunc(c.commands, func(command shell.Command) bool {
		args, _ := command.Subcommand()
		return len(args) > 1 && args[0] == "git" && args[1] == "status"
	})
}

// A move is a commit and, from the reflog, when and how HEAD came to it.
type move struct {
	commit
	at     time.Time
	action string
}

// log runs git log. It reports false if there is no repository to ask.
func (c Context) log(dir string, args ...string) ([]move, bool) {
	if c.Git == nil {
		return nil, false
	}
	// No message can hold a NUL.
	const format, fields = "--format=%x00%h%x00%gd%x00%gs%x00%D%x00%B%x00", 6
	options := []string{
		"log", format, "--name-only", "--no-renames", "--no-show-signature", "--no-color", "--date=unix",
		"--decorate=short",
	}
	out, err := c.Git(dir, append(append(options, args...), "--")...)
	if err != nil {
		return nil, false
	}
	var moves []move
	for f := strings.Split(out, "\x00")[1:]; len(f) >= fields; f = f[fields:] {
		_, selector, _ := strings.Cut(f[1], "{")
		seconds, _ := strconv.ParseInt(strings.TrimSuffix(selector, "}"), 10, 64) // absent outside the reflog
		m := move{commit{hash: f[0], message: f[4], logged: true}, time.Unix(seconds, 0), f[2]}
		if _, refs, ok := strings.Cut(f[3], "HEAD -> "); ok {
			m.branch, _, _ = strings.Cut(refs, ",")
		}
		for name := range strings.SplitSeq(f[5], "\n") {
			if name != "" {
				m.files, m.count = append(m.files, unquote(name)), m.count+1
			}
		}
		moves = append(moves, m)
	}
	return moves, len(moves) > 0
}

// show completes a commit from the repository at dir, if it is there.
func (c Context) show(dir string, made commit) (commit, bool) {
	if !isHash(made.hash) {
		return made, false
	}
	moves, ok := c.log(dir, "-1", made.hash)
	if !ok {
		return made, false
	}
	moves[0].hash, moves[0].branch = made.hash, made.branch
	return moves[0].commit, true
}

// recent returns the commits that the attempt could have made, newest first.
// The reflog tells a new commit from a fast-forward or a checkout. Its dates
// can be set by hand, so they count only if it is not sure that there is one.
func (c Context) recent(a *attempt, sure bool) ([]commit, bool) {
	depth := strconv.Itoa(min(len(c.commands), maxDecisions) + 4)
	moves, ok := c.log(cmp.Or(a.dir, c.Subject.Root), "--walk-reflogs", "-n", depth, "HEAD")
	if !ok {
		return nil, false
	}
	// The hook starts a moment after the call ends. Where the subject must
	// match as well, it can be far later with no risk.
	slack := 2 * time.Second
	if a.message != "" {
		slack = time.Minute
	}
	since := c.Now.Add(-c.Subject.Call.Result.Duration - slack)
	var commits []commit
	branch := moves[0].branch
	for _, m := range moves {
		how, what, _ := strings.Cut(m.action, ": ")
		if from, ok := strings.CutPrefix(what, "moving from "); ok && how == "checkout" {
			branch, _, _ = strings.Cut(from, " ")
			if isHash(branch) {
				branch = ""
			}
		}
		made := strings.HasPrefix(how, a.verb) && how != "commit (amend)" && !strings.HasPrefix(what, "Fast-forward")
		if made && (sure || !m.at.Before(since)) {
			m.branch = branch
			commits = append(commits, m.commit)
		}
	}
	return commits, true
}

// split parts a commit message as git does: the subject is its first paragraph.
func split(message string) (subject, body string) {
	var words []string
	for body = strings.TrimSpace(message); body != ""; {
		var text string
		text, body, _ = strings.Cut(body, "\n")
		if strings.TrimSpace(text) == "" || words != nil && isBoilerplate(text) {
			break
		}
		words = append(words, strings.Fields(text)...)
	}
	return strings.Join(words, " "), body
}
