package keep

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
)

// A place can have an item. It is a kind, a space and a name.
type place string

type placeKind string

const (
	// inCheckout is the files of a worktree.
	inCheckout placeKind = "checkout"
	onBranch   placeKind = "branch"
	inStash    placeKind = "stash"
	// onRemote is the remote's side of a local branch.
	onRemote placeKind = "remote"
	// onDefault is the default branch, local or remote.
	onDefault placeKind = "default"
)

func placeOf(kind placeKind, name string) place { return place(string(kind) + " " + name) }

func (p place) kind() placeKind {
	kind, _, _ := strings.Cut(string(p), " ")
	return placeKind(kind)
}

func (p place) name() string {
	_, name, _ := strings.Cut(string(p), " ")
	return name
}

// checkoutPlace names a worktree in a way that lasts when the clone is moved.
func checkoutPlace(c git.Checkout) place {
	if !c.Linked() {
		return placeOf(inCheckout, ".")
	}
	// Git reuses the name of a removed worktree, and writes this file once for each.
	made := disk.StampAt(filepath.Join(c.GitDir, "commondir")).Modified
	return placeOf(inCheckout, filepath.Base(c.GitDir)+" "+disk.Stamp{Modified: made}.String())
}

// checkouts returns the worktrees of a clone that exist, here first.
func checkouts(here git.Checkout) []git.Checkout {
	var roots []string
	if here.Linked() {
		roots = append(roots, here.Main())
	}
	dir := filepath.Join(here.CommonDir, "worktrees")
	names, _ := os.ReadDir(dir)
	for _, name := range names {
		if link := readLine(dir, name.Name(), "gitdir"); link != "" {
			roots = append(roots, filepath.Dir(disk.Resolve(filepath.Join(dir, name.Name()), link)))
		}
	}
	all := []git.Checkout{here}
	for _, root := range roots {
		c := git.Find(root)
		if c.Root == root && sameFile(c.CommonDir, here.CommonDir) && !sameFile(c.GitDir, here.GitDir) {
			all = append(all, c)
		}
	}
	return all
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func readLine(parts ...string) string {
	text, _ := disk.Read(filepath.Join(parts...), 4096)
	return strings.TrimSpace(text)
}

func exists(parts ...string) bool { return disk.StampAt(filepath.Join(parts...)) != disk.Stamp{} }

// idle reports whether a checkout's files are as git means to leave them.
func idle(c git.Checkout) bool { return !c.Busy() && !exists(c.GitDir, "index.lock") }

// refs are the places in git, each with its commit.
type refs struct {
	commits map[place]string
	// local has the commit of each local branch, the default one too, by its full name.
	local map[string]string
	// main is the name of the default branch.
	main     string
	defaults []place
}

const (
	localPrefix  = "refs/heads/"
	originPrefix = "refs/remotes/origin/"
)

func readRefs(all []git.Checkout) (*refs, error) {
	const format = "--format=%(refname) %(objectname) %(symref)%(upstream)"
	out, err := git.Run(all[0].Root, "for-each-ref", format, "refs/heads", "refs/remotes", "refs/stash")
	if err != nil {
		return nil, err
	}
	// leadsTo has a branch's upstream, and the target of a remote's HEAD.
	commits, leadsTo := map[string]string{}, map[string]string{}
	for line := range strings.Lines(out) {
		name, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		commits[name], leadsTo[name], _ = strings.Cut(rest, " ")
	}
	r := &refs{commits: map[place]string{}, local: map[string]string{}}
	add := func(kind placeKind, name string) {
		if commits[name] != "" {
			r.commits[placeOf(kind, name)] = commits[name]
		}
	}
	main := defaultBranch(commits, leadsTo)
	r.main = main
	defaults := []string{localPrefix + main, originPrefix + main, leadsTo[localPrefix+main]}
	for _, name := range defaults {
		add(onDefault, name)
	}
	r.defaults = r.of(onDefault)
	for name, commit := range commits {
		branch, ok := strings.CutPrefix(name, localPrefix)
		if ok {
			r.local[name] = commit
		}
		if ok && branch != main {
			add(onBranch, name)
			add(onRemote, originPrefix+branch)
			upstream := leadsTo[name]
			if !strings.HasPrefix(upstream, localPrefix) && !slices.Contains(defaults, upstream) {
				add(onRemote, upstream)
			}
		}
	}
	return r, r.addStashes(all, commits["refs/stash"] != "")
}

// defaultBranch returns the branch that origin's HEAD names, or else one with a usual name.
func defaultBranch(commits, leadsTo map[string]string) string {
	if name, ok := strings.CutPrefix(leadsTo[originPrefix+"HEAD"], originPrefix); ok {
		return name
	}
	for _, name := range [...]string{"main", "master", "trunk"} {
		if cmp.Or(commits[localPrefix+name], commits[originPrefix+name]) != "" {
			return name
		}
	}
	return "main"
}

func (r *refs) addStashes(all []git.Checkout, listed bool) error {
	var stashes []string
	if listed {
		out, err := git.Run(all[0].Root, "rev-list", "--walk-reflogs", "refs/stash", "--")
		if err != nil {
			return err
		}
		stashes = strings.Fields(out)
	}
	for _, c := range all {
		for _, name := range [...]string{"rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH"} {
			stashes = append(stashes, strings.Fields(readLine(c.GitDir, name))...)
		}
	}
	for _, commit := range stashes {
		r.commits[placeOf(inStash, commit)] = commit
	}
	return nil
}

// of returns the places of some kinds, sorted.
func (r *refs) of(kinds ...placeKind) (places []place) {
	for p := range r.commits {
		if slices.Contains(kinds, p.kind()) {
			places = append(places, p)
		}
	}
	slices.Sort(places)
	return places
}

// head returns the commit that a checkout is on, or nothing before its first.
func (r *refs) head(c git.Checkout) string {
	head := readLine(c.GitDir, "HEAD")
	name, symbolic := strings.CutPrefix(head, "ref: ")
	switch {
	case name == localPrefix+".invalid": // the refs are in a reftable
		head, _ = git.Run(c.Root, "rev-parse", "--quiet", "--verify", "HEAD")
	case symbolic:
		head = r.local[name]
	}
	return head
}

// tips returns the commits of the places of some kinds, each once.
func (r *refs) tips(kinds ...placeKind) (commits []string) {
	for _, p := range r.of(kinds...) {
		commits = append(commits, r.commits[p])
	}
	slices.Sort(commits)
	return slices.Compact(commits)
}

// onlyPushed reports whether nothing but this clone's pushes has moved a remote's branch since a commit.
func onlyPushed(root string, p place, since string) bool {
	moves, _ := git.Run(root, "log", "--walk-reflogs", "-100", "--format=%H %gs", p.name(), "--")
	for line := range strings.Lines(moves) {
		commit, how, _ := strings.Cut(strings.TrimSpace(line), " ")
		if commit == since {
			break
		}
		if how != "update by push" {
			return false
		}
	}
	return moves != ""
}
