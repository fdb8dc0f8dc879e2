package remote

import (
	"slices"
	"strings"

	"heed/internal/git"
	"heed/internal/problem"
)

// A position is where the branch stands against its upstream.
type position struct {
	// head is the branch's commit, tip the upstream's, and base the last that they had in common.
	head, tip, base string
	// rewritten says that a force push has taken base out of the upstream.
	rewritten bool
}

func (p position) behind() bool { return p.base != p.tip }

func (s *Sync) locate(up upstream) (position, error) {
	out, err := s.git("rev-parse", "HEAD", up.ref, "--")
	commits := strings.Fields(out)
	if err != nil {
		return position{}, problem.In("", "push the branch again with `git push -u`; the memory is committed", err)
	}
	at := position{head: commits[0], tip: commits[1], base: commits[1]}
	if at.head == at.tip {
		return at, nil
	}
	at.base, _ = s.git("merge-base", at.head, at.tip)
	// What the upstream once had and has no more was purged on purpose, and is not ours to send again.
	if fork, _ := s.git("merge-base", "--fork-point", up.ref, at.head); fork != "" && fork != at.base {
		at.base, at.rewritten = fork, true
	}
	if at.base == "" {
		const hint = "join them with git; the memory is committed"
		return at, problem.New(hint, "this branch and its upstream have no commit in common")
	}
	return at, nil
}

// checkOutgoing refuses if the branch has a commit that the upstream lacks and that is not memory.
func (s *Sync) checkOutgoing(at position) error {
	if at.head == at.base && !at.rewritten {
		return nil
	}
	args := []string{"log", "-z", "--cc", "--name-only", "--no-renames", "--format=%x01%h %s", "--right-only"}
	if at.rewritten {
		args = append(args, "--cherry-pick")
	}
	log, err := s.git(append(args, at.tip+"..."+at.head, "--")...)
	isOther := func(file string) bool {
		file = strings.TrimPrefix(file, "\n")
		return file != "" && !s.Holds(file)
	}
	for _, commit := range strings.Split(log, "\x01")[1:] {
		fields := git.Split(commit)
		if !slices.ContainsFunc(fields[1:], isOther) {
			continue
		}
		if at.rewritten {
			const hint = "run `git pull --rebase`; the memory is committed"
			return problem.New(hint, "the upstream was rewritten, and lacks %s, which is not memory", fields[0])
		}
		const hint = "push it with git when it is ready; the memory is committed"
		return problem.New(hint, "pushing would also publish %s, which is not memory", fields[0])
	}
	return err
}

// A change is what became of one file. An object that is all zeros stands for no file.
type change struct{ mode, before, after string }

const deletedMode = "000000"

// changes returns the files that differ between two commits, by path.
func (s *Sync) changes(from, to string) (map[string]change, error) {
	out, err := s.git("diff-tree", "-r", "-z", "--no-renames", from, to)
	all := map[string]change{}
	for pair := range slices.Chunk(git.Split(out), 2) {
		if fields := strings.Fields(pair[0]); len(pair) == 2 && len(fields) == 5 {
			all[pair[1]] = change{mode: fields[1], before: fields[2], after: fields[3]}
		}
	}
	return all, err
}
