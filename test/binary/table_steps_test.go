//go:build unix

package binary

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// step does one random thing in a checkout. With save, that adds an entry.
func (w *world) step(c *modelClone, checkout string, save bool) {
	switch n := w.random.IntN(100); {
	case n < 20 || save:
		w.save(c, checkout, false)
	case n < 27:
		w.deleteByHand(c, checkout)
	case n < 31:
		w.byID(c, checkout, "search", "forget")
	case n < 34:
		w.byID(c, checkout, "restore", "restore")
	case n < 38:
		w.heed(c, checkout, "heed commit", deed{})
	case n < 41 && len(c.checkouts) > 1:
		branch := fmt.Sprint("tree", len(w.story))
		script := "git worktree remove --force ../tree; git worktree add -q ../tree -b " + branch + " main"
		w.git(c, c.checkouts[0], script, deed{removesWorktree: true, agentsGit: w.random.IntN(2) == 0})
	case n < 44:
		w.stopRebase(c, checkout)
	default:
		w.randomGit(c, checkout)
	}
}

func (w *world) randomGit(c *modelClone, checkout string) {
	const commit = "git add -A; git commit -qm Change"
	branch, shared := pick(w, append(c.branches, "main")...), pick(w, "one", "two")
	script := pick(w,
		commit, commit, commit, commit,
		"git reset -q --hard", "git restore .", "git clean -qfd",
		`[ "$(git rev-list HEAD --not main origin/main)" ] && git reset -q --hard HEAD~`,
		"git stash -qu", "git stash -qu", "git stash pop -q || git reset -q --hard", "git stash drop -q",
		"git checkout -q "+branch, "git checkout -qf "+branch, "git checkout -q main",
		"git checkout -q "+shared+" || git checkout -qb "+shared,
		"git checkout -q "+shared+" || git checkout -qb "+shared,
		"[ "+branch+" != main ] && git branch -qD "+branch,
		"git merge -q --no-edit "+branch+" || git merge --abort",
		`[ "$(git branch --show-current)" != main ] && git rebase -q --autostash main || git rebase --abort`,
		"git push -qu origin HEAD", "git push -qu origin HEAD",
		"git fetch -q", "git pull -q --no-rebase --no-edit || git merge --abort",
	)
	d := deed{deletesBranch: strings.Contains(script, "branch -qD"), pushes: strings.Contains(script, "push")}
	d.agentsGit = w.random.IntN(2) == 0
	w.git(c, checkout, script, d)
}

// git runs a script as the person or, between its two events, as an agent.
func (w *world) git(c *modelClone, checkout, script string, d deed) {
	call := object{"tool_name": "Bash", "tool_input": object{"command": script}}
	call["tool_use_id"] = fmt.Sprint(len(w.story))
	if !d.agentsGit {
		w.story = append(w.story, checkout+": "+script)
		w.shell(checkout, script)
		w.sight(c, d)
		return
	}
	w.story = append(w.story, checkout+", by an agent: "+script)
	w.send(checkout, "PreToolUse", call)
	w.event(c, script)
	w.shell(checkout, script)
	w.sight(c, d)
	call["tool_response"] = object{"stdout": ""}
	w.send(checkout, "PostToolUse", call)
	w.event(c, script)
}

// event is [world.looked] for the events around a script, unless that can discard nothing.
func (w *world) event(c *modelClone, script string) {
	if !regexp.MustCompile(`^git (add|push|fetch)`).MatchString(script) {
		w.looked(c)
	}
}

// heed runs a command, after one that only lets heed catch up.
func (w *world) heed(c *modelClone, checkout, script string, d deed) {
	isOwed := func(name string) bool { return c.entries[name] != nil && c.entries[name].fate == owed }
	if slices.ContainsFunc(w.names, isOwed) {
		w.shell(checkout, "heed restore")
	}
	w.looked(c)
	w.story = append(w.story, checkout+": "+script)
	w.shell(checkout, script)
	w.sight(c, d)
	w.looked(c)
}

func (w *world) save(c *modelClone, checkout string, busy bool) {
	kind := pick(w, "rule", "rule", "rule", "fact", "plan", "typed")
	if busy {
		kind = "rule"
	}
	name := strings.Replace(kind, "typed", "fact", 1) + string(rune('a'+len(w.names))) + "x"
	w.names = append(w.names, name)
	d := deed{saved: name, deferred: busy, filesOnly: true}
	switch kind {
	case "rule":
		w.heed(c, checkout, "heed correct 'Avoid "+name+"' --block 'Bash("+name+" *)'", d)
	case "fact":
		w.heed(c, checkout, "heed learn 'Mind "+name+"'", d)
	case "plan":
		w.heed(c, checkout, "heed decide 'Follow "+name+"'", d)
	default:
		w.git(c, checkout, "echo '- Mind "+name+"' >> memory/knowledge-base.md", d)
	}
}

func (w *world) deleteByHand(c *modelClone, checkout string) {
	if names := w.word.FindAllString(w.inFiles(c, checkout), -1); len(names) > 0 {
		name := pick(w, names...)
		script := "for f in $(grep -rl " + name + " memory ../" + c.checkouts[0] + "/memory/decision-log.md); do " +
			"grep -v " + name + " $f > ../cut; cat ../cut > $f; done"
		w.git(c, checkout, script, deed{deleted: name, filesOnly: true})
	}
}

// byID looks up an entry with one command, and gives its id to another.
func (w *world) byID(c *modelClone, checkout, find, command string) {
	name := pick(w, w.names...)
	if find == "search" {
		find += " " + name
	}
	found := regexp.MustCompile(`([0-9a-f]{12}).*\n.*` + name).FindStringSubmatch(w.shell(checkout, "heed "+find))
	w.story = append(w.story, checkout+": heed "+find)
	if w.looked(c); found == nil || strings.Contains(found[0], "forgotten") {
		return
	}
	d := deed{restored: name}
	if command == "forget" {
		d = deed{forgotten: name}
	}
	w.heed(c, checkout, "heed "+command+" "+found[1]+" # "+name, d)
}

// stopRebase saves a correction while a rebase is stopped, and then finishes or aborts that.
func (w *world) stopRebase(c *modelClone, checkout string) {
	d := deed{agentsGit: w.random.IntN(2) == 0}
	w.git(c, checkout, "GIT_SEQUENCE_EDITOR='echo break >' git rebase -qi --autostash HEAD", d)
	w.save(c, checkout, true)
	w.check(c, checkout)
	w.git(c, checkout, pick(w, "git rebase --continue", "git rebase --abort"), d)
}
