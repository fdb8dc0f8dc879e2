package keep

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// largeFile is the size from which only the lines that matter are parsed, so
// that a write to a huge file stays quick. Such a file is followed block by block.
const largeFile = 512 << 10

// A version is one text of a file, read into entries.
type version struct {
	*memory.Document
	index map[key]int
	// recurs has the keys of the entries whose words stand under several headings.
	recurs map[key]bool
	lift   func(*entry.Entry) string
	// bulk is the text of a bulk file, which is not read.
	bulk string
}

func parse(f *memory.File, text string) *version {
	v := &version{Document: f.Parse(text), index: map[key]int{}, recurs: map[key]bool{}}
	for i := range slices.Backward(v.Entries) {
		if e := &v.Entries[i]; e.Archived == f.Archived {
			name := keyOf(f.Path, e)
			if later, ok := v.index[name]; ok && under(&v.Entries[later]) != under(e) {
				v.recurs[name] = true
			}
			v.index[name] = i
		}
	}
	return v
}

// Parsed keeps the texts that one process has read. Most branches have the same
// text, and so do successive looks. A nil one keeps nothing.
type Parsed map[source]*version

type source struct {
	path, text string
	role       entry.Kind
}

func (p Parsed) parse(f *memory.File, text string) *version {
	from := source{f.Path, text, f.Role}
	v := p[from]
	if v == nil {
		v = parse(f, text)
	}
	if p != nil {
		p[from] = v
	}
	return v
}

// entry returns the entry that a key is, or is part of. It is nil if the version lacks it.
func (v *version) entry(k key) *entry.Entry {
	if i := v.find(k.whole()); i >= 0 {
		return &v.Entries[i]
	}
	return nil
}

// find returns the index of the entry with a key, or -1.
func (v *version) find(k key) int {
	words := key{Path: k.Path, Wording: k.Wording}
	first, ok := v.index[words]
	switch {
	case !ok:
		return -1
	case k.Twin == "" || twinKey(k.Path, &v.Entries[first]) == k:
		return first
	case !v.recurs[words]:
		return -1
	}
	return slices.IndexFunc(v.Entries, func(e entry.Entry) bool {
		return e.Archived == v.File.Archived && twinKey(k.Path, &e) == k
	})
}

// keyBeyond returns the key by which an entry is followed. The first use of some
// words needs no heading, so that it stays the same item when it is moved.
func (v *version) keyBeyond(base *version, e *entry.Entry) key {
	name := keyOf(v.File.Path, e)
	if !v.recurs[name] || v.entry(name) == e && !base.has(name) {
		return name
	}
	if twin := twinKey(name.Path, e); parse(v.File, v.lifted(e)).has(twin) {
		return twin
	}
	return name // its heading would not be written back with it
}

func (v *version) lifted(e *entry.Entry) string {
	if v.lift == nil {
		v.lift = v.Lifter()
	}
	return v.lift(e)
}

func (v *version) has(k key) bool {
	e := v.entry(k)
	switch {
	case k.isBulk():
		return v.bulk != ""
	case e == nil:
		return false
	case k.Guard != "":
		return slices.ContainsFunc(e.Guards, func(g entry.Guard) bool { return g.String() == k.Guard })
	case k.Mark != "":
		return hasMark(e.Comment, k.Mark)
	}
	return true
}

// hasMark takes a higher count or a later check to include the earlier ones.
func hasMark(c entry.Comment, mark string) bool {
	name, value, _ := strings.Cut(mark, ":")
	found, ok := c.Lookup(name)
	switch name {
	case entry.Confirmed:
		return c.Confirmations() >= entry.Comment(mark).Confirmations()
	case entry.Checked:
		return found >= value
	}
	return ok && found == value
}

// beyond returns the keys of what v has and base lacks, in the file's order.
func (v *version) beyond(base *version) (keys []key) {
	if v.bulk != "" {
		return []key{{Path: v.File.Path, Wording: bulkWording}}
	}
	for i := range v.Entries {
		e := &v.Entries[i]
		whole := v.keyBeyond(base, e)
		if v.entry(whole) != e {
			continue
		}
		parts := []key{whole}
		for _, g := range e.Guards {
			parts = append(parts, key{Path: whole.Path, Wording: whole.Wording, Twin: whole.Twin, Guard: g.String()})
		}
		if base.has(whole) { // a new entry's comment is in its text
			for _, mark := range marks(e.Comment) {
				parts = append(parts, key{Path: whole.Path, Wording: whole.Wording, Twin: whole.Twin, Mark: mark})
			}
		}
		keys = append(keys, slices.DeleteFunc(parts, base.has)...)
	}
	return keys
}

