package view

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/plain"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// unmergedBranch returns the branch that a decision was made on, unless that is
// the current or the default one, or its work has reached the default one.
func (m *merges) unmergedBranch(e *entry.Entry) string {
	p, branch := m.view.project, e.Comment.Get(entry.Branch)
	if e.Kind != entry.Decision || branch == "" || branch == entry.Word(p.Branch()) || p.Checkout.IsDefault(branch) {
		return ""
	}
	if !p.Checkout.Exists() {
		return branch
	}
	if m.arrivals == nil {
		m.arrivals, m.lastCommits = m.view.arrivals(), map[string]arrival{}
	}
	last, known := m.lastCommits[branch]
	if !known {
		last = lastCommitOn(p.Checkout, branch)
		m.lastCommits[branch] = last
	}
	own := arrival{Hash: e.Comment.Get(entry.Commit), Message: e.Title()}
	merged := slices.ContainsFunc(m.arrivals, func(a arrival) bool {
		// Where this clone never had the branch's commits, a merge may still name it.
		return a.brings(own, e.Date) || a.brings(last, e.Date) || last.Hash == "" && a.merges(branch, e.Date)
	})
	if merged {
		return ""
	}
	return branch
}

// merges tells which branches have reached the default one. It reads nothing until it must.
type merges struct {
	view        *View
	arrivals    []arrival
	lastCommits map[string]arrival
}

// An arrival is a commit on a branch, or a line of the branch's reflog.
type arrival struct {
	Hash, Message string
	Date          entry.Date
}

// brings reports whether an arrival is a commit or, since a rebase or a squash
// changes the hash, repeats its subject on or after a day.
func (a arrival) brings(commit arrival, since entry.Date) bool {
	if commit.Hash == "" {
		return false
	}
	if strings.HasPrefix(a.Hash, commit.Hash) {
		return true
	}
	for line := range strings.Lines(a.Message) {
		line, _, _ = strings.Cut(strings.Trim(line, "* \n"), " (#")
		if line != "" && line == commit.Message && a.Date >= since {
			return true
		}
	}
	return false
}

// merges reports whether an arrival, on or after a day, is a merge that names a branch.
func (a arrival) merges(branch string, since entry.Date) bool {
	subject, _, _ := strings.Cut(a.Message, "\n")
	subject, _, _ = strings.Cut(subject, " into ")
	words := strings.Fields(subject)
	return a.Date >= since && len(words) > 1 && strings.EqualFold(words[0], "merge") &&
		slices.ContainsFunc(words[1:], func(word string) bool {
			return strings.HasSuffix("/"+strings.Trim(word, "':"), "/"+branch)
		})
}

// defaultRefs returns the refs that the default branch may have, here and at origin.
func (v *View) defaultRefs() (refs []string) {
	names := []string{"main", "master", "trunk"}
	if name := v.project.Checkout.DefaultBranch(); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		refs = append(refs, "refs/heads/"+name, "refs/remotes/origin/"+name)
	}
	return refs
}

// defaultStamp changes whenever the default branch moves.
func (v *View) defaultStamp() (stamps string) {
	for _, file := range append(v.defaultRefs(), "packed-refs", "reftable/tables.list") {
		stamps += disk.StampAt(filepath.Join(v.project.Checkout.CommonDir, file)).String()
	}
	return disk.Key(stamps)
}

// arrivals returns what has lately reached the default branch. Its reflog tells
// all of a plain commit, so git is asked only once after any other move.
func (v *View) arrivals() []arrival {
	all, moves := []arrival{}, ""
	for _, ref := range v.defaultRefs() {
		for _, a := range readReflog(v.project.Checkout.CommonDir, ref) {
			subject, isCommit := commitSubject(a.Message)
			if isCommit && !strings.HasPrefix(subject, "Squashed") {
				a.Message = subject
			} else {
				moves += a.Hash
			}
			all = append(all, a)
		}
	}
	if len(all) == 0 {
		moves = v.defaultStamp()
	}
	if moves == "" {
		return all
	}
	var commits []arrival
	if !v.project.Cache.LoadVersion("merges", "", moves, &commits) {
		commits = v.defaultCommits()
		v.project.Cache.SaveVersion("merges", "", moves, commits)
	}
	return append(all, commits...)
}

// defaultCommits returns the default branch's newest commits. If git fails, labels just stay.
func (v *View) defaultCommits() (commits []arrival) {
	args := slices.Concat([]string{"log", "-z", "-300", "--ignore-missing", "--format=%cs %H %B"}, v.defaultRefs())
	out, _ := git.Run(v.project.Checkout.Root, append(args, "--")...)
	for _, commit := range git.Split(out) {
		if fields := strings.SplitN(commit, " ", 3); len(fields) == 3 {
			// A day later, since the committer's may be another time zone.
			date := entry.ParseDate(fields[0]) + 1
			commits = append(commits, arrival{fields[1], memory.Safe(plain.Clip(fields[2], 1000)), date})
		}
	}
	return commits
}

// lastCommitOn returns the last commit that was made on a branch in this clone.
// The reflog of HEAD still has it after the branch is deleted.
func lastCommitOn(c git.Checkout, branch string) (last arrival) {
	log, on := readReflog(c.CommonDir, "refs/heads/"+branch), true
	if len(log) == 0 {
		log, on = readReflog(c.GitDir, "HEAD"), false
	}
	for _, a := range log {
		if subject, isCommit := commitSubject(a.Message); isCommit && on {
			last = arrival{Hash: a.Hash, Message: subject}
		} else if strings.HasPrefix(a.Message, "checkout: ") {
			on = strings.HasSuffix(a.Message, " to "+branch)
		}
	}
	return last
}

// commitSubject returns the subject in a reflog's message, if that tells of a commit.
func commitSubject(message string) (string, bool) {
	action, subject, _ := strings.Cut(message, ": ")
	return subject, strings.HasPrefix(action, "commit") && action != "commit (merge)"
}

// readReflog returns the last moves of a ref, oldest first.
func readReflog(gitDir, ref string) (moves []arrival) {
	const mostBytes, mostMoves = 8 << 20, 500
	if !filepath.IsLocal(ref) || strings.Contains(ref, "..") { // the name may come from a cloned file
		return nil
	}
	text, _ := disk.Read(filepath.Join(gitDir, "logs", ref), mostBytes)
	lines := strings.Split(text, "\n")
	for _, line := range lines[max(len(lines)-mostMoves, 0):] {
		head, message, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) > 3 {
			seconds, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64)
			moves = append(moves, arrival{fields[1], message, entry.DateOf(time.Unix(seconds, 0))})
		}
	}
	return moves
}
