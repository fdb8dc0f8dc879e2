package keep

import (
	"cmp"
	"os"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/internal/disk"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Archiving or publishing a long log makes a new file of thousands of entries.
// Such a bulk file is one item, with its text in a file beside the ledger.

const (
	bulkLines = 1000
	// bulkWording is that of a bulk file's key.
	bulkWording = entry.ID(1<<48 - 1)
)

func (k key) isBulk() bool { return k.Wording == bulkWording }

func isBulk(f *memory.File, text string) bool {
	isLog := f.Archived || f.Role == entry.Decision || f.Role == entry.Daily
	return isLog && strings.Count(text, "\n") > bulkLines
}

// unread returns a version that has only the item of a bulk file, unless the text is empty.
func unread(f *memory.File, text string) *version {
	v := parse(f, "")
	v.bulk = text
	return v
}

func (v *version) describeBulk(it *Item) {
	it.ID, it.Kind, it.bulk = entry.ID(xxhash.Sum64String(it.Path)>>16), v.File.Role, v.bulk
}

func (c *Clone) bulkFile(it *Item) string { return c.file("bulk", disk.Key(it.Path)) }

// saveBulk saves the texts that have changed, and removes those of items that are gone.
func (c *Clone) saveBulk(l *ledger) error {
	needed := map[string]bool{}
	var changed []*Item
	for _, it := range l.Items {
		if !it.isBulk() {
			continue
		}
		needed[c.bulkFile(it)] = true
		if it.bulk != "" && (it.Saved != xxhash.Sum64String(it.bulk) || !exists(c.bulkFile(it))) {
			changed = append(changed, it)
		}
	}
	failures := make([]error, len(changed))
	memory.Parallel(len(changed), func(i int) {
		it := changed[i]
		it.Saved, failures[i] = xxhash.Sum64String(it.bulk), disk.Replace(c.bulkFile(it), memory.Safe(it.bulk), false)
	})
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	files, _ := os.ReadDir(c.file("bulk"))
	for _, file := range files {
		if path := c.file("bulk", file.Name()); !needed[path] {
			_ = os.Remove(path) // the next save tries again
		}
	}
	return nil
}
