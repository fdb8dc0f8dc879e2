package store

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/terms"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// topicKeys returns what other spellings of a topic's name have in common:
// its stems in any order, and its letters run together.
func topicKeys(name string) []string {
	words := strings.FieldsFunc(strings.TrimSuffix(name, ".md"), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '+' && r != '#'
	})
	if len(words) > 1 && slices.Contains([]string{"project", "feedback", "reference", "user", "topic"}, strings.ToLower(words[0])) {
		words = words[1:]
	}
	var stems []string
	for _, word := range words {
		made := terms.Of(word)
		if len(made) != 1 || strings.ContainsAny(word, "+#") {
			made = []string{strings.ToLower(word)}
		}
		stems = append(stems, made...)
	}
	slices.Sort(stems)
	joined := strings.ToLower(strings.Join(words, ""))
	if made := terms.Of(joined); len(made) == 1 && !strings.ContainsAny(joined, "+#") {
		joined = made[0]
	}
	return slices.DeleteFunc([]string{strings.Join(stems, " "), joined}, func(key string) bool { return key == "" })
}

// FindTopic returns the scope's file on a topic, under any spelling of any of
// the names, or nil.
func (s *Store) FindTopic(scope string, names ...string) *memory.File {
	var wanted []string
	for _, name := range names {
		wanted = append(wanted, topicKeys(name)...)
	}
	is := func(name string) bool {
		return slices.ContainsFunc(topicKeys(name), func(key string) bool { return slices.Contains(wanted, key) })
	}
	linked := ""
	if core := s.Memory.Core(scope); core != nil {
		text, _ := core.Text()
		for line := range strings.Lines(text) {
			_, title, _ := strings.Cut(line, "[")
			if title, _, _ = strings.Cut(title, "]("); memory.Link(line) != "" && is(title) {
				linked = path.Join(path.Dir(core.Path), memory.Link(line))
			}
		}
	}
	x := s.Index()
	var named *memory.File
	for i := range x.Files {
		f := &x.Files[i]
		switch {
		case f.Scope != scope || f.Role != entry.Knowledge || f.Archived:
		case is(f.Name()):
			return f.File
		case named == nil && (f.Path == linked || is(x.Details(f).Topic.Name)):
			named = f.File
		}
	}
	return named
}

