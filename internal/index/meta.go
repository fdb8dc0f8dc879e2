package index

import (
	"encoding/binary"
	"math"
	"strings"

	"heed/pkg/memory/entry"
)

// EntryMeta is what choosing among entries needs, without their text.
type EntryMeta struct {
	Number int
	ID     entry.ID
	Kind   entry.Kind
	Date   entry.Date
	// Minute is the time of day, or -1.
	Minute int
	// Checked is the later of Date and the last confirmation.
	Checked, Until entry.Date
	Confirmations  int
	// Bytes is the length of the text or, for a correction, of its rule.
	Bytes int

	Archived, Pinned, Promoted bool
	// Commit marks a captured commit, and Routine one that gives no reason.
	Commit, Routine bool

	stored ref
}

// MetaOf returns the metadata of an entry, all but its number.
func MetaOf(e *entry.Entry) EntryMeta {
	m := EntryMeta{
		ID: e.ID, Kind: e.Kind, Date: e.Date, Minute: e.Comment.Minute(), Checked: max(e.Date, e.Verified),
		Confirmations: e.Comment.Confirmations(), Bytes: len(e.Text), Archived: e.Archived,
		Pinned: e.Comment.Has(entry.Pinned), Promoted: e.Comment.Has(entry.Promoted),
		Commit: e.Comment.Has(entry.Commit),
	}
	m.Routine = m.Commit && !strings.Contains(e.Text, entry.Because)
	if e.Kind == entry.Correction {
		m.Bytes = len(e.Title())
	}
	if day := e.Comment.Get(entry.Checked); day != "" {
		m.Checked = max(m.Checked, entry.ParseDate(day))
	}
	if day := e.Comment.Get(entry.Until); day != "" {
		m.Until = entry.ParseDate(day)
	}
	return m
}

// Expired reports whether the entry's last day has passed.
func (m *EntryMeta) Expired(today entry.Date) bool { return m.Until != 0 && m.Until < today }

// Stale reports whether the entry is knowledge that nobody has confirmed for
// more than the given days. Corrections do not age, and logs are history.
func (m *EntryMeta) Stale(today entry.Date, days int) bool {
	return m.Kind == entry.Knowledge && m.Checked != 0 && int(today-m.Checked) > days && m.Until < today
}

// The metadata are rows of a fixed size, in blocks that one small read checks.
const (
	rowSize   = 36
	blockRows = 64
)

func (e *encoder) meta(m *EntryMeta) {
	flags := uint64(m.Kind)
	for i, flag := range [...]bool{m.Archived, m.Pinned, m.Promoted, m.Commit, m.Routine} {
		if flag {
			flags |= 1 << (4 + i)
		}
	}
	e.hash(uint64(m.ID)<<16 | flags)
	counts := (m.Minute+1)<<16 | min(m.Confirmations, math.MaxUint16)
	words := [...]int{int(m.Date), int(m.Checked), int(m.Until), counts, m.Bytes, m.stored.offset, m.stored.length}
	for _, n := range words {
		*e = binary.LittleEndian.AppendUint32(*e, uint32(n))
	}
}

func (m *EntryMeta) decode(row string) {
	word := func(i int) int { return int(binary.LittleEndian.Uint32([]byte(row[8+4*i:][:4]))) }
	head := binary.LittleEndian.Uint64([]byte(row[:8]))
	m.ID, m.Kind = entry.ID(head>>16), entry.Kind(head&0xf)
	m.Archived, m.Pinned, m.Promoted = head&0x10 != 0, head&0x20 != 0, head&0x40 != 0
	m.Commit, m.Routine = head&0x80 != 0, head&0x100 != 0
	m.Date, m.Checked, m.Until = entry.Date(word(0)), entry.Date(word(1)), entry.Date(word(2))
	m.Minute, m.Confirmations = word(3)>>16-1, word(3)&math.MaxUint16
	m.Bytes, m.stored = word(4), ref{word(5), word(6)}
}

func (l *layer) blockRef(block int) ref {
	rows := min(blockRows, l.entries-block*blockRows)
	return ref{l.meta + block*(blockRows*rowSize+sumSize), rows*rowSize + sumSize}
}

func (l *layer) row(n int) string {
	return string(l.readOnce(l.blockRef(n / blockRows))[n%blockRows*rowSize:][:rowSize])
}

// rows calls visit with each row of a span. It reads many blocks at a time
// into one buffer, so that a scan costs no memory.
func (l *layer) rows(s span, buffer *[]byte, visit func(row string)) {
	const stride = 7
	for n, end := s.first, s.first+s.count; n < end; {
		if end-n <= blockRows {
			visit(l.row(n))
			n++
			continue
		}
		first, last := n/blockRows, min(n/blockRows+stride-1, (end-1)/blockRows)
		from, to := l.blockRef(first), l.blockRef(last)
		if *buffer == nil {
			*buffer = make([]byte, stride*(blockRows*rowSize+sumSize))
		}
		data := l.fill((*buffer)[:to.offset+to.length-from.offset], from.offset)
		for block := first; block <= last; block++ {
			at := l.blockRef(block)
			rows := verify(data[at.offset-from.offset:][:at.length], at.offset)
			for ; n < end && n/blockRows == block; n++ {
				visit(string(rows[n%blockRows*rowSize:][:rowSize]))
			}
		}
	}
}
