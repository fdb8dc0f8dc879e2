package keep

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"heed/internal/codec"
	"heed/internal/disk"
	"heed/internal/git"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

//go:generate go tool easyjson -no_std_marshalers -pkg -output_filename json_generated.go .

// A summary is a checkout's last outcome, with what it takes to tell that it still stands.
// It is a cache: saving the ledger removes every summary.
//
//easyjson:json
type summary struct {
	Outcome
	// Root is where the checkout was, since the paths are absolute.
	Root string `json:"root"`
	// Watched are the files and folders that change when the guards in force can. Stamps is their sum.
	Watched []string `json:"watched"`
	Stamps  uint64   `json:"stamps"`
	// Listing sums the stamps of the memory's files, and of git's, in all checkouts.
	Listing uint64 `json:"listing"`
	// Due is set if the outcome had anything left to do.
	Due bool `json:"due,omitempty"`
}

func (c *Clone) summaries() string { return c.file("summaries") }

func (c *Clone) summaryFile() string { return c.file("summaries", disk.Key(c.Memory.Checkout.GitDir)) }

// summary returns this checkout's, which is empty if there is none.
func (c *Clone) summary() *summary {
	s := &summary{}
	if text, err := disk.Read(c.summaryFile(), maxLedger); err != nil || codec.Decode(text, s) != nil {
		return &summary{}
	}
	return s
}

func (c *Clone) saveSummary(s *summary) {
	text, _ := codec.Encode(s)
	_ = disk.Replace(c.summaryFile(), text, true) // without it the next look is only slower
}

func (c *Clone) unchanged(s *summary, quick bool) bool {
	stamps := uint64(0)
	for _, path := range s.Watched {
		stamps += disk.StampAt(path).SumAt(path)
	}
	if s.Root != c.Memory.Root || stamps != s.Stamps {
		return false
	}
	if quick {
		return true
	}
	w := &watch{}
	for _, checkout := range checkouts(c.Memory.Checkout) {
		m := c.memoryIn(checkout)
		w.addCheckout(checkout, c.files(m))
		if m != c.Memory {
			m.Close()
		}
	}
	return w.listing == s.Listing
}

// A watch gathers the stamps of what a look depends on.
type watch struct {
	began   time.Time
	stamps  map[string]disk.Stamp
	listing uint64
	// unsettled is set if a file changed during the look, or too shortly before for its stamp to show that.
	unsettled bool
}

func (w *watch) add(parts ...string) {
	if w.stamps == nil {
		w.stamps = map[string]disk.Stamp{}
	}
	path := filepath.Join(parts...)
	if _, known := w.stamps[path]; !known {
		w.stamps[path] = disk.StampAt(path)
		w.check(w.stamps[path])
	}
}

func (w *watch) check(stamp disk.Stamp) {
	w.unsettled = w.unsettled || !stamp.Settled(w.began) || stamp.Changed > w.began.UnixNano()
}

// addRef watches a ref by its folder, since git moves a ref by renaming a file there.
// However many branches there are, they have few folders.
func (w *watch) addRef(c git.Checkout, name string) {
	w.add(c.CommonDir, filepath.Dir(filepath.FromSlash(name)))
}

func (w *watch) addCheckout(c git.Checkout, files []*memory.File) {
	root := xxhash.Sum64String(c.Root) | 1
	for _, f := range files {
		w.listing += f.Stamp.SumAt(f.Path) * root
		w.check(f.Stamp)
	}
	log := filepath.Join(c.GitDir, "logs", "HEAD")
	w.listing += disk.StampAt(log).SumAt(log + strconv.FormatBool(idle(c)))
}

// addGit watches what changes when a branch, a stash or a worktree comes or goes.
func (w *watch) addGit(c git.Checkout) {
	const shared = "packed-refs reftable refs/heads refs/remotes/origin logs/refs/stash worktrees"
	for name := range strings.FieldsSeq(shared) {
		w.add(c.CommonDir, filepath.FromSlash(name))
	}
	w.add(c.GitDir, "HEAD")
	w.add(c.GitDir, "logs", "HEAD")
}

// summarize also watches the places that have a correction.
func (k *look) summarize() *summary {
	s := &summary{Outcome: k.outcome(), Root: k.Memory.Root, Listing: k.watch.listing}
	s.Due = len(s.Repairs)+len(s.Ended) > 0
	here, w := k.here(), k.watch
	for _, p := range k.refs.defaults {
		w.addRef(here.Checkout, p.name())
	}
	w.addRef(here.Checkout, localPrefix+here.now.Branch)
	if !here.idle { // git's markers come and go in this folder
		w.add(here.GitDir)
	}
	for _, it := range k.ledger.Items {
		for _, p := range it.In {
			switch co := k.lastCheckout([]place{p}); {
			case it.State == ended, p.kind() == inStash:
			case p.kind() != inCheckout:
				w.addRef(here.Checkout, p.name())
			case it.Kind == entry.Correction && co != here:
				w.add(co.Root, filepath.FromSlash(it.Path))
			}
		}
		if it.State == forgotten && it.Kind == entry.Correction && len(it.In) > 0 {
			w.add(here.Root, filepath.FromSlash(it.Path))
		}
	}
	s.Watched = slices.Sorted(maps.Keys(w.stamps))
	for path, stamp := range w.stamps {
		s.Stamps += stamp.SumAt(path)
	}
	if w.unsettled {
		s.Root = ""
	}
	return s
}
