package store

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// Topic returns the file for a topic, with the header that it gets if it is new.
func (s *Store) Topic(scope, name string) (f *memory.File, header string, err error) {
	name = strings.TrimSuffix(memory.SafeLine(name), ".md")
	slug := Slug(name)
	if slug == "" || strings.ContainsAny(name, `/\`) && strings.Contains(name, "..") || strings.HasPrefix(name, "/") {
		const hint = `name it in a few words, such as "label printer"`
		return nil, "", problem.New(hint, "%q cannot be a topic's name", plain.Clip(name, 60))
	}
	if core := s.Memory.Core(scope); name+".md" == memory.CoreFile {
		return cmp.Or(core, s.Memory.In(scope, memory.CoreFile)), Header(entry.Core), nil
	}
	if f := s.View.Topics(scope).Find(name); f != nil {
		return f, "", nil
	}
	f = s.Memory.In(scope, slug+".md")
	if f.Role != entry.Knowledge {
		f = s.Memory.In(scope, "notes-"+slug+".md")
	}
	return f, topicHeader(name), nil
}

func topicHeader(name string) string {
	return "---\nname: " + strconv.Quote(name) + "\ndescription: " + strconv.Quote(describe(name)) + "\n---\n\n"
}

// describe returns a new topic's description. It states no fact, since it is not
// changed along with the facts.
func describe(name string) string { return "Notes on " + name }

// Slug returns a name as a file name that cannot act as a path.
func Slug(name string) string {
	name = strings.NewReplacer("+", "p", "#", "sharp").Replace(strings.ToLower(name))
	separates := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	slug := strings.Join(strings.FieldsFunc(name, separates), "-")
	return strings.ToValidUTF8(slug[:min(len(slug), 80)], "")
}

// redescribe keeps a topic's description from repeating a fact that was replaced.
func redescribe(text, description, replaced string) string {
	key := strings.Index(text, "\ndescription:")
	repeats := strings.Contains(strings.ToLower(replaced), strings.ToLower(strings.TrimRight(description, ".")))
	if key < 0 || description == "" || !repeats {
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
// A file that still has entries gets its line brought up to date.
func (s *Store) retireTopic(f *memory.File) error {
	doc, err := f.Read()
	if err != nil || doc.Topic == (reader.Topic{}) || f.Role != entry.Knowledge {
		return err
	}
	_, body, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(doc.Text), "---"), "\n---")
	if len(reader.Read(f.Source(body)).Entries) > 0 {
		return s.IndexTopics(f)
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
