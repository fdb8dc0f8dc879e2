package store

import (
	"slices"
	"strings"

	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Replace puts a new fact where an old one stands, and archives the old.
func (s *Store) Replace(found *Found, e *entry.Entry) error {
	if found.Archived || found.Waiting != nil || found.Kind != entry.Knowledge && found.Kind != entry.Core {
		return problem.New("`"+s.Project.Program+" forget` archives an entry of any kind",
			"%s is not current knowledge, and cannot be replaced", found.ID)
	}
	if len(found.Guards) > 0 {
		hint := "`" + s.Project.Program + " correct --replace` changes it along with them"
		return problem.New(hint, "%s has guards, which a new fact would lift", found.ID)
	}
	f := found.Files[0]
	e.Kind, e.Scope, e.Path = found.Kind, found.Scope, found.Path
	e.ID = e.Identify()
	if !e.Comment.Has(entry.Also) {
		e.Comment = e.Comment.With(entry.Also, found.Comment.Get(entry.Also))
	}
	isOld := func(old *entry.Entry) bool { return old.ID == found.ID }
	if _, err := s.Copy(f, s.Memory.Forgotten(found.Scope, found.Kind), isOld); err != nil {
		return err
	}
	if e.ID != found.ID {
		s.Project.Fault(s.End(f, found.Entry))
	}
	var described string
	err := s.editEntry(f, found.ID, func(doc *memory.Document, old *entry.Entry) (string, error) {
		described = doc.Topic.Description
		text, err := substitute(doc, old, e)
		return redescribe(text, described, old.Text), err
	})
	if err != nil {
		return err
	}
	return s.FollowTopic(f, described)
}

// substitute returns a file's text with e in place of old or, where a line
// cannot stand, as in a table, below that.
func substitute(doc *memory.Document, old, e *entry.Entry) (string, error) {
	without, blank := doc.Text[:old.Start]+doc.Text[old.End:], strings.Repeat(lineEnd(doc.Text), 2)
	others := slices.DeleteFunc(slices.Clone(doc.Entries), func(e entry.Entry) bool { return e.Start == old.Start })
	line, below := e.Markdown(), old.Start
	if strings.HasSuffix(strings.TrimRight(doc.Text[:old.End], " \t"), blank) {
		line += "\n"
	}
	for row := range strings.Lines(without[below:]) {
		if !strings.Contains(row, "|") {
			break
		}
		below += len(row)
	}
	for _, text := range []string{splice(without, old.Start, line), splice(without, below, "\n"+e.Markdown()+"\n")} {
		now := doc.File.Parse(text).Entries
		i := slices.IndexFunc(now, func(other entry.Entry) bool { return other.ID == e.ID })
		if i < 0 {
			continue
		}
		e.Line = now[i].Line
		same := func(a, b entry.Entry) bool { return a.Text == b.Text && a.Date == b.Date }
		if slices.EqualFunc(others, slices.Delete(now, i, i+1), same) {
			return text, nil
		}
	}
	return insert(doc.File, without, e, new(bool), nil)
}
