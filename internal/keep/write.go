package keep

import (
	"errors"
	"slices"
	"strings"
	"time"

	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Wrote notes a write that heed or an agent's tool has made to a file, so that
// it is known even if git discards it before the next look. It starts no git.
func (c *Clone) Wrote(f *memory.File, before, after string) error {
	old, now := compare(f, before, after)
	here := checkoutPlace(c.Memory.Checkout)
	_, err := c.update(func(l *ledger) error {
		for _, name := range now.beyond(old) {
			it := l.start(now, name)
			if !it.isIn(here) {
				it.In = append(it.In, here)
			}
		}
		if last := l.Checkouts[here]; last != nil {
			delete(last.Blobs, f.Path)
			delete(last.Files, f.Path)
		}
		return nil
	}, nil)
	return err
}

// Removed notes that heed itself has taken entries out of a file, to move or to
// archive them, which is no news to anybody.
func (c *Clone) Removed(f *memory.File, before, after string) error {
	old, now := compare(f, before, after)
	gone := old.beyond(now)
	if len(gone) == 0 {
		return nil
	}
	_, err := c.update(func(l *ledger) error {
		for _, name := range gone {
			if it := l.byKey[name]; it != nil && it.State != forgotten {
				delete(l.byKey, name)
			}
		}
		l.drop(func(it *Item) bool { return l.byKey[it.key] == nil })
		return nil
	}, nil)
	return err
}

// start returns the item of something that has just been written here.
func (l *ledger) start(v *version, name key) *Item {
	it := l.byKey[name]
	if it == nil {
		it = &Item{key: name}
		l.add(it)
	}
	if it.State != holding {
		it.Committed, it.Pushed = false, false
	}
	it.become(holding, time.Time{})
	it.Local = true
	v.describe(it)
	return it
}

// ErrBusy is the cause given for a change that must wait for git.
var ErrBusy = errors.New("git is in the middle of a merge or rebase")

// Defer takes a change in place of a file that must not be written while git is
// [Busy]. What it adds holds at once, and is written when git is idle.
func (c *Clone) Defer(f *memory.File, header string, edit func(text string) (string, error)) (changed bool, err error) {
	text, err := f.Text()
	if err != nil {
		return false, err
	}
	busy := problem.In(f.Path, "finish or abort it first", ErrBusy)
	here := checkoutPlace(c.Memory.Checkout)
	saved, err := c.update(func(l *ledger) error {
		waiting := &Repair{Add: slices.DeleteFunc(slices.Clone(l.Items), func(it *Item) bool {
			return it.State != owed || it.Path != f.Path
		})}
		before, err := waiting.Apply(f, header, text, entry.DateOf(c.Now))
		if err != nil {
			return err
		}
		if before == "" {
			before = header
		}
		after, err := edit(before)
		if changed = after != before; err != nil || !changed {
			return err
		}
		old, now := compare(f, before, after)
		if slices.ContainsFunc(old.beyond(now), func(name key) bool { return name.Mark == "" && !l.isForgotten(name) }) {
			return busy
		}
		for _, name := range now.beyond(old) {
			it := l.start(now, name)
			it.become(owed, c.Now)
			it.Checkout, it.Deferred = here, true
		}
		return nil
	}, nil)
	if err == nil && changed && !saved {
		err = busy
	}
	return changed && err == nil, err
}

func (l *ledger) isForgotten(name key) bool {
	it := l.byKey[name.whole()]
	return it != nil && it.State == forgotten
}

// Forget ends an entry of a file everywhere, whichever branch or stash has it.
func (c *Clone) Forget(path string, e *entry.Entry) error {
	name := keyOf(path, e)
	_, err := c.update(func(l *ledger) error {
		l.drop(func(it *Item) bool { return it.isPart() && it.whole() == name })
		it, kept := l.byKey[name]
		if !kept {
			it = &Item{key: name, ID: e.ID, Kind: e.Kind, Written: writtenAt(e)}
			l.add(it)
		}
		it.forget(c.Now, c.Memory.Checkout.Branch())
		it.Reached = !kept
		return nil
	}, nil)
	return err
}

// Told notes that the person has heard of [Outcome.Ended]. It returns those
// that no other session has told first, one for each entry.
func (c *Clone) Told(items []*Item) (news []*Item) {
	saved, _ := c.update(func(l *ledger) error {
		for _, told := range items {
			if it := l.byKey[told.key]; it != nil && !it.Told {
				it.Told, news = true, append(news, it)
			}
		}
		return nil
	}, nil)
	if !saved { // the next event that can write will tell
		return nil
	}
	return firsts(news)
}

func firsts(items []*Item) (first []*Item) {
	for _, group := range byEntry(items) {
		first = append(first, group[0])
	}
	return first
}

// Restorable returns what has ended lately and is on no branch, one item for each entry, oldest first.
func (c *Clone) Restorable() ([]*Item, error) {
	l, err := c.load()
	if err != nil {
		return nil, c.failed(err)
	}
	items := firsts(slices.DeleteFunc(l.Items, func(it *Item) bool { return !it.restorable() }))
	slices.SortStableFunc(items, func(a, b *Item) int { return a.Since.Compare(b.Since) })
	return items, nil
}

// Restore makes one of [Clone.Restorable] owed to this checkout, with the parts that ended along with it.
func (c *Clone) Restore(item *Item) error {
	saved, err := c.update(func(l *ledger) error {
		for _, it := range l.Items {
			if it.whole() == item.whole() && it.restorable() && it.Since.Equal(item.Since) {
				it.become(owed, c.Now)
				it.Checkout, it.Local, it.Deferred = checkoutPlace(c.Memory.Checkout), true, true
			}
		}
		return nil
	}, nil)
	if err == nil && !saved {
		return problem.New("run it in a terminal", "cannot write %s", strings.TrimSuffix(c.Dir, "/"))
	}
	return err
}
