package index

import (
	"slices"
	"strings"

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

// An inverter gathers the postings of a layer's entries.
type inverter struct {
	words map[string][]int32 // a word's terms, since stemming is the cost
	ids   map[string]int32
	lists []postingList

	current  []int32 // the terms of the entry at hand
	headings []string
	titled   []int32
	scratch  []string
}

type postingList struct {
	term  string
	data  encoder
	last  int32
	count uint8
	title bool
	// telling is set unless the term is vague, as the verb of a commit is.
	telling bool
}

func newInverter() *inverter {
	return &inverter{words: map[string][]int32{}, ids: map[string]int32{}}
}

func (v *inverter) id(term string) int32 {
	id, ok := v.ids[term]
	if !ok {
		id = int32(len(v.lists))
		v.ids[term], v.lists = id, append(v.lists, postingList{term: term, telling: terms.Weight(term) == 1})
	}
	return id
}

func (v *inverter) appendTerms(ids []int32, text string) []int32 {
	for _, word := range terms.Words(text) {
		if known, ok := v.words[word]; ok {
			ids = append(ids, known...)
			continue
		}
		start := len(ids)
		v.scratch = terms.Append(v.scratch[:0], word)
		for _, term := range v.scratch {
			ids = append(ids, v.id(term))
		}
		if len(word) < 32 {
			v.words[word] = slices.Clone(ids[start:])
		}
	}
	return ids
}

// addFile indexes a file's entries from the given number on, and returns how
// many terms they have.
func (v *inverter) addFile(f *memory.File, entries []entry.Entry, first int) (total int) {
	subject := ""
	switch name := f.Name(); {
	case f.Role == entry.Decision:
		subject = f.Role.String()
	case (f.Role == entry.Knowledge || f.Role == entry.Archive) && !strings.EqualFold(name, memory.KnowledgeBase):
		subject = name[:len(name)-len(".md")]
	}
	for i := range entries {
		e := &entries[i]
		if i == 0 || !slices.Equal(e.Headings, v.headings) {
			v.headings = e.Headings
			v.titled = v.appendTerms(v.titled[:0], subject+" "+strings.Join(e.Headings, " "))
		}
		links := neighbours(entries, i, -1)<<2 | neighbours(entries, i, 1)
		total += v.add(e, int32(first+i), links)
	}
	return total
}

// neighbours counts in a daily log only. In a list of rules or facts, an entry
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
	} else if length > 0 && v.lists[ids[0]].telling {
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
		list.data.int(int(number - list.last))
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

// write stores the postings and the dictionary, and returns the latter.
func (v *inverter) write(e *encoder) ref {
	const blockTerms = 64
	lists := slices.DeleteFunc(v.lists, func(l postingList) bool { return len(l.data) == 0 })
	order := make([]*postingList, len(lists))
	for i := range lists {
		order[i] = &lists[i]
	}
	slices.SortFunc(order, func(a, b *postingList) int { return strings.Compare(a.term, b.term) })
	var directory, block encoder
	directory.int((len(order) + blockTerms - 1) / blockTerms)
	for chunk := range slices.Chunk(order, blockTerms) {
		block = block[:0]
		block.int(len(*e))
		for _, list := range chunk {
			block.string(list.term)
			block.int(e.put(list.data).length)
		}
		directory.string(chunk[0].term)
		directory.ref(e.put(block))
	}
	return e.put(directory)
}

func (e *encoder) put(blob []byte) ref {
	start := len(*e)
	*e = append(*e, blob...)
	return e.seal(start)
}

// appendLive appends the postings of entries that are still in their files.
func (l *layer) appendLive(postings []Posting, at ref) []Posting {
	d, live, local := l.read(at), l.live, 0
	postings = slices.Grow(postings, len(d)/3)
	for d != "" {
		local += d.int()
		bits := d.take(2)
		for len(live) > 0 && local >= live[0].first+live[0].count {
			live = live[1:]
		}
		if len(live) > 0 && local >= live[0].first {
			number := int32(live[0].number + local - live[0].first)
			postings = append(postings, Posting{number, bits[0] >> 4, bits[1], bits[0] >> 2 & 3, bits[0] & 3})
		}
	}
	return postings
}
