package view

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"heed/internal/terms"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// topicKeys returns what other spellings of a topic's name have in common:
// its stems in any order, and its letters run together.
func topicKeys(name string) []string {
	words := strings.FieldsFunc(strings.TrimSuffix(name, ".md"), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '+' && r != '#'
	})
	types := []string{"project", "feedback", "reference", "user", "topic"}
	if len(words) > 1 && slices.Contains(types, strings.ToLower(words[0])) {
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
func (v *View) Topics(scope string) *Topics {
	titles := map[string]string{}
	if core := v.project.Memory.Core(scope); core != nil {
		text, _ := core.Text()
		for line := range strings.Lines(text) {
			if link := memory.Link(line); link != "" {
				_, title, _ := strings.Cut(line, "[")
				titles[path.Join(path.Dir(core.Path), link)], _, _ = strings.Cut(title, "](")
			}
		}
	}
	t, x := &Topics{map[string]*memory.File{}, map[string]*memory.File{}}, v.Index()
	for i := range x.Files {
		if f := &x.Files[i]; f.Scope == scope && f.Role == entry.Knowledge && !f.Archived && !f.Outside() {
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
