package recall

import (
	"path"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

const (
	// enoughSubjects is more than a briefing names.
	enoughSubjects = 24
	// sampleSize is how many entries of a general file are read to learn its subjects.
	sampleSize = 32
)

// subjects returns what the knowledge is about: the names of its topic files,
// largest first, by turns with the subjects of its general files.
func (b *Briefing) subjects() (all []string) {
	var files []*index.File
	for i := range b.Index.Files {
		if file := &b.Index.Files[i]; file.Kind() == entry.Knowledge && !file.Archived && file.Count > 0 {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(f, g *index.File) int { return g.Count - f.Count })
	var topics []string
	var sample []*entry.Entry
	for _, file := range files[:min(len(files), enoughSubjects)] {
		// The files of one entry each are named by date and text, not by subject.
		if name := subjectOf(file); name != "" && memory.Day(file.Name()) == 0 {
			topics = append(topics, name)
		} else {
			sample = append(sample, b.sample(file)...)
		}
	}
	general := headingsOf(sample)
	if len(general) < 2 {
		var texts []string
		for _, e := range sample {
			texts = append(texts, e.Text)
		}
		general = append(general, search.Keywords(texts, 10)...)
	}
	for _, subject := range alternate(topics, general) {
		subject = plain.Clip(memory.SafeLine(subject), 40)
		if !slices.ContainsFunc(all, func(known string) bool { return strings.EqualFold(known, subject) }) {
			all = append(all, subject)
		}
	}
	return all
}

// subjectOf returns the words of a file's name, if those say what it is about.
func subjectOf(file *index.File) string {
	name := file.Name()
	if file.General() {
		return ""
	}
	return strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(name, path.Ext(name)))
}

// sample reads entries from all over a file.
func (b *Briefing) sample(file *index.File) (entries []*entry.Entry) {
	n := min(file.Count, sampleSize)
	for i := range n {
		if m := b.Index.Meta(file.First + i*file.Count/n); b.wanted(&m) {
			entries = append(entries, b.Index.Entry(m.Number))
		}
	}
	return entries
}

// headingsOf returns the outermost headings that tell entries apart.
func headingsOf(entries []*entry.Entry) (headings []string) {
	for depth := 0; depth < 2 && len(headings) < 2; depth++ {
		var found []string
		for _, e := range entries {
			if depth < len(e.Headings) && !slices.Contains(found, e.Headings[depth]) {
				found = append(found, e.Headings[depth])
			}
		}
		if len(found) > 0 {
			headings = found
		}
	}
	return headings
}
