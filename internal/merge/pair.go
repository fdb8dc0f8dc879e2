package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"heed/internal/likeness"
)

// pairEdits gives an edited piece the key of the piece that it was. A file only
// shows that one piece went and another came, so an edit is a new piece in the
// place of an old one that it resembles.
func (m *merger) pairEdits() {
	// The other side's guards and counts go with an edit, so half the words must
	// agree. Where both sides replaced a piece, nothing goes along, and one word will do.
	const half, some = 0.5, 0.01
	ours, theirs := edits{}, edits{}
	ours.find(m.base, m.ours, m.theirs, half)
	theirs.find(m.base, m.theirs, m.ours, half)
	maybeOurs, maybeTheirs := maps.Clone(ours), maps.Clone(theirs)
	maybeOurs.find(m.base, m.ours, m.theirs, some)
	maybeTheirs.find(m.base, m.theirs, m.ours, some)
	for was, our := range maybeOurs {
		if their := maybeTheirs[was]; their != nil {
			ours[was], theirs[was] = our, their
		}
	}
	// A piece that both sides have must keep one key on both.
	for was, p := range ours {
		if m.theirs.has(p.key) && theirs[was] != m.theirs.byKey[p.key] {
			delete(ours, was)
		}
	}
	for was, p := range theirs {
		if m.ours.has(p.key) && ours[was] != m.ours.byKey[p.key] {
			delete(theirs, was)
		}
	}
	for _, side := range []edits{ours, theirs} {
		for was, p := range side {
			p.key = was
		}
	}
	m.ours.index()
	m.theirs.index()
}

// edits holds one side's edited pieces, by the keys that they had in the base.
type edits map[string]*piece

// find adds the edits whose resemblance is at least least, the closest first.
func (found edits) find(base, side, other *version, least float64) {
	// mostCompared keeps the rewrite of a whole file from costing its size squared.
	const mostCompared = 100
	type match struct {
		old, edited *piece
		score       float64
	}
	added := runs(side.pieces, base.has)
	taken := map[*piece]bool{}
	for _, p := range found {
		taken[p] = true
	}
	for anchor, removed := range runs(base.pieces, side.has) {
		var matches []match
		for i, old := range removed {
			if kept := other.byKey[old.key]; old.entry != nil && kept != nil && kept.text == old.text {
				continue // taking out an untouched entry and putting in another gives the same
			}
			near := added[anchor]
			middle := i * len(near) / len(removed)
			for _, p := range near[max(middle-mostCompared/2, 0):min(middle+mostCompared/2, len(near))] {
				if score := resemblance(old, p); score >= least {
					matches = append(matches, match{old, p, score})
				}
			}
		}
		slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
		for _, m := range matches {
			if found[m.old.key] == nil && !taken[m.edited] {
				found[m.old.key], taken[m.edited] = m.edited, true
			}
		}
	}
}

// resemblance is between 0 and 2.
func resemblance(old, p *piece) float64 {
	if (old.entry == nil) != (p.entry == nil) || p.key == frontmatterKey || old.key == frontmatterKey {
		return 0
	}
	score := old.wording().Overlap(p.wording())
	if old.entry == nil {
		// A heading in the place of one of its level is that heading renamed.
		level, _, _ := strings.Cut(old.text, " ")
		if old.leads() && strings.HasPrefix(level, "#") && strings.HasPrefix(p.text, level+" ") {
			score++
		}
	} else if c := old.entry.Comment; c != "" && c == p.entry.Comment && old.entry.Date == p.entry.Date {
		score *= 1.5 // an edit by hand leaves the date and the comment
	}
	return score
}

func (p *piece) wording() likeness.Wording {
	if p.words == nil && p.entry == nil {
		p.words = new(likeness.Of(p.text))
	} else if p.words == nil {
		p.words = new(likeness.Of(p.entry.Text))
	}
	return *p.words
}

// runs groups the pieces that are no anchors by the key of the anchor above them.
func runs(pieces []*piece, isAnchor func(key string) bool) map[string][]*piece {
	grouped, anchor := map[string][]*piece{}, ""
	for _, p := range pieces {
		if isAnchor(p.key) {
			anchor = p.key
		} else {
			grouped[anchor] = append(grouped[anchor], p)
		}
	}
	return grouped
}
