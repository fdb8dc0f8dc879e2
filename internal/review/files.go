package review

import (
	"path"
	"strconv"
	"strings"

	"heed/internal/plain"
	"heed/internal/secret"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// secrets finds them by place. No finding holds the value.
func (r *Review) secrets() (found []*Finding) {
	for _, doc := range r.Docs {
		line, counted := 1, 0
		for _, s := range secret.Find(doc.Text) {
			line, counted = line+strings.Count(doc.Text[counted:s.Offset], "\n"), s.Offset
			summary := "a secret (" + s.Kind + ") is typed into this file; heed masks it, but git does not"
			f := aboutFile(Secret, doc.File, line, summary)
			f.Key = key(Secret, doc.File.Path, secret.Mask(plain.Clip(plain.LineAt(doc.Text, s.Offset), 2000)))
			found = append(found, f)
		}
	}
	return found
}

// indexes finds the files that have no line in an index, and the lines that have no file.
func (r *Review) indexes() (found []*Finding) {
	present := map[string]bool{}
	for _, doc := range r.Docs {
		present[strings.ToLower(doc.File.Path)] = true
	}
	for _, core := range r.Docs {
		if core.Role == entry.Core && !core.File.Archived {
			found = append(append(found, r.unlisted(core)...), r.dangling(core, present)...)
		}
	}
	return found
}

func (r *Review) unlisted(core *memory.Document) (found []*Finding) {
	index, linked := store.ReadTopicIndex(core.Text), map[string]bool{}
	for link := range index.Links() {
		linked[strings.ToLower(path.Join(path.Dir(core.File.Path), link))] = true
	}
	effect := "add a line for it to " + core.File.Path
	list := &Repair{Effect: effect, Make: func(s *store.Store, findings ...*Finding) error {
		var files []*memory.File
		for _, f := range findings {
			files = append(files, s.Memory.File(f.Path))
		}
		return s.IndexTopics(files...)
	}}
	for _, doc := range r.Docs {
		f := doc.File
		if f.Scope != core.File.Scope || f.Role != entry.Knowledge || f.Archived || linked[strings.ToLower(f.Path)] {
			continue
		}
		if index.Wants(doc) && !strings.Contains(core.Text, f.Name()) {
			unlisted := aboutFile(Index, f, 1, "this file has no line in "+core.File.Path)
			found = append(found, r.repairedBy(unlisted, list))
		}
	}
	return found
}

func (r *Review) dangling(core *memory.Document, present map[string]bool) (found []*Finding) {
	archive := archiving(core, "move the line to archive/")
	for i := range core.Entries {
		e := &core.Entries[i]
		link := memory.Link(e.Text)
		target := path.Join(path.Dir(e.Path), link)
		outside := path.IsAbs(link) || strings.HasPrefix(target, "../")
		if link == "" || e.Archived || outside || present[strings.ToLower(target)] || r.Memory.Plain(target).Exists() {
			continue
		}
		f := about(Index, e, "this line points to "+strconv.Quote(link)+", which does not exist")
		found = append(found, r.repairedBy(f, archive))
	}
	return found
}
