package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"heed/internal/journal"
	"heed/internal/problem"
	"heed/internal/secret"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// The actions that an agent can propose.
const (
	ProposeForget  = "forget"
	ProposePromote = "promote"
	ProposeShare   = "share"
)

// Propose leaves an agent's request for a person's review. to may name the
// agent to share with.
func (s *Store) Propose(action string, e *entry.Entry, to string) error {
	return s.Journal.Queue().Add(journal.Proposal, action, e.ID.String(), s.Name(), to)
}

// Copy adds the entries of one file that pick accepts to another, each in its
// own words and once, and returns their ids.
func (s *Store) Copy(from, to *memory.File, pick func(*entry.Entry) bool) (map[entry.ID]bool, error) {
	doc, err := from.Read()
	if err != nil {
		return nil, err
	}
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
	lift := reader.Lifter(from.Source(doc.Text))
	return ids, s.addLifted(to, picked, func(e *entry.Entry) string { return secret.Mask(lift(e)) })
}

// addLifted adds entries of any shape to a file. It makes sure that they read
// back, since their originals may be removed next.
func (s *Store) addLifted(to *memory.File, entries []*entry.Entry, lift func(*entry.Entry) string) error {
	idThere := func(e entry.Entry) entry.ID {
		e.Scope, e.Kind = to.Scope, to.Role
		return e.Identify()
	}
	present := func(text string) map[entry.ID]string {
		ids := map[entry.ID]string{}
		for _, e := range to.Parse(text).Entries {
			if e.Archived == to.Archived {
				ids[idThere(e)] += "\n" + string(e.Comment) + e.GuardList()
			}
		}
		return ids
	}
	return s.Change(to, Header(to.Role), func(text string) (string, error) {
		there := present(text)
		var lines strings.Builder
		for _, e := range entries {
			// A copy that differs in its counts or guards is worth keeping too.
			mark := "\n" + string(e.Comment) + e.GuardList()
			if have, ok := there[idThere(*e)]; !ok || to.Archived && !strings.Contains(have+"\n", mark+"\n") {
				lines.WriteString(lift(e))
				there[idThere(*e)] += mark
			}
		}
		if lines.Len() == 0 {
			return text, nil
		}
		probe := entry.Entry{Date: s.Today, Text: "\ue000", Comment: s.Sign(s.Comment())}
		at, frame, err := reader.Insert(to.Source(text), &probe)
		if err != nil {
			return "", problem.In(to.Path, err, "mend the file by hand")
		}
		after := text[:at] + strings.Replace(frame, endedLike(text, probe.Markdown()), endedLike(text, lines.String()), 1) + text[at:]
		there = present(after)
		for _, e := range entries {
			if _, ok := there[idThere(*e)]; !ok {
				return "", problem.At(e.Path, e.Line, "this entry would not read the same in "+to.Path, "move it by hand")
			}
		}
		return after, s.checkCap(to, text, after)
	})
}

// Cut removes the entries that pick accepts from a file, and no other byte.
func (s *Store) Cut(f *memory.File, pick func(doc *memory.Document) func(*entry.Entry) bool) error {
	return s.Change(f, "", func(text string) (string, error) {
		doc := f.Parse(text)
		var kept strings.Builder
		from, picks := 0, pick(doc)
		for i := range doc.Entries {
			if e := &doc.Entries[i]; picks(e) && e.Start >= from {
				kept.WriteString(text[from:e.Start])
				from = e.End
			}
		}
		return kept.String() + text[from:], nil
	})
}

// Move copies entries to another file, then cuts them from their own.
func (s *Store) Move(from, to *memory.File, pick func(*entry.Entry) bool) (moved int, err error) {
	ids, err := s.Copy(from, to, pick)
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	return len(ids), s.Cut(from, func(*memory.Document) func(*entry.Entry) bool {
		return func(e *entry.Entry) bool { return ids[e.ID] && pick(e) }
	})
}

// relocate takes one entry out of all its files, into another.
func (s *Store) relocate(found *Found, to *memory.File) error {
	is := func(e *entry.Entry) bool { return e.ID == found.ID && !e.Archived }
	for _, from := range found.Files {
		var err error
		if from.Carried {
			_, err = s.Copy(from, to, is)
		} else if _, err = s.Move(from, to, is); err == nil {
			err = s.retireTopic(from)
		}
		if err != nil {
			return err
		}
	}
	if found.Kind == entry.Correction {
		return s.Drop(found.ID)
	}
	return nil
}

