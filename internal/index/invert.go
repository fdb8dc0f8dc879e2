package index

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/internal/terms"
	"heed/pkg/memory/entry"
)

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
	return &inverter{
		words: make(map[uint64]stretch, words), ids: make(map[string]int32, words),
		lists: make([]postingList, 0, words),
	}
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

// appendMarked appends the terms of a text, each behind a prefix.
func (v *inverter) appendMarked(ids []int32, prefix, text string) []int32 {
	start := len(ids)
	ids = v.appendTerms(ids, text)
	for i := start; i < len(ids); i++ {
		ids[i] = v.id(prefix + v.lists[ids[i]].term)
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
func (v *inverter) addFile(p *part, first int, own stretch) (total int) {
	f, entries, subject := p.file, p.entries, ""
	switch name := f.Name(); {
	case f.Role == entry.Decision:
		subject = f.Role.String()
	case (f.Role == entry.Knowledge || f.Role == entry.Archive) && !f.General():
		subject = name[:len(name)-len(".md")]
	}
	start := max(int(own.start)-first, 0)
	for i := start; i < min(len(entries), int(own.end)-first); i++ {
		e := &entries[i]
		if i == start || !slices.Equal(e.Headings, v.headings) {
			v.headings = e.Headings
			v.titled = v.appendTerms(v.titled[:0], subject+" "+strings.Join(e.Headings, " "))
		}
		// In a list of rules or facts, an entry is not relevant by being next door.
		// What is appended stands under the headings of the entry before it.
		follows := i == 0 && p.before > 0 || i > 0 && slices.Equal(entries[i-1].Headings, e.Headings)
		total += v.add(e, int32(first+i), follows && e.Kind == entry.Daily)
	}
	return total
}

func (v *inverter) add(e *entry.Entry, number int32, follows bool) int {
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
		ids = v.appendMarked(ids, LabelPrefix, label)
	} else if length > 0 && terms.Weight(v.lists[ids[0]].term) == 1 {
		ids = append(ids, v.id(LabelPrefix+v.lists[ids[0]].term))
	}
	if follows {
		ids = append(ids, v.id(Follows))
	}
	var mark uint8
	if e.Comment.Has(entry.Commit) {
		mark = commitBit
	} else if e.Kind != entry.Daily {
		if occasions, instructs := occasionsOf(e); instructs {
			ids = v.appendMarked(ids, OccasionPrefix, occasions)
		} else {
			ids = v.appendMarked(ids, LabelPrefix, occasions)
		}
	}
	for _, id := range ids {
		v.lists[id].count = min(v.lists[id].count+1, mostCount)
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
			list.data = append(list.data, 1|mark, 0)
		} else {
			list.data = append(list.data, list.count|mark, uint8(min(max(length, 1), 255)))
		}
		list.last, list.count, list.title = number, 0, false
	}
	v.current = ids
	return length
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
