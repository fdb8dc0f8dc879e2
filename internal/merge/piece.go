package merge

import (
	"strconv"
	"strings"

	"heed/internal/disk"
	"heed/internal/likeness"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A piece is what a merge keeps or drops as a whole: an entry, the frontmatter,
// or one other line, such as a heading.
type piece struct {
	// key is the same for the same piece in each version, and unique within one.
	key string
	// gap is the blank lines and dividers above the piece.
	gap string
	// text is whole lines, each ending in a newline.
	text string
	// entry is nil for a piece that is none.
	entry *entry.Entry
	// words is set when first needed.
	words *likeness.Wording
}

// A version is one state of a file, as pieces.
type version struct {
	pieces []*piece
	byKey  map[string]*piece
	// tail is the blank lines at the end.
	tail        string
	newestFirst bool
}

const frontmatterKey = "\x00frontmatter"

// split cuts a file into pieces. Their keys are not yet unique.
func split(f reader.File) *version {
	doc := reader.Read(f)
	v := &version{newestFirst: doc.NewestFirst}
	add := func(key, text string, e *entry.Entry) {
		v.pieces = append(v.pieces, &piece{key: key, gap: v.tail, text: text, entry: e})
		v.tail = ""
	}
	at := frontmatterEnd(f.Text)
	if at > 0 {
		add(frontmatterKey, f.Text[:at], nil)
	}
	addLines := func(text string) {
		for line := range strings.Lines(text) {
			bare := strings.TrimSpace(line)
			if bare == "" || bare == "---" && v.tail != "" {
				v.tail += line
			} else {
				add("line "+bare, line, nil)
			}
		}
	}
	for i := range doc.Entries {
		e := &doc.Entries[i]
		if e.Start < at {
			continue // the frontmatter's description, standing in for a body
		}
		addLines(f.Text[at:e.Start])
		text := strings.TrimRight(f.Text[e.Start:e.End], "\n") + "\n"
		add(e.Identify().String()+e.Comment.Get(entry.Call), text, e)
		at = e.Start + len(text)
	}
	addLines(f.Text[at:])
	return v
}

func frontmatterEnd(text string) int {
	const fence = "---\n"
	inner, _, closed := strings.Cut(text, "\n"+fence)
	if !strings.HasPrefix(text, fence) || !closed || strings.Contains(inner, "\n\n") {
		return 0
	}
	return len(inner) + 1 + len(fence)
}

// identify makes the keys of all versions unique. What is new or recurs is told
// apart by the line that it stands under, since "Port 8080" under Staging is not
// "Port 8080" under Production, and then by its number there.
func identify(base *version, sides ...*version) {
	versions := append([]*version{base}, sides...)
	distinct := map[string]bool{frontmatterKey: true}
	for _, p := range base.pieces {
		distinct[p.key] = true
	}
	for _, v := range versions {
		seen := map[string]bool{}
		for _, p := range v.pieces {
			distinct[p.key] = distinct[p.key] && !seen[p.key]
			seen[p.key] = true
		}
	}
	for _, v := range versions {
		under, count := "", map[string]int{}
		for _, p := range v.pieces {
			if !distinct[p.key] {
				placed := under + "\n" + p.key
				count[placed]++
				p.key = disk.Key(placed, strconv.Itoa(count[placed]))
			}
			if p.entry == nil {
				under = p.key
			}
		}
		v.index()
	}
}

func (v *version) index() {
	v.byKey = make(map[string]*piece, len(v.pieces))
	for _, p := range v.pieces {
		v.byKey[p.key] = p
	}
}

func (v *version) has(key string) bool { return v.byKey[key] != nil }

// opens reports whether the piece would take in a list item put after it.
func (p *piece) opens() bool { return p.entry == nil || strings.HasPrefix(p.text, "#") }

// leads reports whether the entries below the piece need it to be read rightly,
// as they do a heading, "Never:" or a table's first rows.
func (p *piece) leads() bool {
	text := strings.Trim(p.text, " *_\n")
	return p.key == frontmatterKey ||
		p.entry == nil && (strings.HasPrefix(text, "#") || strings.HasSuffix(text, ":") || strings.Contains(text, "|"))
}

// isItem reports whether the piece is a list item or a table row.
func (p *piece) isItem() bool {
	marker, _, _ := strings.Cut(strings.TrimLeft(p.text, " 0123456789"), " ")
	return len(marker) == 1 && strings.ContainsAny(marker, "-*+.)|")
}
