package index

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/internal/terms"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// The first bytes of terms that are not words of an entry's text.
const (
	// DatePrefix is followed by the entry's date.
	DatePrefix = "\x01"
	// LabelPrefix is followed by a term of the entry's leading "Label:", or else
	// by its first term, which is usually what it is about.
	LabelPrefix = "\x02"
)

// A Posting is one term in one entry.
type Posting struct {
	Number int32
	// Count is how often the term occurs, among Length terms. Length is zero
	// for a term of the entry's headings, which holds for all under them alike.
	Count, Length uint8
	// Before and After count the neighbours, up to two, that continue the
	// same account of a day.
	Before, After uint8
}

// An inverter gathers the postings of a stretch of a layer's entries.
type inverter struct {
	// words leads from a word's hash to its terms in made, since stemming is
	// the cost. Neither has pointers for the collector to follow.
	words map[uint64]stretch
	made  []int32
	ids   map[string]int32
	lists []postingList

	current  []int32 // the terms of the entry at hand
	headings []string
	titled   []int32
	scratch  []string
}

type stretch struct{ start, end int32 }

type postingList struct {
	term string
	// data lacks the first entry's number, which depends on the list before it.
	data        encoder
	first, last int32
	count       uint8
	title       bool
}

// newInverter has room for the vocabulary that so many bytes of text are likely to have.
func newInverter(size int) *inverter {
	words := min(size/8, 30*int(math.Sqrt(float64(size))))
	return &inverter{words: make(map[uint64]stretch, words), ids: make(map[string]int32, words), lists: make([]postingList, 0, words)}
}

func (v *inverter) id(term string) int32 {
	id, ok := v.ids[term]
	if !ok {
		id = int32(len(v.lists))
		v.ids[term], v.lists = id, append(v.lists, postingList{term: term})
	}
	return id
}

func (v *inverter) appendTerms(ids []int32, text string) []int32 {
	for _, word := range terms.Words(text) {
		ids = v.appendWord(ids, word)
	}
	return ids
}

func (v *inverter) appendWord(ids []int32, word string) []int32 {
	hash := xxhash.Sum64String(word)
	if known, ok := v.words[hash]; ok {
		return append(ids, v.made[known.start:known.end]...)
	}
	start := len(ids)
	v.scratch = terms.Append(v.scratch[:0], word)
	for _, term := range v.scratch {
		ids = append(ids, v.id(term))
	}
	if len(word) < 32 {
		v.made = append(v.made, ids[start:]...)
		v.words[hash] = stretch{int32(len(v.made) - len(ids[start:])), int32(len(v.made))}
	}
	return ids
}

// addFile indexes those of a file's entries whose numbers are in a stretch,
// and returns how many terms they have. first is the number of the file's first.
func (v *inverter) addFile(f *memory.File, entries []entry.Entry, first int, own stretch) (total int) {
	subject := ""
	switch name := f.Name(); {
	case f.Role == entry.Decision:
		subject = f.Role.String()
	case (f.Role == entry.Knowledge || f.Role == entry.Archive) && !strings.EqualFold(name, memory.KnowledgeBase):
		subject = name[:len(name)-len(".md")]
	}
	start := max(int(own.start)-first, 0)
	for i := start; i < min(len(entries), int(own.end)-first); i++ {
		e := &entries[i]
		if i == start || !slices.Equal(e.Headings, v.headings) {
			v.headings = e.Headings
			v.titled = v.appendTerms(v.titled[:0], subject+" "+strings.Join(e.Headings, " "))
		}
		links := neighbours(entries, i, -1)<<2 | neighbours(entries, i, 1)
		total += v.add(e, int32(first+i), links)
	}
	return total
}

// neighbours counts in a daily log only. In a list of rules or metadata, an entry
// is not relevant by being next door.
func neighbours(entries []entry.Entry, i, step int) (n uint8) {
	for j := i + step; n < 2 && 0 <= j && j < len(entries); j += step {
		if entries[i].Kind != entry.Daily || !slices.Equal(entries[i].Headings, entries[j].Headings) {
			break
		}
		n++
	}
	return n
}

