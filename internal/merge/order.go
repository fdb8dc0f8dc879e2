package merge

import (
	"slices"
	"sort"
)

// arrange puts the survivors of both sides into one order. The pieces that both
// have are laid out first, and each side's others go after the piece that they followed.
func (m *merger) arrange(ours, theirs []*piece) []*piece {
	// A piece that one side moved goes there, and what the other put after it does not follow.
	movedByUs, movedByThem := moved(m.base, ours), moved(m.base, theirs)
	ours = slices.DeleteFunc(ours, func(p *piece) bool { return movedByThem[p.key] && !movedByUs[p.key] })
	theirs = slices.DeleteFunc(theirs, func(p *piece) bool { return movedByUs[p.key] })

	sides := map[string]int{}
	for _, p := range slices.Concat(ours, theirs) {
		sides[p.key]++
	}
	inBoth := func(key string) bool { return sides[key] == 2 }
	ourRuns, theirRuns := runs(ours, inBoth), runs(theirs, inBoth)
	all := m.interleave(ourRuns[""], theirRuns[""])
	for _, p := range ours {
		if inBoth(p.key) {
			all = append(append(all, p), m.interleave(ourRuns[p.key], theirRuns[p.key])...)
		}
	}
	return all
}

// interleave joins what two sides put in one place. Loose entries go by date.
// They come before new sections, which stay whole.
func (m *merger) interleave(ours, theirs []*piece) (all []*piece) {
	for len(ours) > 0 && len(theirs) > 0 {
		first := &ours
		if m.before(theirs[0], ours[0]) {
			first = &theirs
		}
		n := 1
		if (*first)[0].entry == nil {
			n = len(*first)
		}
		all = append(all, (*first)[:n]...)
		*first = (*first)[n:]
	}
	return slices.Concat(all, ours, theirs)
}

func (m *merger) before(a, b *piece) bool {
	switch {
	case a.key == frontmatterKey || b.key == frontmatterKey:
		return a.key == frontmatterKey
	case a.opens() != b.opens():
		return b.opens()
	case a.entry == nil || b.entry == nil:
		return a.entry != nil
	}
	if m.ours.newestFirst || m.theirs.newestFirst {
		a, b = b, a
	}
	if a.entry.Date != b.entry.Date {
		return a.entry.Date < b.entry.Date
	}
	return a.entry.Comment.Minute() < b.entry.Comment.Minute()
}

// moved returns the fewest pieces whose moving explains the order of a side:
// those outside the longest sequence that is still in the base's order.
func moved(base *version, side []*piece) map[string]bool {
	position := make(map[string]int, len(base.pieces))
	for i, p := range base.pieces {
		position[p.key] = i
	}
	keys := map[string]bool{}
	var ends []string // ends[n] is the last key of the best sequence of n+1
	previous := map[string]string{}
	for _, p := range side {
		if !base.has(p.key) {
			continue
		}
		keys[p.key] = true
		n := sort.Search(len(ends), func(i int) bool { return position[ends[i]] > position[p.key] })
		if n > 0 {
			previous[p.key] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, "")
		}
		ends[n] = p.key
	}
	if len(ends) > 0 {
		for key := ends[len(ends)-1]; key != ""; key = previous[key] {
			delete(keys, key)
		}
	}
	return keys
}

// gaps knows the blank lines that the versions have between their pieces.
type gaps struct {
	pairs map[[2]string]string
	after map[string]string
	// inList is the gap between two list items.
	inList string
}

func gapsOf(base, ours, theirs *version) gaps {
	g := gaps{pairs: map[[2]string]string{}, after: map[string]string{}}
	unchanged := map[[2]string]string{}
	for _, v := range []*version{base, theirs, ours} {
		above := ""
		for i, p := range v.pieces {
			if i > 0 && p.isItem() && v.pieces[i-1].isItem() {
				g.inList = p.gap
			}
			pair := [2]string{above, p.key}
			if old, inBase := unchanged[pair]; !inBase || old != p.gap {
				g.pairs[pair] = p.gap
			}
			if v == base {
				unchanged[pair] = p.gap
			}
			g.after[above], above = p.gap, p.key
		}
	}
	return g
}

// between returns the gap for two pieces that may never have been neighbours:
// none that would split a list, and none too small to part two paragraphs.
func (g gaps) between(above, p *piece) string {
	if above == nil {
		return g.pairs[[2]string{"", p.key}]
	}
	if gap, ok := g.pairs[[2]string{above.key, p.key}]; ok {
		return gap
	}
	if !above.isItem() || !p.isItem() {
		return max(g.after[above.key], p.gap)
	}
	return min(g.inList, p.gap)
}
