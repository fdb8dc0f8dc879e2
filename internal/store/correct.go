package store

import (
	"slices"
	"strconv"

	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/likeness"
	"heed/internal/problem"
	"heed/internal/search"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A Saved is the outcome of saving a correction or a fact.
type Saved struct {
	*entry.Entry
	// Repeat is set if the entry was there, and has been confirmed instead.
	Repeat bool
	// NewGuards are those that it did not have before.
	NewGuards []entry.Guard
	// Clashes share most of the entry's words and say something else.
	Clashes []*entry.Entry
}

// leastOverlap is the share of terms at which two rules look alike.
const leastOverlap = 0.6

// Save adds an entry to a file, unless the memory says the same already.
func (s *Store) Save(f *memory.File, header string, e *entry.Entry) (*Saved, error) {
	return s.saveBeside(f, header, e, 0)
}

// saveBeside is [Store.Save] that passes over one entry, which is about to go.
func (s *Store) saveBeside(f *memory.File, header string, e *entry.Entry, leaving entry.ID) (*Saved, error) {
	same, clashes := s.compare(f, e, leaving)
	if same == nil {
		added, err := s.Add(f, header, e)
		if err != nil {
			return nil, err
		}
		if !added { // another process was first
			same = &Found{Entry: &entry.Entry{ID: e.ID, Scope: e.Scope}, Files: []*memory.File{f}}
		}
	}
	saved := &Saved{Entry: e, NewGuards: e.Guards, Clashes: clashes}
	if same != nil {
		saved.Entry, saved.Repeat = same.Entry, true
		saved.NewGuards = slices.DeleteFunc(slices.Clone(e.Guards), same.HasGuard)
		if err := s.confirm(same, e); err != nil {
			return nil, err
		}
	}
	return saved, nil
}

// compare returns the entry that e repeats, if any, and those that it may clash with.
func (s *Store) compare(f *memory.File, e *entry.Entry, leaving entry.ID) (same *Found, clashes []*entry.Entry) {
	wording := likeness.Of(e.Text)
	for _, old := range s.alike(e) {
		other := likeness.Of(old.Title())
		switch {
		case old.ID == leaving:
		case other.Meaning == wording.Meaning || likeness.Of(old.Text).Meaning == wording.Meaning:
			if same == nil && standsFor(old, f, e) {
				same = old
			}
		case e.Kind == entry.Correction && (wording.Clashes(other) || wording.Overlap(other) >= leastOverlap):
			clashes = append(clashes, old.Entry)
		}
	}
	return same, clashes
}

// standsFor reports whether old, which says the same, can do for e in the file f.
// What only the new one has is not put into another scope's file.
func standsFor(old *Found, f *memory.File, e *entry.Entry) bool {
	own := old.Scope == f.Scope && !old.Carried()
	wider := old.Scope == f.Scope || old.Scope == entry.Shared || old.Scope == ""
	sameHome := e.Kind == entry.Correction || old.Path == f.Path || f.General()
	return sameHome && (own && takesGuards(old, e) || wider && !adds(e, old.Entry))
}

// alike returns the entries of e's kind that share most with it.
func (s *Store) alike(e *entry.Entry) (found []*Found) {
	x := s.View.Index()
	ranking := search.Rank(x, search.NewQuery(e.Text, 0)).Among(func(f *index.File) bool {
		return f.Kind() == e.Kind && !f.Outside()
	})
	for _, hit := range ranking.Top(12, s.View.Age(), func(f *index.EntryMeta) bool { return !f.Archived }) {
		found = append(found, &Found{Entry: x.Entry(hit.Number), Files: []*memory.File{x.FileOf(hit.Number).File}})
	}
	return found
}

// takesGuards reports whether e's new guards can go under old. A table row has no room.
func takesGuards(old *Found, e *entry.Entry) bool {
	i := slices.IndexFunc(e.Guards, func(g entry.Guard) bool { return !old.HasGuard(g) })
	if i < 0 {
		return true
	}
	doc, err := old.Files[0].Read()
	if err != nil {
		return true // the write reports it
	}
	_, err = withGuard(doc.File, doc.Text, old.ID, e.Guards[i])
	return err == nil
}

// adds reports whether e has a guard, a pin or a span of days that old lacks.
func adds(e, old *entry.Entry) bool {
	return e.Comment.Has(entry.Pinned) && !old.Comment.Has(entry.Pinned) ||
		e.Kind == entry.Correction && old.Comment.Has(entry.Until) ||
		slices.ContainsFunc(e.Guards, func(g entry.Guard) bool { return !old.HasGuard(g) })
}

// Confirm counts an entry as given once more, and as checked today.
func (s *Store) Confirm(found *Found) error { return s.confirm(found, &entry.Entry{}) }

// confirm also takes over what a repeat adds.
func (s *Store) confirm(found *Found, repeat *entry.Entry) error {
	if found.Archived || found.Waiting != nil {
		return problem.New("save it again to bring it back", "%s is not in force", found.ID)
	}
	binding := found.Kind == entry.Correction || len(found.Guards) > 0
	if binding && endsSooner(repeat, found.Entry) && !s.MayForget(found.Entry) {
		return problem.New("ask the person to run this in a terminal", "only a person can give %s a last day", found.ID)
	}
	if found.Carried() || s.Project.By == entry.Agent && found.Scope != s.Project.Scope() {
		repeat := journal.Firing{Time: s.Project.Now, ID: found.ID, Agent: s.Project.Scope(), Repeated: true}
		return s.Project.Journal.Firings().Append(repeat)
	}
	reviews := s.Project.By == entry.User && found.Comment.Get(entry.By) == entry.Agent
	s.noteConfirmation(found.Entry, repeat, reviews)
	err := s.Annotate(found, func(c entry.Comment) entry.Comment {
		c = c.With(entry.Confirmed, strconv.Itoa(c.Confirmations()+1))
		if entry.ParseDate(c.Get(entry.Until)) < s.Project.Today {
			c = c.Without(entry.Until)
		}
		if found.Kind != entry.Correction {
			c = c.With(entry.Checked, s.Project.Today.String())
		} else if reviews {
			c = c.Marked(entry.Reviewed)
		}
		if repeat.Comment.Has(entry.Pinned) {
			c = c.Marked(entry.Pinned)
		}
		return c.With(entry.Until, repeat.Comment.Get(entry.Until)).With(entry.Also, repeat.Comment.Get(entry.Also))
	})
	if err == nil && found.Verified != 0 {
		err = s.editEntry(found.Files[0], found.ID, func(doc *memory.Document, e *entry.Entry) (string, error) {
			return reader.Reverify(doc.File.Source(doc.Text), e, s.Project.Today), nil
		})
	}
	for _, g := range repeat.Guards {
		if err == nil && !found.HasGuard(g) {
			err = s.editEntry(found.Files[0], found.ID, func(doc *memory.Document, _ *entry.Entry) (string, error) {
				return withGuard(doc.File, doc.Text, found.ID, g)
			})
			found.Guards = append(found.Guards, g)
		}
	}
	return err
}

func endsSooner(repeat, old *entry.Entry) bool {
	last, before := repeat.Comment.Get(entry.Until), old.Comment.Get(entry.Until)
	return last != "" && (before == "" || entry.ParseDate(last) < entry.ParseDate(before))
}

// Annotate changes an entry's comment, and brings found up to date.
func (s *Store) Annotate(found *Found, change func(entry.Comment) entry.Comment) error {
	return s.editEntry(found.Files[0], found.ID, func(doc *memory.Document, e *entry.Entry) (string, error) {
		*found.Entry = *e
		found.Comment = change(e.Comment)
		text, err := reader.SetComment(doc.File.Source(doc.Text), e, found.Comment)
		if err != nil {
			return "", problem.At(e.Path, e.Line, "mend the file by hand", err.Error())
		}
		return text, nil
	})
}
