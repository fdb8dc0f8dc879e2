package store

import (
	"slices"
	"strings"

	"heed/internal/problem"
	"heed/internal/secret"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A Pick chooses among the entries of a file.
type Pick = func(*entry.Entry) bool

// Copy adds the entries of one file that pick accepts to another, each in its
// own words and once, and returns their ids.
func (s *Store) Copy(from, to *memory.File, pick Pick) (map[entry.ID]bool, error) {
	doc, err := from.Read()
	if err != nil {
		return nil, err
	}
	return s.CopyFrom(doc, to, pick)
}

// Current returns a document as its file is now. It is parsed again only if it has changed.
func (s *Store) Current(doc *memory.Document) (*memory.Document, error) {
	text, err := doc.File.Text()
	if err != nil {
		return nil, err
	}
	return reparsed(doc, text), nil
}

func reparsed(doc *memory.Document, text string) *memory.Document {
	if text == doc.Text {
		return doc
	}
	return doc.File.Parse(text)
}

// CopyFrom is [Store.Copy] from a file that has just been read.
func (s *Store) CopyFrom(doc *memory.Document, to *memory.File, pick Pick) (map[entry.ID]bool, error) {
	ids := map[entry.ID]bool{}
	var picked []*entry.Entry
	for i := range doc.Entries {
		if e := &doc.Entries[i]; pick(e) {
			ids[e.ID], picked = true, append(picked, e)
		}
	}
	if len(picked) == 0 {
		return nil, nil
	}
	if doc.NewestFirst {
		slices.Reverse(picked)
	}
	lift := doc.Lifter()
	return ids, s.addLifted(to, picked, func(e *entry.Entry) string { return secret.Mask(lift(e)) })
}

// addLifted adds entries of any shape to a file. It makes sure that they read
// back, since their originals may be removed next.
func (s *Store) addLifted(to *memory.File, entries []*entry.Entry, lift func(*entry.Entry) string) error {
	ids := make([]entry.ID, len(entries))
	for i, e := range entries {
		ids[i] = idIn(to, *e)
	}
	return s.Change(to, Header(to.Role), func(text string) (string, error) {
		there := versionsIn(to, text)
		var lines strings.Builder
		for i, e := range entries {
			// In an archive, a copy that differs in its counts or guards is worth keeping too.
			if have := there[ids[i]]; have == nil || to.Archived && !slices.Contains(have, versionOf(e)) {
				lines.WriteString(lift(e))
				there[ids[i]] = append(have, versionOf(e))
			}
		}
		if lines.Len() == 0 {
			return text, nil
		}
		after, err := reader.InsertLifted(to.Source(text), lines.String(), s.Project.Today)
		if err != nil {
			return "", problem.In(to.Path, "mend the file by hand", err)
		}
		there = versionsIn(to, after)
		for i, e := range entries {
			if there[ids[i]] == nil {
				return "", problem.At(e.Path, e.Line, "move it by hand",
					"this entry would not read the same in "+to.Path)
			}
		}
		return after, s.checkCap(to, text, after)
	})
}

// idIn returns the id of an entry's words in a file, whatever heading they stand under.
func idIn(f *memory.File, e entry.Entry) entry.ID {
	e.Scope, e.Kind = f.Scope, f.Role
	return e.Identify()
}

// versionOf returns what can differ between entries with one id.
func versionOf(e *entry.Entry) string { return string(e.Comment) + e.GuardList() }

func versionsIn(f *memory.File, text string) map[entry.ID][]string {
	versions := map[entry.ID][]string{}
	for _, e := range f.Parse(text).Entries {
		if e.Archived == f.Archived {
			id := idIn(f, e)
			versions[id] = append(versions[id], versionOf(&e))
		}
	}
	return versions
}

// Cut removes the entries that pick accepts from a file.
func (s *Store) Cut(f *memory.File, pick func(doc *memory.Document) Pick) error {
	return s.CutFrom(f.Parse(""), pick)
}

// CutFrom is [Store.Cut] from a file that has been read. pick is given the file as it is by then.
func (s *Store) CutFrom(doc *memory.Document, pick func(doc *memory.Document) Pick) error {
	return s.Change(doc.File, "", func(text string) (string, error) {
		now := reparsed(doc, text)
		return now.Cut(text, pick(now)), nil
	})
}

// Move copies entries to another file, then cuts them from their own.
func (s *Store) Move(from, to *memory.File, pick Pick) (moved int, err error) {
	ids, err := s.Copy(from, to, pick)
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	return len(ids), s.Cut(from, func(*memory.Document) Pick {
		return func(e *entry.Entry) bool { return ids[e.ID] && pick(e) }
	})
}
