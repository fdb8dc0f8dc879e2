// Package merge joins two versions of a memory file entry by entry, and never
// fails. Begin with [File].
//
//   - What either side added stays.
//   - What one side deleted goes, unless the other edited it. Confirming is no edit.
//   - Confirmations add up, and the guards and marks of both sides stay.
//   - Two edits of one entry are both kept.
//
// Where a person should choose, the entry's comment gets the key [Conflict].
package merge

import (
	"strings"

	"heed/internal/header"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// Conflict is the comment key of an entry that a person should look at. Its
// value is [Deleted], [Guards], or a name that two edits of one entry share.
const Conflict = "conflict"

const (
	// Deleted marks an entry that one side deleted and the other changed.
	Deleted = "deleted"
	// Guards marks an entry with a guard that each side changed in its own way.
	Guards = "guards"
)

// File merges ours and theirs, which both come from base. A side that deleted
// the file, or a base that never had it, is empty. Name and role are base's.
func File(base reader.File, ours, theirs string) string {
	if ours == base.Text {
		return theirs
	}
	if theirs == base.Text {
		return ours
	}
	crlf := strings.Contains(ours+theirs, "\r\n") && (ours == "" || strings.Contains(ours, "\r\n"))
	base.Text, ours, theirs = wholeLines(base.Text), wholeLines(ours), wholeLines(theirs)
	if base.Role == entry.Core {
		base.Text, ours, theirs = header.Agree(base.Text, ours, theirs)
	}
	read := func(text string) *version { return split(reader.File{Name: base.Name, Role: base.Role, Text: text}) }
	m := &merger{base: read(base.Text), ours: read(ours), theirs: read(theirs)}
	identify(m.base, m.ours, m.theirs)
	m.pairEdits()
	merged := m.render(m.arrange(m.survivors(m.ours, m.theirs), m.survivors(m.theirs, m.ours)))
	if crlf {
		return strings.ReplaceAll(merged, "\n", "\r\n")
	}
	return merged
}

// wholeLines ends every line in a bare newline, so that an editor's habits are no change.
func wholeLines(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		return text + "\n"
	}
	return text
}

type merger struct{ base, ours, theirs *version }

// survivors returns the pieces of a side, less those that the other deleted. A
// deleted heading stays if only this side has anything left under it.
func (m *merger) survivors(side, other *version) []*piece {
	stays := make([]bool, len(side.pieces))
	// Of the section being walked, from its end: orphans says that an entry stays,
	// shared that the other side has a piece, and pastLine that its entries are behind.
	orphans, shared, pastLine := false, false, false
	for i := len(side.pieces) - 1; i >= 0; i-- {
		p := side.pieces[i]
		old := m.base.byKey[p.key]
		stays[i] = old == nil || other.has(p.key) || p.edits(old)
		if p.entry == nil {
			stays[i] = stays[i] || orphans && !shared && p.leads()
			pastLine = true
			shared = shared || other.has(p.key)
			continue
		}
		if pastLine {
			orphans, shared, pastLine = false, false, false
		}
		orphans = orphans || stays[i]
		shared = shared || other.has(p.key)
	}
	var kept []*piece
	for i, p := range side.pieces {
		if stays[i] {
			kept = append(kept, p)
		}
	}
	return kept
}

func (m *merger) render(pieces []*piece) string {
	var text strings.Builder
	gaps := gapsOf(m.base, m.ours, m.theirs)
	var previous *piece
	for _, p := range pieces {
		text.WriteString(gaps.between(previous, p))
		text.WriteString(m.content(p))
		previous = p
	}
	if previous == nil {
		return ""
	}
	return text.String() + min(m.ours.tail, m.theirs.tail)
}

// content returns the text that a surviving piece has after the merge.
func (m *merger) content(p *piece) string {
	base, ours, theirs := m.base.byKey[p.key], m.ours.byKey[p.key], m.theirs.byKey[p.key]
	switch {
	case ours != nil && theirs != nil:
		return mergePiece(base, ours, theirs)
	case base != nil && p.entry != nil:
		return withComment(p.bare(), p.entry.Comment.With(Conflict, Deleted))
	}
	return p.text
}

// choose returns the side that differs from the base, and ours if both do.
func choose[T comparable](base, ours, theirs T) T {
	if ours == base {
		return theirs
	}
	return ours
}