func (v *inverter) add(e *entry.Entry, number int32, links uint8) int {
	ids := v.appendTerms(v.current[:0], e.Text)
	length := len(ids)
	ids = v.appendTerms(ids, e.Comment.Get(entry.Also))
	for _, id := range v.titled {
		v.lists[id].title = true
	}
	ids = append(ids, v.titled...)
	words := len(ids)
	if e.Date != 0 {
		ids = append(ids, v.id(DateTerm(e.Date)))
	}
	if label := labelOf(e.Text); label != "" {
		start := len(ids)
		ids = v.appendTerms(ids, label)
		for i := start; i < len(ids); i++ {
			ids[i] = v.id(LabelPrefix + v.lists[ids[i]].term)
		}
	} else if length > 0 && terms.Weight(v.lists[ids[0]].term) == 1 { // not the verb of a commit
		ids = append(ids, v.id(LabelPrefix+v.lists[ids[0]].term))
	}
	for _, id := range ids {
		v.lists[id].count = min(v.lists[id].count+1, 15)
	}
	for i, id := range ids {
		list := &v.lists[id]
		if list.count == 0 {
			continue
		}
		if list.data == nil {
			list.first = number
		} else {
			list.data.int(int(number - list.last))
		}
		if list.title || i >= words {
			list.data = append(list.data, 1<<4, 0)
		} else {
			list.data = append(list.data, list.count<<4|links, uint8(min(max(length, 1), 255)))
		}
		list.last, list.count, list.title = number, 0, false
	}
	v.current = ids
	return length
}

// DateTerm returns the term of the entries of one day. Such terms sort by date.
func DateTerm(d entry.Date) string {
	return DatePrefix + string([]byte{byte(d >> 16), byte(d >> 8), byte(d)})
}

// TermDate is the inverse of [DateTerm].
func TermDate(term string) entry.Date {
	return entry.Date(term[1])<<16 | entry.Date(term[2])<<8 | entry.Date(term[3])
}

// labelOf returns the few words before a leading colon, which name who or what
// an entry is about.
func labelOf(text string) string {
	label, rest, ok := strings.Cut(text[:min(len(text), 48)], ":")
	if !ok || strings.Count(label, " ") > 2 || rest == "" || rest[0] != ' ' && rest[0] != '*' {
		return ""
	}
	return label
}

// sorted returns the lists in the order of their terms.
func (v *inverter) sorted() []*postingList {
	// Most comparisons are settled by the first bytes, without a look at the term.
	type keyed struct {
		head uint64
		list *postingList
	}
	order := make([]keyed, 0, len(v.lists))
	for i := range v.lists {
		if list := &v.lists[i]; list.data != nil {
			var head [8]byte
			copy(head[:], list.term)
			order = append(order, keyed{binary.BigEndian.Uint64(head[:]), list})
		}
	}
	slices.SortFunc(order, func(a, b keyed) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return strings.Compare(a.list.term, b.list.term)
	})
	lists := make([]*postingList, len(order))
	for i := range order {
		lists[i] = order[i].list
	}
	return lists
}

// postings joins the sorted lists of successive stretches of entries, stores
// them with their dictionary, and returns that.
func (e *encoder) postings(stretches [][]*postingList) ref {
	const blockTerms = 64
	var directory, block encoder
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
			return e.put(directory)
		}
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
func (l *layer) appendLive(postings []Posting, at ref) []Posting {
	if len(l.live) == 0 {
		return postings
	}
	d, live, local := l.read(at), l.live, 0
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
			if live = live[1:]; len(live) == 0 {
				return postings
			}
		}
		if local >= live[0].first {
			number := int32(live[0].number + local - live[0].first)
			postings = append(postings, Posting{number, bits[0] >> 4, bits[1], bits[0] >> 2 & 3, bits[0] & 3})
		}
	}
	return postings
}
