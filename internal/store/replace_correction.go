package store

import (
	"slices"
	"strings"

	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// ReplaceCorrection makes e, with its guards and its last day, take the place
// of a correction. If the words differ, the old one is archived.
func (s *Store) ReplaceCorrection(old *Found, e *entry.Entry) (*Saved, error) {
	program := s.Project.Program
	switch {
	case old.Archived || old.Waiting != nil:
		return nil, problem.New("save it again to bring it back", "%s is not in force", old.ID)
	case old.Kind != entry.Correction && len(old.Guards) == 0:
		return nil, problem.New("`"+program+" learn --replace` replaces a fact", "%s is not a correction", old.ID)
	case !s.MayForget(old.Entry):
		hint := "ask the person to run this in a terminal, or propose its end with `" + program + " forget`"
		return nil, problem.New(hint, "only a person can replace %s", old.ID)
	}
	if sameWords(old.Entry, e) && !old.Carried() {
		return &Saved{Entry: old.Entry, NewGuards: e.Guards}, s.reguard(old, e)
	}
	if old.Comment.Has(entry.Pinned) {
		e.Comment = e.Comment.Marked(entry.Pinned)
	}
	home := s.Memory.Home(old.Scope, entry.Correction)
	if sameWords(old.Entry, e) { // the two share an id, so forgetting the old one later would end both
		if _, err := s.Forget(old); err != nil {
			return nil, err
		}
		return s.Save(home, Header(entry.Correction), e)
	}
	saved, err := s.saveBeside(home, Header(entry.Correction), e, old.ID)
	if err != nil {
		return nil, err
	}
	_, err = s.Forget(old)
	return saved, err
}

func sameWords(old, e *entry.Entry) bool {
	reworded := *old
	reworded.Text = e.Text
	return reworded.Identify() == old.ID
}

// reguard gives an entry e's guards and last day in one write, and leaves its words as they are typed.
func (s *Store) reguard(found *Found, e *entry.Entry) error {
	f := found.Files[0]
	comment := found.Comment.Without(entry.Until).With(entry.Until, e.Comment.Get(entry.Until))
	if e.Comment.Has(entry.Pinned) {
		comment = comment.Marked(entry.Pinned)
	}
	err := s.editEntry(f, found.ID, func(doc *memory.Document, old *entry.Entry) (string, error) {
		text, err := reader.SetComment(f.Source(doc.Text), old, comment)
		if err != nil {
			return "", problem.In(f.Path, "mend the file by hand", err)
		}
		text = withoutGuards(text, entryIn(f, text, old.ID))
		for _, g := range e.Guards {
			text, err = withGuard(f, text, old.ID, g)
			if err != nil {
				return "", err
			}
		}
		return text, nil
	})
	found.Guards, found.Comment = e.Guards, comment
	return err
}

// entryIn returns an entry of a file's text, or an empty one.
func entryIn(f *memory.File, text string, id entry.ID) *entry.Entry {
	for _, e := range f.Parse(text).Entries {
		if e.ID == id && !e.Archived {
			return &e
		}
	}
	return &entry.Entry{}
}

func withoutGuards(text string, e *entry.Entry) string {
	lines := strings.SplitAfter(text[e.Start:e.End], "\n")
	for _, g := range slices.Backward(e.Guards) {
		if at := g.Line - e.Line; 0 <= at && at < len(lines) {
			lines = slices.Delete(lines, at, at+1)
		}
	}
	return text[:e.Start] + strings.Join(lines, "") + text[e.End:]
}

func withGuard(f *memory.File, text string, id entry.ID, g entry.Guard) (string, error) {
	at, line, err := reader.AddGuard(f.Source(text), entryIn(f, text, id), g)
	if err != nil {
		return "", problem.In(f.Path, "type the guard under the correction by hand", err)
	}
	return text[:at] + line + text[at:], nil
}
