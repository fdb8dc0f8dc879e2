package index

import (
	"cmp"
	"encoding/binary"
	"slices"

	"heed/pkg/memory/entry"
)

// The first bytes of terms that are not words of an entry's text.
const (
	// DatePrefix is followed by the entry's date.
	DatePrefix = "\x01"
	// LabelPrefix is followed by a term of the entry's leading "Label:", or else
	// by its first term, which is usually what it is about. So is the occasion
	// of an entry that is no instruction.
	LabelPrefix = "\x02"
	// OccasionPrefix is followed by the action that an instruction is tied to,
	// as "commit" in "always run the tests before committing".
	OccasionPrefix = "\x03"
	// Follows is the term of each line of a daily log but the first under its heading.
	Follows = "\x04"
)

// A Posting is one term in one entry.
type Posting struct {
	Number int32
	// Count is how often the term occurs, among Length terms. Length is zero
	// for a term of the entry's headings, which holds for all under them alike.
	Count, Length uint8
	// Commit marks an entry that is a captured commit.
	Commit bool
}

// A stored posting is the step from the entry before, a byte for the count and
// the commit mark, and a byte for the length.
const (
	mostCount = 15
	commitBit = 1 << 7
)

// DateTerm returns the term of the entries of one day. Such terms sort by date.
func DateTerm(d entry.Date) string {
	return DatePrefix + string([]byte{byte(d >> 16), byte(d >> 8), byte(d)})
}

// TermDate is the inverse of [DateTerm].
func TermDate(term string) entry.Date {
	return entry.Date(term[1])<<16 | entry.Date(term[2])<<8 | entry.Date(term[3])
}

// postings joins the sorted lists of successive stretches of entries, stores
// them with their dictionary, and returns that.
func (e *encoder) postings(stretches [][]*postingList) ref {
	const blockTerms = 48
	var directory, block encoder
	var starts []byte
	for {
		opening := ""
		block = block[:0]
		block.int(len(*e))
		for range blockTerms {
			term, at := e.nextTerm(stretches)
			if term == "" {
				break
			}
			opening = cmp.Or(opening, term)
			block.string(term)
			block.int(at.length)
		}
		if opening == "" {
			return e.put(binary.LittleEndian.AppendUint32(append(directory, starts...), uint32(len(starts)/4)))
		}
		starts = binary.LittleEndian.AppendUint32(starts, uint32(len(directory)))
		directory.string(opening)
		directory.ref(e.put(block))
	}
}

// nextTerm takes the lists of the first term that is left, and stores them as one.
func (e *encoder) nextTerm(stretches [][]*postingList) (term string, at ref) {
	for _, lists := range stretches {
		if len(lists) > 0 && (term == "" || lists[0].term < term) {
			term = lists[0].term
		}
	}
	start, last := len(*e), int32(0)
	for i, lists := range stretches {
		if len(lists) > 0 && lists[0].term == term {
			e.int(int(lists[0].first - last))
			*e, last, stretches[i] = append(*e, lists[0].data...), lists[0].last, lists[1:]
		}
	}
	return term, e.seal(start)
}

func (e *encoder) put(blob []byte) ref {
	start := len(*e)
	*e = append(*e, blob...)
	return e.seal(start)
}

// appendLive appends the postings of entries that are still in their files.
func (l *layer) appendLive(postings []Posting, at ref, buffer *[]byte) []Posting {
	if len(l.live) == 0 {
		return postings
	}
	d, live, local := l.readInto(buffer, at), l.live, 0
	last := live[len(live)-1]
	postings = slices.Grow(postings, min(len(d)/3, last.first+last.count))
	for len(d) > 2 {
		if d[0] < 0x80 { // nearly every step is one byte
			local, d = local+int(d[0]), d[1:]
		} else {
			local += d.int()
		}
		bits := d.take(2)
		for local >= live[0].first+live[0].count {
			live = live[1:]
			if len(live) == 0 {
				return postings
			}
		}
		if local >= live[0].first {
			number := int32(live[0].number + local - live[0].first)
			postings = append(postings, Posting{number, bits[0] &^ commitBit, bits[1], bits[0]&commitBit != 0})
		}
	}
	return postings
}