// MayForget reports whether the writer may forget an entry without a person.
// An agent may take back its own correction, unless that guards something or
// a person has stood by it.
func (s *Store) MayForget(e *entry.Entry) bool {
	switch c := e.Comment; {
	case s.By == entry.User, e.Archived:
		return true
	case e.Scope != s.Scope(), s.Stranger() != "", e.Kind == entry.Rule, len(e.Guards) > 0:
		return false
	default:
		return e.Kind != entry.Correction || c.Get(entry.By) == entry.Agent && !c.Has(entry.Reviewed) && !c.Has(entry.Promoted)
	}
}

// Forget archives an entry, where search still finds it, and returns where it is.
func (s *Store) Forget(found *Found) (path string, err error) {
	if found.Archived {
		return "", problem.New("nothing more is needed: it is never injected", "%s is archived already", found.ID)
	}
	if w := found.Waiting; w != nil { // an archive that every agent searches is no place for it
		kept := s.Journal.Mark("forgotten")
		err := kept.Append(w.record)
		if err == nil {
			w.log.Remove()
		}
		return kept.Path(), err
	}
	to := s.Memory.Forgotten(found.Scope, found.Kind)
	err = s.relocate(found, to)
	if err == nil && found.Comment.Has(entry.Promoted) {
		err = s.demote(found.Entry)
	}
	return to.Path, err
}

// Share moves an entry to shared/ or, if agent is named, copies it there. It
// returns the entry in its new place.
func (s *Store) Share(found *Found, agent string) (*entry.Entry, error) {
	scope := cmp.Or(agent, entry.Shared)
	switch {
	case found.Waiting != nil:
		return found.Entry, s.Deliver(found.Waiting, scope)
	case found.Archived:
		return nil, problem.New("save it again to bring it back", "%s is archived", found.ID)
	case found.Scope == scope:
		return nil, problem.New("", "%s is in %s already", found.ID, path.Dir(found.Path))
	}
	to := s.Memory.Home(scope, found.Kind)
	if found.Kind == entry.Rule {
		to = s.Memory.Home(scope, entry.Correction)
	}
	var err error
	if agent == "" {
		err = s.relocate(found, to)
	} else {
		_, err = s.Copy(found.Files[0], to, func(e *entry.Entry) bool { return e.ID == found.ID })
	}
	shared := *found.Entry
	shared.Scope, shared.Kind, shared.Path = scope, to.Role, to.Path
	if shared.ID = shared.Identify(); err == nil && shared.Kind == entry.Correction && shared.Date != 0 {
		err = s.Carry(&shared)
	}
	return &shared, err
}

// Replace puts a new fact where an old one stands, and archives the old.
func (s *Store) Replace(found *Found, e *entry.Entry) error {
	if found.Archived || found.Waiting != nil || found.Kind != entry.Knowledge && found.Kind != entry.Core {
		return problem.New("`"+s.Program+" forget` archives an entry of any kind", "%s is not current knowledge, and cannot be replaced", found.ID)
	}
	f := found.Files[0]
	e.Kind, e.Scope, e.Path = found.Kind, found.Scope, found.Path
	if e.ID = e.Identify(); !e.Comment.Has(entry.Also) {
		e.Comment = e.Comment.With(entry.Also, found.Comment.Get(entry.Also))
	}
	if _, err := s.Copy(f, s.Memory.Forgotten(found.Scope, found.Kind), func(old *entry.Entry) bool { return old.ID == found.ID }); err != nil {
		return err
	}
	var described string
	err := s.editEntry(f, found.ID, func(doc *memory.Document, old *entry.Entry) (string, error) {
		described = doc.Topic.Description
		without := doc.Text[:old.Start] + doc.Text[old.End:]
		inPlace := splice(without, old.Start, e.Markdown())
		if e.Line = old.Line; strings.HasSuffix(strings.TrimRight(doc.Text[:old.End], " \t"), lineEnd(doc.Text)+lineEnd(doc.Text)) {
			inPlace = splice(without, old.Start, e.Markdown()+"\n")
		}
		same := func(a, b entry.Entry) bool { return a.ID == b.ID || a.ID == old.ID && b.ID == e.ID }
		if !slices.EqualFunc(doc.Entries, f.Parse(inPlace).Entries, same) { // a row of a table, say
			var err error
			if inPlace, err = insert(f, without, e, new(bool), nil); err != nil {
				return "", err
			}
		}
		return redescribe(inPlace, described, old.Text), nil
	})
	if err != nil {
		return err
	}
	return s.FollowTopic(f, described)
}

// NewPublished returns a file for decisions with a name that no other branch or
// clone can have.
func (s *Store) NewPublished(scope string) *memory.File {
	return s.Memory.InArchive(scope, fmt.Sprintf("decisions-%s-%08x.md", s.Today, rand.Uint32()))
}
