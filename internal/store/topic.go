package store

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// Topics finds a scope's topic files under any spelling of their names.
type Topics struct{ byFileName, byTitle map[string]*memory.File }

// Topics returns the topics that a scope has now.
func (s *Store) Topics(scope string) *Topics {
	titles := map[string]string{}
	if core := s.Memory.Core(scope); core != nil {
		text, _ := core.Text()
		for line := range strings.Lines(text) {
			if link := memory.Link(line); link != "" {
				_, title, _ := strings.Cut(line, "[")
				titles[path.Join(path.Dir(core.Path), link)], _, _ = strings.Cut(title, "](")
			}
		}
	}
	t, x := &Topics{map[string]*memory.File{}, map[string]*memory.File{}}, s.Index()
	for i := range x.Files {
		if f := &x.Files[i]; f.Scope == scope && f.Role == entry.Knowledge && !f.Archived {
			t.Add(f.File, titles[f.Path], x.Details(f).Topic.Name)
		}
	}
	return t
}

// Add makes a file known by its own name and by some titles. The first file
// to have a name keeps it.
func (t *Topics) Add(f *memory.File, titles ...string) {
	add := func(to map[string]*memory.File, name string) {
		for _, key := range topicKeys(name) {
			to[key] = cmp.Or(to[key], f)
		}
	}
	add(t.byFileName, f.Name())
	for _, title := range slices.Compact(titles) {
		add(t.byTitle, title)
	}
}

// Find returns the file on a topic that has any of the names, or nil.
func (t *Topics) Find(names ...string) (found *memory.File) {
	for _, known := range [...]map[string]*memory.File{t.byFileName, t.byTitle} {
		for _, name := range names {
			for _, key := range topicKeys(name) {
				found = cmp.Or(found, known[key])
			}
		}
	}
	return found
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
	if f := s.Topics(scope).Find(name); f != nil {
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
