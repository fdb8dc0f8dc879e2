package store

import (
	"cmp"
	"iter"
	"maps"
	"net/url"
	"path"
	"strings"
	"unicode"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A TopicIndex is a core file's text, seen as a list of topic files.
type TopicIndex struct {
	text string
	// lines has where the line of each linked file starts.
	lines map[string]int
	// end is where a new line goes.
	end    int
	others int
	titled bool
}

// ReadTopicIndex reads a core file's text.
func ReadTopicIndex(text string) *TopicIndex {
	t, at := &TopicIndex{text: text, lines: map[string]int{}, end: len(text)}, 0
	for line := range strings.Lines(text) {
		switch link := memory.Link(line); {
		case link != "":
			if _, known := t.lines[path.Clean(link)]; !known {
				t.lines[path.Clean(link)] = at
			}
			if !isRow(line) {
				t.end = at + len(line)
			}
		case strings.HasPrefix(line, "#"):
			t.titled = t.titled || strings.HasPrefix(line, "# ") && strings.Contains(strings.ToLower(line), "index")
		case strings.TrimSpace(line) != "":
			t.others++
		}
		at += len(line)
	}
	return t
}

// Links returns the files that have a line, by their paths from the index.
func (t *TopicIndex) Links() iter.Seq[string] { return maps.Keys(t.lines) }

func isRow(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "|") }

// Wants reports whether the text is an index that should list a file. A curated
// core with a link or two lists only files with frontmatter.
func (t *TopicIndex) Wants(doc *memory.Document) bool {
	if doc.Topic.Name+doc.Topic.Description != "" {
		return t.titled || len(t.lines) > 0
	}
	name := strings.ToLower(doc.File.Name())
	return (t.titled || len(t.lines) > t.others) && !doc.File.General() && name != "readme.md"
}

// note returns the bounds of what follows the link in a file's line.
func (t *TopicIndex) note(target string) (start, end int) {
	line, _, _ := strings.Cut(t.text[t.lines[target]:], "\n")
	link := strings.Index(line, "](")
	link += strings.Index(line[link:], ")") + 1
	return t.lines[target] + link, t.lines[target] + len(strings.TrimRight(line, "\r"))
}

// update returns the text with a new note in a file's line, if the old note was
// heed's own or the file's description is no longer was.
func (t *TopicIndex) update(doc *memory.Document, target string, was *string) string {
	start, end := t.note(target)
	old, note := strings.TrimPrefix(t.text[start:end], entry.Because), noteOn(doc)
	own := hasPlaceholder(doc) && (strings.HasPrefix(old, covers) || old == indexText(doc.Topic.Description))
	if note == "" || isRow(t.text[t.lines[target]:end]) || !own && (was == nil || doc.Topic.Description == *was) {
		return t.text
	}
	return t.text[:start] + entry.Because + note + t.text[end:]
}

// covers begins a note that heed has made from the words of a file.
const covers = "Covers: "

func hasPlaceholder(doc *memory.Document) bool {
	return doc.Topic.Description == describe(doc.Topic.Name)
}

// noteOn says what a file holds: its description, or its keywords if nobody has written one.
func noteOn(doc *memory.Document) string {
	var texts []string
	for i := range doc.Entries {
		texts = append(texts, doc.Entries[i].Text)
	}
	if hasPlaceholder(doc) {
		if keywords := search.Keywords(texts, 12); len(keywords) > 0 {
			return indexText(covers + strings.Join(keywords, ", "))
		}
	}
	return indexText(doc.Topic.Description)
}

// IndexTopics gives topic files of one scope their index lines, if it has an index.
func (s *Store) IndexTopics(files ...*memory.File) error { return s.indexTopics(files, nil) }

// FollowTopic is [Store.IndexTopics], and also gives the line the file's
// description if that is no longer was.
func (s *Store) FollowTopic(f *memory.File, was string) error {
	return s.indexTopics([]*memory.File{f}, &was)
}

func (s *Store) indexTopics(files []*memory.File, was *string) error {
	if len(files) == 0 {
		return nil
	}
	core := s.Memory.Core(files[0].Scope)
	var docs []*memory.Document
	for _, f := range files {
		if core == nil || f.Role != entry.Knowledge || f.Archived {
			continue
		}
		if doc, err := f.Read(); err != nil {
			return err
		} else if doc.Text != "" {
			docs = append(docs, doc)
		}
	}
	if len(docs) == 0 {
		return nil
	}
	return s.Change(core, "", func(text string) (string, error) {
		var added strings.Builder
		t, isNew := ReadTopicIndex(text), map[string]bool{}
		for _, doc := range docs {
			target, _ := disk.Within(path.Dir(core.Path), doc.File.Path)
			switch _, listed := t.lines[target]; {
			case !t.Wants(doc) || isNew[target]:
			case !listed:
				isNew[target] = true
				added.WriteString(indexLine(doc, target))
			default:
				if updated := t.update(doc, target, was); updated != t.text {
					t = ReadTopicIndex(updated)
				}
			}
		}
		if added.Len() == 0 {
			return t.text, nil
		}
		return splice(t.text, t.end, added.String()), nil
	})
}

func indexLine(doc *memory.Document, target string) string {
	title := indexText(cmp.Or(doc.Topic.Name, strings.TrimSuffix(doc.File.Name(), ".md")))
	line := "- [" + strings.NewReplacer("[", "(", "]", ")").Replace(title) + "](" + linkTo(target) + ")"
	if note := noteOn(doc); note != "" {
		line += entry.Because + note
	}
	return line + "\n"
}

func indexText(text string) string { return entry.Escape(plain.Clip(memory.SafeLine(text), 200)) }

func linkTo(target string) string {
	var b strings.Builder
	for _, r := range target {
		if r == '/' || r > unicode.MaxASCII && unicode.IsLetter(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(url.PathEscape(string(r)))
		}
	}
	return b.String()
}
