package memory

import (
	"path"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// A Shortlist names a few of the files that an agent reads, logs aside, and sums
// up the rest. While the sums hold, whatever was true of the rest still is.
type Shortlist struct {
	// Chosen has the sorted keys of the few.
	Chosen []uint64
	// Names and Stamps are the sums.
	Names, Stamps uint64
}

// A Check says how closely to look at the files that are not on a shortlist.
type Check bool

const (
	// ByName notices a file that has come or gone.
	ByName Check = false
	// ByStamp also notices one that was written to, and costs a system call for each.
	ByStamp Check = true
)

// Shortlist returns that of the chosen files, as the memory was last listed.
func (m *Memory) Shortlist(agent string, always []string, chosen []*File) Shortlist {
	l := &lister{Memory: m, agent: agent, short: &Shortlist{}, check: ByStamp}
	for _, f := range chosen {
		l.short.Chosen = append(l.short.Chosen, keyIn(path.Dir(f.Path), f.Name()))
	}
	slices.Sort(l.short.Chosen)
	l.list(always)
	return *l.short
}

// Shortlisted is [Memory.Files] for the files of a shortlist alone. It reports whether the rest are unchanged.
func (m *Memory) Shortlisted(agent string, always []string, s Shortlist, check Check) ([]*File, []error, bool) {
	l := &lister{Memory: m, agent: agent, short: &Shortlist{Chosen: s.Chosen}, check: check}
	files, problems := l.list(always)
	return files, problems, l.short.Names == s.Names && (check == ByName || l.short.Stamps == s.Stamps)
}

func keyIn(dir, name string) uint64 { return xxhash.Sum64String(dir)*31 + xxhash.Sum64String(name) }

// leavesOut reports whether there is a shortlist, and a file is not on it.
func (l *lister) leavesOut(dir, name string) bool {
	if l.short == nil || !isMarkdown(name) {
		return false
	}
	_, chosen := slices.BinarySearch(l.short.Chosen, keyIn(dir, name))
	return !chosen
}

// sumUp adds a file that is left out to the sums.
func (s *Shortlist) sumUp(dir string, it *item) {
	key := keyIn(dir, it.name)
	s.Names += key
	s.Stamps += key ^ it.stamp.Sum()
}
