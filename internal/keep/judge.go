package keep

import (
	"slices"
	"strings"
	"time"

	"heed/internal/git"
	"heed/pkg/memory/entry"
)

// judge says what became of an item that was in some places at the last look, and is in it.In now.
func (k *look) judge(it *Item, was []place) {
	switch it.State {
	case holding:
		k.judgeHolding(it, was)
	case owed:
		if it.isIn(k.target(it).place) {
			it.become(holding, time.Time{})
		}
	case lifted:
		if co := k.target(it); it.isIn(co.place) != slices.Contains(was, co.place) {
			it.Returned = it.isIn(co.place) && k.byAgent && co.now.Branch == it.Branch && !k.stashedWithout(it)
		}
	case ended, forgotten:
		for _, co := range k.checkouts {
			if it.isIn(co.place) && !slices.Contains(was, co.place) && k.putBack(it, was, co) {
				it.become(holding, time.Time{})
				k.inFiles(it, co).describe(it)
				return
			}
		}
	}
}

func (k *look) judgeHolding(it *Item, was []place) {
	kept := it.inAny(inCheckout, onBranch, inStash)
	discarded := k.byAgent && it.Local && !k.pushedBranchWent(it, was)
	switch cutFrom := k.cutFrom(it, was); {
	case k.takenByTeammate(it, was):
		it.become(ended, time.Time{})
	case !kept && it.Local && (discarded || k.wentWithWorktree(it, was)):
		k.owe(it, k.lastCheckout(was))
	case cutFrom != nil && discarded:
		k.owe(it, cutFrom)
	case !kept, !k.byAgent && (cutFrom != nil || k.deletedByPerson(it, was)):
		it.become(ended, time.Time{})
	}
}

func (k *look) owe(it *Item, co *checkout) {
	it.become(owed, k.Now)
	it.Checkout, it.Committed, it.Pushed = co.place, false, false
}

// lastCheckout returns one of the places that is a checkout, or else this one.
func (k *look) lastCheckout(places []place) *checkout {
	i := slices.IndexFunc(k.checkouts, func(co *checkout) bool { return slices.Contains(places, co.place) })
	return k.checkouts[max(i, 0)]
}

// target returns the checkout that an owed item is to be written to.
func (k *look) target(it *Item) *checkout { return k.lastCheckout([]place{it.Checkout}) }

// cutFrom returns a checkout whose file has lost an item that its commit has, or nil.
func (k *look) cutFrom(it *Item, was []place) *checkout {
	for _, co := range k.checkouts {
		had := slices.Contains(was, co.place) || co.now.Head != co.was.Head && len(co.listed) > 0
		if had && k.lacks(it, co) && k.headHas(it, co) {
			return co
		}
	}
	return nil
}

// lacks reports whether a checkout's file has changed and is without an item.
// A sparse checkout that leaves the memory out says nothing about it.
func (k *look) lacks(it *Item, co *checkout) bool {
	sparse := func() bool { return len(co.listed) == 0 && co.MaybeSparse() }
	return co.changed[it.Path] && !it.isIn(co.place) && !sparse()
}

// deletedByPerson reports whether somebody took out an item that another place
// still has: from a file, in a stash, or in a commit.
func (k *look) deletedByPerson(it *Item, was []place) bool {
	arrived := slices.ContainsFunc(it.In, func(p place) bool { return !slices.Contains(was, p) })
	for _, co := range k.checkouts {
		stayed := co.now.Head == co.was.Head && co.now.Moves == co.was.Moves
		if stayed && !arrived && slices.Contains(was, co.place) && k.lacks(it, co) {
			return true
		}
	}
	for _, p := range was {
		if p.kind() == onBranch && k.moved[p] && !it.isIn(p) && k.history(p).removed[it.key] {
			return true
		}
	}
	return !k.found[it] && k.stashedWithout(it)
}

// stashedWithout reports whether a new stash has the item's deletion.
func (k *look) stashedWithout(it *Item) bool {
	return slices.ContainsFunc(k.toRead[it.Path], func(p place) bool {
		commit := k.refs.commits[p]
		return p.kind() == inStash && k.moved[p] &&
			k.inCommit(it, commit+stashBase).has(it.key) && !k.inCommit(it, commit).has(it.key)
	})
}

// takenByTeammate reports whether a fetch has brought a branch that had the item, without it.
func (k *look) takenByTeammate(it *Item, was []place) bool {
	for _, p := range k.toRead[it.Path] {
		if p.kind() != onRemote || !k.moved[p] || it.isIn(p) {
			continue
		}
		// The push and the teammate's commit may both have come since the last look.
		_, branch, _ := strings.Cut(strings.TrimPrefix(p.name(), "refs/remotes/"), "/")
		local := placeOf(onBranch, localPrefix+branch)
		near := slices.Contains(was, local) || it.isIn(local) ||
			slices.ContainsFunc(k.checkouts, func(co *checkout) bool {
				return co.now.Branch == branch && slices.Contains(was, co.place)
			})
		had := slices.Contains(was, p) || near && !k.found[it] && k.history(p).added[it.key] != nil
		if had && !onlyPushed(k.Memory.Root, p, k.ledger.Commits[p]) {
			return true
		}
	}
	return false
}

