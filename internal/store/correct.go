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
	// Clashes share most of the entry's words and say something else.
	Clashes []*entry.Entry
}

// leastOverlap is the share of terms at which two rules look alike.
const leastOverlap = 0.6

// Save adds an entry to a file, unless the memory says the same already.
func (s *Store) Save(f *memory.File, header string, e *entry.Entry) (*Saved, error) {
	saved := &Saved{Entry: e}
	wording := likeness.Of(e.Text)
	for _, old := range s.alike(e) {
		other := likeness.Of(old.Title())
		if other.Meaning != wording.Meaning && likeness.Of(old.Text).Meaning != wording.Meaning {
			if e.Kind == entry.Correction && (wording.Clashes(other) || wording.Overlap(other) >= leastOverlap) {
				saved.Clashes = append(saved.Clashes, old.Entry)
			}
			continue
		}
		// What only the new one has is not put into another scope's file.
		own := old.Scope == f.Scope && !old.Carried()
		wider := old.Scope == f.Scope || old.Scope == entry.Shared || old.Scope == ""
		sameHome := e.Kind == entry.Correction || old.Path == f.Path || f.General()
		if !saved.Repeat && sameHome && (own && takesGuards(old, e) || wider && !adds(e, old.Entry)) {
			if err := s.confirm(old, e); err != nil {
				return nil, err
			}
			saved.Entry, saved.Repeat = old.Entry, true
		}
	}
	if !saved.Repeat {
		added, err := s.Add(f, header, e)
		if saved.Repeat = !added; err == nil && !added { // another process was first
			found := &Found{Entry: &entry.Entry{ID: e.ID, Scope: e.Scope}, Files: []*memory.File{f}}
			err, saved.Entry = s.confirm(found, e), found.Entry
		}
		if err != nil {
			return nil, err
		}
		if added && e.Kind == entry.Correction {
			s.Project.Fault(s.View.Carry(e))
		}
	}
	if e.Kind == entry.Correction && s.Project.Session != "" {
		s.settle()
	}
	return saved, nil
}

// settle withdraws the candidates of the session, which has saved its rule.
func (s *Store) settle() {
	p := s.Project
	if slices.ContainsFunc(p.Journal.Candidates().Read(), func(c journal.Candidate) bool { return c.Session == p.Session }) {
		p.Fault(p.Journal.Candidates().Append(journal.Candidate{Time: p.Now, Session: p.Session, Saved: true}))
	}
}

// alike returns the entries of e's kind that share most with it.
func (s *Store) alike(e *entry.Entry) (found []*Found) {
	x := s.View.Index()
	ranking := search.Rank(x, search.NewQuery(e.Text, 0)).Among(func(f *index.File) bool { return f.Kind() == e.Kind })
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
	if at := slices.IndexFunc(doc.Entries, func(have entry.Entry) bool { return have.ID == old.ID }); at >= 0 {
		_, _, err = reader.AddGuard(doc.File.Source(doc.Text), &doc.Entries[at], e.Guards[i])
	}
	return err == nil
}

// adds reports whether e has a guard or a pin that old lacks.
func adds(e, old *entry.Entry) bool {
	return e.Comment.Has(entry.Pinned) && !old.Comment.Has(entry.Pinned) ||
		slices.ContainsFunc(e.Guards, func(g entry.Guard) bool { return !old.HasGuard(g) })
}

// Confirm counts an entry as given once more, and as checked today.
func (s *Store) Confirm(found *Found) error { return s.confirm(found, &entry.Entry{}) }

// confirm also takes over what a repeat adds.
func (s *Store) confirm(found *Found, repeat *entry.Entry) error {
	if found.Archived || found.Waiting != nil {
		return problem.New("save it again to bring it back", "%s is not in force", found.ID)
	}
	if found.Carried() || s.Project.By == entry.Agent && found.Scope != s.Project.Scope() {
		repeat := journal.Firing{Time: s.Project.Now, ID: found.ID, Agent: s.Project.Scope(), Repeated: true}
		return s.Project.Journal.Firings().Append(repeat)
	}
	err := s.Annotate(found, func(c entry.Comment) entry.Comment {
		c = c.With(entry.Confirmed, strconv.Itoa(c.Confirmations()+1))
		if found.Kind != entry.Correction {
			if c = c.With(entry.Checked, s.Project.Today.String()); entry.ParseDate(c.Get(entry.Until)) < s.Project.Today {
				c = c.Without(entry.Until)
			}
		} else if s.Project.By == entry.User && c.Get(entry.By) == entry.Agent {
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
			err = s.editEntry(found.Files[0], found.ID, func(doc *memory.Document, e *entry.Entry) (string, error) {
				at, lines, err := reader.AddGuard(doc.File.Source(doc.Text), e, g)
				if err != nil {
					return "", problem.In(e.Path, "type the guard under the correction by hand", err)
				}
				return doc.Text[:at] + lines + doc.Text[at:], nil
			})
			found.Guards = append(found.Guards, g)
		}
	}
	return err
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
