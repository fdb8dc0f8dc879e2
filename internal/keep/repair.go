package keep

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A Repair is what one file of this checkout is owed.
type Repair struct {
	Path string
	Kind entry.Kind
	// Add are items to write. Cut are forgotten entries and lifted guards that git has brought back.
	Add, Cut []*Item
}

// Discarded counts the entries that git took away, as against those that only waited for it.
func (r *Repair) Discarded() int {
	return len(byEntry(slices.DeleteFunc(slices.Clone(r.Add), func(it *Item) bool { return it.Deferred })))
}

// Apply returns the file's text with the repair made. An empty file is given
// header first, unless its own is known.
func (r *Repair) Apply(f *memory.File, header, text string, today entry.Date) (string, error) {
	if len(r.Cut) > 0 {
		cut := map[key]*Item{}
		for _, it := range r.Cut {
			cut[it.key], text = it, withoutGuard(f, text, it)
		}
		text = f.Parse(text).Cut(text, func(e *entry.Entry) bool {
			it := cut[keyOf(f.Path, e)]
			return it != nil && it.forgets(e)
		})
	}
	for _, it := range r.Add {
		text = cmp.Or(text, it.bulk)
	}
	present := parse(f, text)
	var missing [][]*Item
	var parts []*Item
	for _, group := range byEntry(r.Add) {
		if present.has(group[0].whole()) {
			parts = append(parts, group...)
		} else if !group[0].isPart() && !group[0].isBulk() {
			missing = append(missing, group)
		}
	}
	text, err := withEntries(f, header, text, missing, today)
	if err == nil {
		text, err = withParts(f, text, parts)
	}
	if err != nil {
		return "", problem.In(f.Path, "mend the file by hand; what it lacks holds meanwhile", err)
	}
	return text, nil
}

// withoutGuard takes out the line of an item that is a guard.
func withoutGuard(f *memory.File, text string, it *Item) string {
	if it.Guard == "" {
		return text
	}
	lines := strings.SplitAfter(text, "\n")
	if e := parse(f, text).entry(it.key); e != nil {
		for _, g := range e.Guards {
			if g.String() == it.Guard && g.Line > e.Line && g.Line <= len(lines) {
				lines[g.Line-1] = ""
			}
		}
	}
	return strings.Join(lines, "")
}

var errUnreadable = errors.New("an entry that git discarded would not read the same in it")

// withEntries adds entries, each with its parts, to a file's text.
func withEntries(f *memory.File, header, text string, groups [][]*Item, today entry.Date) (string, error) {
	if len(groups) == 0 {
		return text, nil
	}
	var lines, source strings.Builder
	for _, group := range groups {
		whole, _ := withParts(alone(group[0]), group[0].Text, group) // a part that does not fit stays owed
		lines.WriteString(whole)
		if len(group) == 1 {
			whole = cmp.Or(group[0].Source, whole)
		}
		source.WriteString(whole)
	}
	hasAll := func(v *version) bool {
		return !slices.ContainsFunc(groups, func(group []*Item) bool { return !v.has(group[0].key) })
	}
	if own := groups[0][0].Header; text == "" {
		// A file that went whole comes back with its headings, if they still lead the same entries.
		if v := parse(f, own+source.String()); hasAll(v) && len(v.index) == len(groups) {
			return v.Text, nil
		}
		text = header
		if matter, _, ok := strings.Cut(own, "\n---\n"); ok && strings.HasPrefix(own, "---\n") {
			text = matter + "\n---\n\n"
		}
	}
	text, err := reader.InsertLifted(f.Source(text), lines.String(), today)
	if err != nil {
		return "", err
	}
	if !hasAll(parse(f, text)) {
		return "", errUnreadable
	}
	return text, nil
}

// withParts gives the entries of a text the guards and marks among items. With
// an error it returns the text as far as it got.
func withParts(f *memory.File, text string, items []*Item) (string, error) {
	for _, it := range items {
		if !it.isPart() {
			continue
		}
		v := parse(f, text)
		e := v.entry(it.key)
		if e == nil || v.has(it.key) {
			continue
		}
		changed, err := withPart(f.Source(text), e, it)
		if err != nil {
			return text, err
		}
		text = changed
	}
	return text, nil
}

func withPart(f reader.File, e *entry.Entry, it *Item) (string, error) {
	if name, value, valued := strings.Cut(it.Mark, ":"); valued {
		return reader.SetComment(f, e, e.Comment.With(name, value))
	} else if name != "" {
		return reader.SetComment(f, e, e.Comment.Marked(name))
	}
	guarded := "- 2000-01-01: A rule\n  - " + it.Guard + "\n"
	read := reader.Read(reader.File{Role: entry.Correction, Text: guarded}).Entries
	if len(read) != 1 || len(read[0].Guards) != 1 {
		return "", errUnreadable
	}
	at, lines, err := reader.AddGuard(f, e, read[0].Guards[0])
	if err != nil {
		return "", err
	}
	return f.Text[:at] + lines + f.Text[at:], nil
}