// pushedBranchWent reports whether a branch with the item was deleted after it
// had been pushed. Others have then seen the item, and have not merged it.
func (k *look) pushedBranchWent(it *Item, was []place) bool {
	deleted := func(p place) bool { return p.kind() == onBranch && k.refs.commits[p] == "" }
	return it.Pushed && slices.ContainsFunc(was, deleted)
}

// wentWithWorktree reports whether the item's worktree was removed before any commit had it.
func (k *look) wentWithWorktree(it *Item, was []place) bool {
	for _, p := range was {
		if p.kind() != inCheckout || k.lastCheckout([]place{p}).place == p || it.Committed {
			continue
		}
		last := k.ledger.Checkouts[p]
		if last == nil || last.Blobs[it.Path] == "" || k.refs.local[localPrefix+last.Branch] != "" {
			return true
		}
		_, missing := git.Run(k.Memory.Root, "cat-file", "-e", last.Blobs[it.Path])
		return missing != nil
	}
	return false
}

// putBack reports whether an item that has turned up in a checkout's file again
// is meant to hold again. It is not if it only came along with old work.
func (k *look) putBack(it *Item, was []place, co *checkout) bool {
	committed, stayed := k.headHas(it, co), co.now.Head == co.was.Head
	undone := committed && stayed && !k.stashedWithout(it)
	if it.State == ended {
		oldWork := slices.ContainsFunc(was, func(p place) bool { return p.kind() == onBranch || p.kind() == onRemote })
		return !committed || undone || !stayed && !oldWork
	}
	savedAgain := writtenAt(k.inFiles(it, co).entry(it.key)) != it.Written || !committed && len(was) == 0
	return savedAgain || undone && !k.byAgent && !k.archives(co, it)
}

// archives reports whether a checkout has an item's entry among its forgotten ones.
func (k *look) archives(co *checkout, it *Item) bool {
	for name, f := range co.listed {
		if !f.Archived || f.Role != it.Kind {
			continue
		}
		copied := &Item{key: key{Path: name, Wording: it.Wording}, Kind: it.Kind, Opening: it.Opening}
		if k.inFiles(copied, co).has(copied.key) {
			return true
		}
	}
	return false
}

// forgottenDays outlasts a pull request that waits with a forgotten entry in it.
const forgottenDays = 180

// tidy drops the items that need no more keeping, and starts the days of those that have ended.
func (k *look) tidy() {
	type moved struct {
		id          entry.ID
		guard, mark string
	}
	type edit struct {
		path, written string
		guard, mark   bool
	}
	editOf := func(it *Item) edit { return edit{it.Path, it.Written, it.Guard != "", it.Mark != ""} }
	holds, edits, archived := map[moved]bool{}, map[edit]bool{}, map[entry.ID]bool{}
	for _, it := range k.ledger.Items {
		if it.holds() && !it.Archived {
			holds[moved{it.ID, it.Guard, it.Mark}] = true
		}
		if k.found[it] {
			edits[editOf(it)], archived[it.ID] = true, archived[it.ID] || it.Archived
		}
	}
	olderThan := func(it *Item, days int) bool { return k.Now.Sub(it.Since) > time.Duration(days)*24*time.Hour }
	k.ledger.drop(func(it *Item) bool {
		elsewhere := holds[moved{it.ID, it.Guard, it.Mark}]
		if it.State == ended && !it.isPart() && !it.Archived && archived[it.ID] && !elsewhere {
			it.forget(k.Now, k.here().now.Branch) // by a command that could not write the ledger
		}
		switch {
		case it.State == forgotten:
			return len(it.In) == 0 && olderThan(it, forgottenDays)
		case it.State == lifted:
			return olderThan(it, RestoreDays)
		case it.inAny(onDefault), k.found[it] && len(it.In) == 0:
			return true
		case it.State == owed:
			return it.isPart() && olderThan(it, RestoreDays)
		case it.State == holding:
			return false
		case it.inAny(onBranch, inCheckout):
			it.Since = time.Time{}
			return false
		case it.Since.IsZero():
			// An entry that was reworded is no news.
			it.Since, it.Told = k.Now, it.Told || edits[editOf(it)]
		}
		return it.Archived || elsewhere || olderThan(it, RestoreDays)
	})
}

// forget leaves nothing of an item's text.
func (it *Item) forget(now time.Time, branch string) {
	it.become(forgotten, now)
	it.Text, it.Header, it.Source, it.Branch = "", "", "", branch
}

// restorable reports whether an item has ended without `forget`, and no branch has it.
func (it *Item) restorable() bool { return it.State == ended && !it.Since.IsZero() }
