package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// A leadIn is a line such as "Never:", with the run of entries under it.
type leadIn struct{ start, end, first, entries int }

// Cut returns the text that was read, less the entries that pick accepts. A
// line that led only those goes too, or it would lead whatever comes next.
func (d *Document) Cut(text string, pick func(*entry.Entry) bool) string {
	picked := make([]bool, len(d.Entries))
	for i := range d.Entries {
		picked[i] = pick(&d.Entries[i])
	}
	orphans := map[int]leadIn{}
	for _, l := range d.leadIns {
		if l.entries > 0 && !slices.Contains(picked[l.first:l.first+l.entries], false) {
			orphans[l.first] = l
		}
	}
	var kept strings.Builder
	from := 0
	cut := func(start, end int) {
		kept.WriteString(text[from:start])
		from = end
	}
	for i := range d.Entries {
		if l, ok := orphans[i]; ok {
			cut(l.start, l.end)
		}
		if picked[i] {
			cut(d.Entries[i].Start, d.Entries[i].End)
		}
	}
	return kept.String() + text[from:]
}
