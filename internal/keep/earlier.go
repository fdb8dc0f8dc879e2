package keep

import (
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// An Earlier is entries that an earlier journal has for a file.
type Earlier struct {
	File *memory.File
	Text string
	// WorktreeGone says that they were saved in a worktree that has been removed.
	WorktreeGone bool
}

// Adopt notes entries from an earlier journal. The next look finds what became of them.
func (c *Clone) Adopt(all []Earlier) error {
	_, err := c.update(func(l *ledger) error {
		for _, earlier := range all {
			v := parse(earlier.File, earlier.Text)
			for _, name := range v.beyond(parse(earlier.File, "")) {
				if l.byKey[name] != nil || l.isForgotten(name) {
					continue
				}
				it := l.start(v, name)
				it.Adopted = true
				if earlier.WorktreeGone {
					it.In = []place{placeOf(inCheckout, "removed")}
				}
			}
		}
		return nil
	}, nil)
	return err
}

// Published returns a test for whether a commit of this checkout's branch or of
// the default one has ever had an entry, in any file, as far as recent history shows.
func (c *Clone) Published() (func(*entry.Entry) bool, error) {
	k, err := c.look(&ledger{byKey: map[key]*Item{}})
	if err != nil {
		return nil, c.failed(err)
	}
	defer k.close()
	had := map[entry.ID]bool{}
	for _, commit := range append(k.refs.tips(onDefault), k.here().now.Head) {
		for name := range k.lately(commit).added {
			had[name.Wording] = true
		}
	}
	return func(e *entry.Entry) bool { return had[keyOf("", e).Wording] }, c.failed(k.git.err)
}
