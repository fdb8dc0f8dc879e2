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
	// An edit inherits the other side's guards and counts, so half its words must
	// agree. If both sides replaced the piece, both results stay, and one word will do.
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
	ours.dropUnmatched(theirs, m.theirs)
	theirs.dropUnmatched(ours, m.ours)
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

// dropUnmatched drops the edits whose result the other side has too, but not as
// an edit of the same piece. A piece must have one key on both sides.
func (found edits) dropUnmatched(others edits, other *version) {
	maps.DeleteFunc(found, func(was string, p *piece) bool {
		return other.has(p.key) && others[was] != other.byKey[p.key]
	})
}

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
