package keep

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Wrote notes a write to a file, so that it is known even if git discards it
// before the next look. It starts no git. What heed itself takes out has been
// moved or archived, and is no news; an agent's tool is an editor like any other.
func (c *Clone) Wrote(f *memory.File, before, after string, byHeed bool) error {
	old, now := c.compare(f, before, after)
	added, removed := now.beyond(old), old.beyond(now)
	if len(added)+len(removed) == 0 {
		return nil
	}
	here := checkoutPlace(c.Memory.Checkout)
	note := func(l *ledger) {
		for _, name := range added {
			if it := l.start(now, name); !it.isIn(here) {
				it.In = append(it.In, here)
			}
		}
		reworded := now.writtenAt(added)
		for _, name := range removed {
			switch it := l.byKey[name]; {
			case byHeed && name.Guard != "" && now.has(name.whole()):
				it = l.start(old, name)
				it.become(lifted, c.Now)
				it.Checkout, it.Branch, it.In = here, c.Memory.Checkout.Branch(), nil
			case it == nil:
			case it.State == forgotten:
				it.In = slices.DeleteFunc(it.In, func(p place) bool { return p == here })
			case byHeed:
				delete(l.byKey, name)
			default:
				it.Told = reworded[it.Written]
			}
		}
		l.drop(func(it *Item) bool { return l.byKey[it.key] == nil })
		if last := l.Checkouts[here]; last != nil {
			delete(last.Blobs, f.Path)
			delete(last.Files, f.Path)
		}
	}
	if c.Batch != nil {
		c.Batch.notes = append(c.Batch.notes, note)
		return nil
	}
	return c.Save(&Batch{[]func(*ledger){note}})
}

// A Batch holds the notes of many writes, so that the ledger is saved once for all.
type Batch struct{ notes []func(*ledger) }

// Add takes over the notes of another batch.
func (b *Batch) Add(other *Batch) { b.notes = append(b.notes, other.notes...) }

func (b *Batch) apply(l *ledger) {
	for _, note := range b.notes {
		note(l)
	}
	b.notes = nil
}

// Save puts a batch into the ledger.
func (c *Clone) Save(b *Batch) error {
	if len(b.notes) == 0 {
		return nil
	}
	_, err := c.update(func(l *ledger) error {
		b.apply(l)
		return nil
	}, nil)
	return err
}

// start returns the item of something that has just been written here.
func (l *ledger) start(v *version, name key) *Item {
	if name.isPart() && l.isForgotten(name) { // saved again, where git had brought its line back
		l.start(v, name.whole())
	}
	it := l.byKey[name]
	if it == nil {
		it = &Item{key: name}
		v.describe(it)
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

// Lost notes that entries have left a file that is not followed, such as an
// ignored live log, so that they can be restored.
func (c *Clone) Lost(f *memory.File, before, after string) error {
	old, now := c.compare(f, before, after)
	gone := old.beyond(now)
	if len(gone) == 0 || !c.Memory.Checkout.Exists() {
		return nil
	}
	reworded := now.writtenAt(now.beyond(old))
	_, err := c.update(func(l *ledger) error {
		for _, name := range gone {
			it := l.start(old, name)
			it.become(ended, c.Now)
			it.Told = reworded[it.Written]
		}
		return nil
	}, nil)
	return err
}

// Repaired notes a repair of a file that is not followed, which no look would see.
func (c *Clone) Repaired(r *Repair) error {
	_, err := c.update(func(l *ledger) error {
		l.drop(func(it *Item) bool { return it.Path == r.Path && it.State == owed })
		return nil
	}, nil)
	return err
}

// ErrBusy is the cause given for a change that must wait for git.
var ErrBusy = errors.New("git is in the middle of a merge or rebase")

// An Edit returns a file's new text.
type Edit = func(text string) (string, error)

// Defer takes a change in place of a file that must not be written while git is
// busy, and returns the texts as they will be. What it adds holds at once, and is
// written when git is idle. It can take out only what has been forgotten.
func (c *Clone) Defer(f *memory.File, header string, edit Edit) (before, after string, err error) {
	text, err := f.Text()
	if err != nil {
		return "", "", err
	}
	busy := problem.In(f.Path, "finish or abort it first", ErrBusy)
	saved, err := c.update(func(l *ledger) (err error) {
		waiting := &Repair{Add: slices.DeleteFunc(slices.Clone(l.Items), func(it *Item) bool {
			return it.State != owed || it.Path != f.Path
		})}
		before, err = waiting.Apply(f, header, text, entry.DateOf(c.Now))
		if err == nil {
			before = cmp.Or(before, header)
			after, err = edit(before)
		}
		if err != nil || after == before {
			return err
		}
		old, now := c.compare(f, before, after)
		removes := func(name key) bool { return name.Mark == "" && !l.isForgotten(name) }
		if !c.Follows(f) || slices.ContainsFunc(old.beyond(now), removes) {
			return busy
		}
		for _, name := range now.beyond(old) {
			c.owe(l.start(now, name))
			if l.byKey[name] == nil { // the ledger is full
				return busy
			}
		}
		return nil
	}, nil)
	if err == nil && after != before && !saved {
		err = busy
	}
	return before, after, err
}

// owe leaves an item to be written to this checkout.
func (c *Clone) owe(it *Item) {
	it.become(owed, c.Now)
	it.Checkout, it.Local, it.Deferred = checkoutPlace(c.Memory.Checkout), true, true
}

func (l *ledger) isForgotten(name key) bool {
	it := l.byKey[name.whole()]
	return it != nil && it.State == forgotten
}

// Forget ends an entry of a file everywhere, whichever branch or stash has it.
// If the file has the same words under another heading, those stay, and so does their item.
func (c *Clone) Forget(f *memory.File, e *entry.Entry) error {
	name, hasTwin := keyOf(f.Path, e), false
	if under(e) != "" {
		text, _ := f.Text() // the write reports it
		isTwin := func(other entry.Entry) bool { return keyOf(f.Path, &other) == name && under(&other) != under(e) }
		hasTwin = slices.ContainsFunc(f.Parse(text).Entries, isTwin)
	}
	_, err := c.update(func(l *ledger) error {
		l.drop(func(it *Item) bool { return it.Twin != "" && it.whole() == twinKey(f.Path, e) })
		if hasTwin {
			return nil
		}
		l.drop(func(it *Item) bool { return it.isPart() && it.whole() == name })
		it, kept := l.byKey[name]
		if !kept {
			it = &Item{key: name, ID: e.ID, Kind: e.Kind, Written: writtenAt(e), Opening: openingOf(e.Markdown())}
			l.add(it)
		}
		it.forget(c.Now, c.Memory.Checkout.Branch())
		it.Reached, it.Under = !kept, under(e)
		return nil
	}, nil)
	return err
}
