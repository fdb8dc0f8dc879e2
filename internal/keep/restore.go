package keep

import (
	"slices"
	"time"

	"heed/internal/problem"
)

// Told notes that the person has heard of [Outcome.Ended]. It returns those
// that no other session has told first, one for each entry.
func (c *Clone) Told(items []*Item) (news []*Item) {
	if len(items) == 0 {
		return nil
	}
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

// Restore makes some of [Clone.Restorable] owed to this checkout, with the parts that ended along with them.
func (c *Clone) Restore(items []*Item) error {
	endedAt := map[key]time.Time{}
	for _, it := range items {
		endedAt[it.whole()] = it.Since
	}
	saved, err := c.update(func(l *ledger) error {
		for _, it := range l.Items {
			if it.restorable() && it.Since.Equal(endedAt[it.whole()]) {
				c.owe(it)
			}
		}
		return nil
	}, nil)
	if err == nil && !saved {
		return problem.New("run it in a terminal", "cannot write %s", c.Dir)
	}
	return err
}
