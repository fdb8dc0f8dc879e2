package keep

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"heed/internal/disk"
	"heed/internal/problem"
	"heed/pkg/memory/entry"
)

const (
	// RestoreDays is how long an ended entry can be restored.
	RestoreDays = 30
	// mostItems bounds the time that a look takes where nothing is ever committed.
	mostItems = 20_000
	maxLedger = 256 << 20
)

// A ledger is all that is kept of a clone: the items, and the clone as it was at the last look.
type ledger struct {
	Items     []*Item             `json:"items,omitempty"`
	Commits   map[place]string    `json:"commits"`
	Checkouts map[place]*snapshot `json:"checkouts"`

	byKey map[key]*Item
	// stored is the text that it was read from.
	stored string
}

// A snapshot is a checkout as it was at a look.
type snapshot struct {
	Head   string `json:"head,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Moves is the size of HEAD's reflog, which a reset or a stash adds to and an editor does not.
	Moves int64 `json:"moves,omitempty"`
	// AgentAtWork is set while what an agent's git command began there is unfinished.
	AgentAtWork bool `json:"agentAtWork,omitempty"`
	// Files has the stamp of each memory file, or nothing for one that must be read again.
	Files map[string]string `json:"files,omitempty"`
	// Blobs has git's names for the texts that a linked worktree had not committed.
	Blobs map[string]string `json:"blobs,omitempty"`
	// Inherited is what the default branch has for this checkout, as of the commits in Basis.
	Inherited []*Item `json:"inherited,omitempty"`
	Basis     string  `json:"basis,omitempty"`
}

// hasRoom keeps room for corrections, however much else there is.
func (l *ledger) hasRoom(kind entry.Kind) bool {
	return len(l.Items) < mostItems || kind == entry.Correction && len(l.Items) < 2*mostItems
}

func (l *ledger) add(it *Item) {
	if l.hasRoom(it.Kind) {
		l.Items, l.byKey[it.key] = append(l.Items, it), it
	}
}

func (l *ledger) drop(gone func(*Item) bool) {
	l.Items = slices.DeleteFunc(l.Items, gone)
	clear(l.byKey)
	for _, it := range l.Items {
		l.byKey[it.key] = it
	}
}

// file returns one of the clone's own, or nothing if it has no folder for them.
func (c *Clone) file(parts ...string) string {
	if c.Dir == "" {
		return ""
	}
	return filepath.Join(c.Dir, filepath.Join(parts...))
}

func (c *Clone) ledgerFile() string { return c.file("ledger.json") }

func (c *Clone) load() (*ledger, error) {
	text, err := disk.Read(c.ledgerFile(), maxLedger)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return nil, err
	}
	l := &ledger{}
	if text != "" && json.Unmarshal([]byte(text), l) != nil {
		l = &ledger{} // the files and branches give most of it again
	}
	l.byKey, l.stored = map[key]*Item{}, text
	l.drop(func(it *Item) bool { return it == nil })
	maps.DeleteFunc(l.Checkouts, func(_ place, s *snapshot) bool { return s == nil })
	return l, nil
}

// update changes the ledger under its lock. Where it cannot be written, as in a
// sandbox, change still runs, and saved is false: the next look makes up for it.
func (c *Clone) update(change func(l *ledger) error, then func()) (saved bool, err error) {
	writable := !c.ReadOnly && c.Writable()
	if writable {
		unlock, err := disk.Lock(c.Dir, c.Wait)
		if err != nil {
			return false, c.failed(err)
		}
		defer unlock()
	}
	l, err := c.load()
	if err == nil && c.Batch != nil {
		c.Batch.apply(l)
	}
	if err == nil {
		err = change(l)
	}
	if err != nil || !writable {
		return false, c.failed(err)
	}
	if err := c.saveBulk(l); err != nil {
		return false, c.failed(err)
	}
	if text, _ := json.Marshal(l); string(text) != l.stored {
		// The summaries go first, so that none outlasts the ledger that it was made from.
		if err := os.RemoveAll(c.summaries()); err != nil {
			return false, c.failed(err)
		}
		if err := disk.Replace(c.ledgerFile(), string(text), false); err != nil {
			return false, c.failed(err)
		}
	}
	if then != nil {
		then()
	}
	return true, nil
}

func (c *Clone) failed(err error) error {
	if _, explained := errors.AsType[*problem.Problem](err); err == nil || explained {
		return err
	}
	const hint = "check that `git status` works here and that the disk has room; `heed status` has no time limit"
	return problem.New(hint, "cannot follow the memory through git: %w", disk.Cause(err)).AsMinor()
}

// Writable reports whether the ledger can be written, which in a sandbox it may not.
func (c *Clone) Writable() bool {
	probe, err := disk.Open(c.file("probe"), os.O_WRONLY|os.O_CREATE)
	if err == nil {
		_ = probe.Close()
	}
	return err == nil
}