// writtenAt returns when the entries of some keys were written. An entry that
// goes while another of its time comes has been reworded.
func (v *version) writtenAt(keys []key) map[string]bool {
	times := map[string]bool{}
	for _, name := range keys {
		if e := v.entry(name); e != nil {
			times[writtenAt(e)] = true
		}
	}
	return times
}

// marks returns the words of a comment that confirming and curating change.
func marks(c entry.Comment) []string {
	names := []string{
		entry.Confirmed, entry.Checked, entry.Until, entry.Also, entry.Pinned, entry.Promoted, entry.Reviewed,
	}
	return slices.DeleteFunc(strings.Fields(string(c)), func(word string) bool {
		name, _, _ := strings.Cut(word, ":")
		return !slices.Contains(names, name)
	})
}

// describe copies into an item what the version says of its entry.
func (v *version) describe(it *Item) {
	if it.isBulk() {
		v.describeBulk(it)
		return
	}
	i := v.find(it.whole())
	e := &v.Entries[i]
	bare := func(text string) string {
		text = memory.Safe(strings.ReplaceAll(text, "\r\n", "\n"))
		for _, g := range e.Guards {
			text = strings.Replace(text, "\n  - "+g.String()+"\n", "\n", 1)
		}
		return text
	}
	it.ID, it.Kind, it.Archived, it.Written = e.ID, e.Kind, e.Archived, writtenAt(e)
	it.Opening = openingOf(v.Text[e.Start:e.End])
	it.Text, it.Header, it.Source = bare(v.lifted(e)), bare(v.header()), ""
	from := len(v.header())
	if i > 0 {
		from = v.Entries[i-1].End
	}
	if source := bare(v.Text[min(from, e.End):e.End]); source != it.Text {
		it.Source = source
	}
}

// header returns the text before the first entry.
func (v *version) header() string {
	const longest = 4 << 10
	if start := v.Entries[0].Start; start <= longest {
		return v.Text[:start]
	}
	return ""
}

// blocks returns those blocks of a text that pick accepts. A block is a line with the
// indented ones under it. Headings and the like are left out, and a row gets the head
// of its table, so that each reads the same in any company.
func blocks(text string, pick func(block string) bool) string {
	var picked strings.Builder
	start, end := 0, 0
	previous, tableHead := "", ""
	flush := func() {
		block := text[start:end]
		opening := entry.Opening(block)
		isProse := opening != "" && !strings.ContainsAny(opening[:1], "#|`~<") && !strings.HasSuffix(opening, ":")
		isRow := tableHead != "" && strings.HasPrefix(block, "|")
		if !isRow {
			tableHead = ""
		}
		if !isRow && strings.HasPrefix(previous, "|") && strings.Trim(block, "|-: \t\r\n") == "" && opening != "" {
			tableHead = previous + block
		}
		previous = block
		if !isProse && !isRow || !pick(block) {
			return
		}
		picked.WriteString(tableHead + strings.TrimSuffix(block, "\n") + "\n")
		if !strings.HasPrefix(block, "- ") || memory.Day(block[2:]) == 0 {
			picked.WriteString("\n")
		}
	}
	for line := range strings.Lines(text) {
		if line[0] != ' ' && line[0] != '\t' {
			flush()
			start = end
		}
		end += len(line)
	}
	flush()
	return picked.String()
}

// openingOf names a block by its first line, less its comment.
func openingOf(block string) uint64 { return xxhash.Sum64String(entry.Opening(block)) }

// compare reads two texts of a file. Of large ones it leaves out what they share.
func (p Parsed) compare(f *memory.File, before, after string) (old, now *version) {
	if before == "" && isBulk(f, after) {
		return parse(f, ""), unread(f, after)
	}
	if max(len(before), len(after)) > largeFile {
		before, after = difference(before, after)
		if strings.Count(after, "\n") > mostItems || strings.Count(before, "\n") > mostItems {
			before, after = "", ""
		}
	}
	return p.parse(f, before), p.parse(f, after)
}

// difference returns the blocks that only one of two texts has.
func difference(before, after string) (removed, added string) {
	// Most changes are some lines at the end, and a search for each is quicker than reading it all.
	const someLines = 64 << 10
	end, appended := strings.CutPrefix(after, before)
	if appended && len(end) < someLines && strings.HasSuffix(before, "\n") && strings.HasPrefix(end, "- ") {
		return "", blocks(end, func(block string) bool { return !strings.Contains(before, "\n"+block) })
	}
	return without(before, after), without(after, before)
}

// without returns the blocks of text that other lacks.
func without(text, other string) string {
	shared := map[string]bool{}
	blocks(other, func(block string) bool {
		shared[block] = true
		return false
	})
	return blocks(text, func(block string) bool { return !shared[block] })
}