// Topic returns the file for a topic, with the header that it gets if it is new.
func (s *Store) Topic(scope, name string) (f *memory.File, header string, err error) {
	name = strings.TrimSuffix(memory.SafeLine(name), ".md")
	slug := Slug(name)
	if slug == "" || strings.ContainsAny(name, `/\`) && strings.Contains(name, "..") || strings.HasPrefix(name, "/") {
		return nil, "", problem.New("name it in a few words, such as \"label printer\"", "%q cannot be a topic's name", plain.Clip(name, 60))
	}
	if core := s.Memory.Core(scope); name+".md" == memory.CoreFile {
		return cmp.Or(core, s.Memory.In(scope, memory.CoreFile)), Header(entry.Core), nil
	}
	if f := s.FindTopic(scope, name); f != nil {
		return f, "", nil
	}
	if f = s.Memory.In(scope, slug+".md"); f.Role != entry.Knowledge {
		f = s.Memory.In(scope, "notes-"+slug+".md")
	}
	return f, topicHeader(name), nil
}

func topicHeader(name string) string {
	return "---\nname: " + strconv.Quote(name) + "\ndescription: " + strconv.Quote(describe(name)) + "\n---\n\n"
}

// describe gives no fact, since a description is not changed along with the facts.
func describe(name string) string { return "Notes on " + name }

// Slug returns a name as a file name that cannot act as a path.
func Slug(name string) string {
	name = strings.NewReplacer("+", "p", "#", "sharp").Replace(strings.ToLower(name))
	slug := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }), "-")
	return strings.ToValidUTF8(slug[:min(len(slug), 80)], "")
}

// redescribe keeps a topic's description from repeating a fact that was replaced.
func redescribe(text, description, replaced string) string {
	key := strings.Index(text, "\ndescription:")
	if key < 0 || description == "" || !strings.Contains(strings.ToLower(replaced), strings.ToLower(strings.TrimRight(description, "."))) {
		return text
	}
	name := reader.Read(reader.File{Role: entry.Knowledge, Text: text}).Topic.Name
	end := key + 1 + strings.IndexAny(text[key+1:], "\r\n")
	if end <= key || !strings.Contains(text[key:end], description) {
		return text
	}
	return text[:key] + "\ndescription: " + strconv.Quote(describe(cmp.Or(name, "this topic"))) + text[end:]
}

// Indexes reports whether a core file's text is an index that should list a
// file. A curated core with a link or two lists only files with frontmatter.
func Indexes(core string, doc *memory.Document) bool {
	links, items, titled := 0, 0, false
	for line := range strings.Lines(core) {
		switch {
		case memory.Link(line) != "":
			links++
		case strings.HasPrefix(line, "#"):
			titled = titled || strings.HasPrefix(line, "# ") && strings.Contains(strings.ToLower(line), "index")
		case strings.TrimSpace(line) != "":
			items++
		}
	}
	if doc.Topic.Name+doc.Topic.Description != "" {
		return titled || links > 0
	}
	name := strings.ToLower(doc.File.Name())
	return (titled || links > items) && name != memory.KnowledgeBase && name != "readme.md"
}

// IndexTopic gives a topic file its index line, if its scope has an index.
func (s *Store) IndexTopic(f *memory.File) error { return s.indexTopic(f, nil) }

// FollowTopic is [Store.IndexTopic], and also gives the line the file's
// description if that is no longer was.
func (s *Store) FollowTopic(f *memory.File, was string) error { return s.indexTopic(f, &was) }

func (s *Store) indexTopic(f *memory.File, was *string) error {
	core := s.Memory.Core(f.Scope)
	if core == nil || f.Role != entry.Knowledge || f.Archived || s.DryRun {
		return nil
	}
	doc, err := f.Read()
	if err != nil || doc.Text == "" {
		return err
	}
	target, _ := disk.Within(path.Dir(core.Path), f.Path)
	note := indexText(doc.Topic.Description)
	return s.Change(core, "", func(text string) (string, error) {
		if !Indexes(text, doc) {
			return text, nil
		}
		at, last := 0, len(text)
		for line := range strings.Lines(text) {
			start := at
			if at += len(line); memory.Link(line) == "" {
				continue
			}
			if path.Clean(memory.Link(line)) != target {
				if !strings.HasPrefix(strings.TrimSpace(line), "|") {
					last = at
				}
				continue
			}
			if note == "" || was == nil || doc.Topic.Description == *was || strings.HasPrefix(strings.TrimSpace(line), "|") {
				return text, nil
			}
			link := strings.Index(line, "](")
			link += strings.Index(line[link:], ")") + 1
			return text[:start+link] + entry.Because + note + text[start+len(strings.TrimRight(line, "\r\n")):], nil
		}
		title := strings.NewReplacer("[", "(", "]", ")").Replace(indexText(cmp.Or(doc.Topic.Name, strings.TrimSuffix(f.Name(), ".md"))))
		line := "- [" + title + "](" + linkTo(target) + ")"
		if note != "" {
			line += entry.Because + note
		}
		return splice(text, last, line+"\n"), nil
	})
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

// retireTopic archives a topic file whose last entry has gone, since its
// description would take that entry's place, and takes its index line out.
func (s *Store) retireTopic(f *memory.File) error {
	doc, err := f.Read()
	if err != nil || doc.Topic == (reader.Topic{}) || f.Role != entry.Knowledge || s.DryRun {
		return err
	}
	_, body, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(doc.Text), "---"), "\n---")
	if len(reader.Read(f.Source(body)).Entries) > 0 {
		return nil
	}
	err = s.Change(s.Memory.InArchive(f.Scope, f.Name()), "", func(text string) (string, error) {
		return splice(text, len(text), memory.Safe(doc.Text)), nil
	})
	if err == nil {
		err = s.RemoveIf(f, doc.Text)
	}
	if core := s.Memory.Core(f.Scope); err == nil && core != nil {
		err = s.Cut(core, func(*memory.Document) func(*entry.Entry) bool {
			return func(e *entry.Entry) bool { return path.Join(path.Dir(core.Path), memory.Link(e.Text)) == f.Path }
		})
	}
	return err
}

// RemoveIf deletes a file if it still has the given text.
func (s *Store) RemoveIf(f *memory.File, text string) error {
	w, err := s.lock(f)
	if err != nil {
		return err
	}
	defer w.Unlock()
	if now, err := w.Text(); err != nil || now != text {
		return err
	}
	defer s.Refresh()
	s.Record(f, false, text, "")
	return w.Remove()
}
