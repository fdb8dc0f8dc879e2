package keep

import (
	"maps"
	"slices"
	"strings"

	"heed/internal/git"
)

// passedThroughDefault reports whether the default branch has had an item
// since the last look, even if somebody has deleted it there since.
func (k *look) passedThroughDefault(it *Item) bool {
	return it.State != forgotten && it.State != lifted && slices.ContainsFunc(k.refs.defaults, func(p place) bool {
		if it.Adopted {
			return k.lately(k.refs.commits[p]).had(it.key)
		}
		return k.moved[p] && k.ledger.Commits != nil && k.history(p).added[it.key] != nil
	})
}

func (k *look) note(v *version, name key, local bool) {
	if k.ledger.byKey[name] == nil && k.ledger.hasRoom(v.Role) {
		it := &Item{key: name, State: holding, Local: local}
		v.describe(it)
		k.ledger.add(it)
		k.found[it] = true
	}
}

// findUncommitted notes what the changed files have and their commits lack.
func (k *look) findUncommitted() {
	var objects []string
	for _, co := range k.checkouts {
		for name := range co.changed {
			objects = append(objects, object(co.now.Head, name), object(co.was.Head, name))
		}
	}
	k.git.fetch(objects)
	for _, co := range k.checkouts {
		for _, name := range slices.Sorted(maps.Keys(co.changed)) {
			f := co.listed[name]
			if f == nil || !k.ledger.hasRoom(f.Role) {
				continue
			}
			text, _ := co.text(name)
			committed := k.git.text(co.now.Head, f)
			if text == committed {
				continue
			}
			old, now := k.compare(f, committed, text)
			// What a soft reset leaves in the files was not written here.
			undone := old
			if co.was.Head != co.now.Head {
				undone, _ = k.compare(f, k.git.text(co.was.Head, f), committed)
			}
			for _, name := range slices.DeleteFunc(now.beyond(old), undone.has) {
				k.note(now, name, !k.byAgent)
			}
		}
	}
}

// findCommitted notes what the new commits of branches and stashes add.
func (k *look) findCommitted() {
	known := k.refs.tips(onDefault)
	for p, commit := range k.ledger.Commits {
		if p.kind() != onRemote {
			known = append(known, commit)
		}
	}
	fresh := k.git.changesIn(k.refs.tips(onBranch, inStash), known, notAbandoned)
	var own *changes
	for _, name := range fresh.order {
		if k.ledger.byKey[name] != nil || fresh.removed[name] {
			continue
		}
		// A squash or a rebase gives the same entry another commit.
		if !slices.ContainsFunc(k.refs.defaults, func(p place) bool { return k.lately(k.refs.commits[p]).had(name) }) {
			if own == nil {
				own = k.git.changesIn(k.git.madeHere(), nil, "--no-walk")
			}
			k.note(fresh.added[name], name, own.added[name] != nil)
			k.everywhere[name.Path] = true
		}
	}
}

// stale reports whether a place in git must be read to know if it has an item of a file.
func (k *look) stale(p place, path string) bool {
	checkedOut := func(co *checkout) bool { return co.changed[path] && p.name() == localPrefix+co.now.Branch }
	return k.moved[p] || k.everywhere[path] ||
		k.touched[path] && (p.kind() == onDefault || slices.ContainsFunc(k.checkouts, checkedOut))
}

// prefetch reads all that locate will ask for in one run of git.
func (k *look) prefetch() {
	var objects []string
	k.toRead = map[string][]place{}
	places := k.refs.of(onBranch, inStash, onRemote, onDefault)
	for _, it := range k.ledger.Items {
		if _, done := k.toRead[it.Path]; done {
			continue
		}
		k.toRead[it.Path] = slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !k.stale(p, it.Path) })
		for _, p := range k.toRead[it.Path] {
			commit := k.refs.commits[p]
			objects = append(objects, object(commit, it.Path))
			if p.kind() == inStash {
				objects = append(objects, object(commit+stashBase, it.Path), object(commit+stashUntracked, it.Path))
			}
		}
	}
	k.git.fetch(objects)
}

// The parents of a stash's commit.
const (
	stashBase      = "^1"
	stashUntracked = "^3"
)

// holder returns the version in which a place in git has an item, or nil.
func (k *look) holder(it *Item, p place) *version {
	commit := k.refs.commits[p]
	if p.kind() == inStash {
		if v := k.inCommit(it, commit+stashUntracked); v.has(it.key) {
			return v
		}
		if k.inCommit(it, commit+stashBase).has(it.key) {
			return nil
		}
	}
	if v := k.inCommit(it, commit); v.has(it.key) {
		return v
	}
	return nil
}

// locate brings the list of an item's places up to date, and its text with them.
func (k *look) locate(it *Item) {
	var in []place
	var newest *version
	for _, p := range it.In {
		if _, read := slices.BinarySearch(k.toRead[it.Path], p); !read && k.refs.commits[p] != "" {
			in = append(in, p)
		}
	}
	for _, p := range k.toRead[it.Path] {
		if v := k.holder(it, p); v != nil {
			in = append(in, p)
			if k.found[it] {
				newest = v
			}
		}
	}
	for _, co := range slices.Backward(k.checkouts) {
		readable := false
		if co.changed[it.Path] {
			_, readable = co.text(it.Path)
		}
		switch {
		case co.stopped && it.isIn(co.place) && !it.Committed && !k.inFiles(it, co).has(it.key):
			// Git takes no uncommitted line from a file without stashing it.
		case !readable && it.isIn(co.place):
			in = append(in, co.place)
		case readable && k.inFiles(it, co).has(it.key):
			in, newest = append(in, co.place), k.inFiles(it, co)
			it.Committed = it.Committed || k.headHas(it, co)
		}
	}
	slices.Sort(in)
	it.In = in
	it.Committed = it.Committed || it.inAny(onBranch)
	it.Pushed = it.Pushed || it.inAny(onRemote)
	it.Local = it.Local || k.found[it] && it.inAny(inStash) && !it.Committed
	if newest != nil && it.State != forgotten {
		newest.describe(it)
	}
}

func (k *look) headHas(it *Item, co *checkout) bool { return k.inCommit(it, co.now.Head).has(it.key) }

// nameBlobs notes how git would name the uncommitted files of linked worktrees.
// A worktree and its branch can go with all their logs between two looks, and
// then only the object shows that a commit had the text.
func (k *look) nameBlobs() {
	for _, co := range k.checkouts {
		blobs := map[string]string{}
		var unnamed []string
		for _, it := range k.ledger.Items {
			if _, done := blobs[it.Path]; done || !co.Linked() || it.Committed || !it.isIn(co.place) {
				continue
			}
			blobs[it.Path] = co.was.Blobs[it.Path]
			if co.changed[it.Path] {
				unnamed = append(unnamed, it.Path)
			}
		}
		if len(unnamed) > 0 {
			out, _ := git.Feed(co.Root, strings.Join(unnamed, "\n")+"\n", "hash-object", "--stdin-paths")
			for i, blob := range strings.Fields(out) {
				blobs[unnamed[min(i, len(unnamed)-1)]] = blob
			}
		}
		co.now.Blobs = blobs
	}
}
