package store

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// NewEntry returns an entry written now, in the project's scope.
func (s *Store) NewEntry(kind entry.Kind, text string) *entry.Entry {
	p := s.Project
	return &entry.Entry{Kind: kind, Text: text, Date: p.Today, Scope: p.Scope(), Comment: s.comment("", "")}
}

// NewDecision returns a decision made now. commit may be empty.
func (s *Store) NewDecision(text, commit, branch string) *entry.Entry {
	e := s.NewEntry(entry.Decision, text)
	e.Comment = s.comment(commit, memory.SafeLine(branch))
	return e
}

// comment says when, where and by whom an entry is written.
func (s *Store) comment(commit, branch string) entry.Comment {
	p := s.Project
	c := entry.Comment(p.Now.Format("15:04")).With(entry.Commit, commit).With(entry.Branch, branch)
	return c.With(entry.By, p.By).With(entry.Session, session.ShortID(p.Session))
}

// IndexHeader is what a new index of topic files begins with.
const IndexHeader = "# Memory index\n\n"

// Header returns what a new file for entries of a kind begins with.
func Header(kind entry.Kind) string {
	titles := [...]string{
		"Corrections", "Standing rules", "Decision log", "Memory", "Daily log", "Knowledge base", "Archive",
	}
	return "# " + titles[kind] + "\n\n"
}

// Add puts an entry where the file's author would, and fills in its id and
// place. It reports false if the file has the entry already.
func (s *Store) Add(f *memory.File, header string, e *entry.Entry) (added bool, err error) {
	e.Path, e.Scope = f.Path, f.Scope
	e.ID = e.Identify()
	w, err := s.lock(f)
	if err != nil {
		return false, err
	}
	defer w.Unlock()
	if done, err := s.appendTo(w, e); done {
		return err == nil, err
	}
	var tail reader.Tail
	err = s.change(w, header, func(text string) (string, error) {
		after, err := insert(f, text, e, &added, &tail)
		return after, cmp.Or(err, s.checkCap(f, text, after))
	})
	if added && err == nil && tail.Open {
		s.Project.Cache.Save(openEnds, w.Abs(), openEnd{w.Stamp, e.Kind, tail.Date, tail.Line})
	}
	return added, err
}

// AddAll is [Store.Add] for new entries that go in one write.
func (s *Store) AddAll(f *memory.File, entries []*entry.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	return s.addLifted(f, entries, (*entry.Entry).Markdown)
}

// checkCap refuses an addition that would leave a capped core file over its cap.
func (s *Store) checkCap(f *memory.File, before, after string) error {
	if f.Role != entry.Core || f.Archived || s.Project.Config.CoreLimit == 0 || len(after) <= len(before) {
		return nil
	}
	if over := utf8.RuneCountInString(after) - s.Project.Config.CoreLimit; over > 0 {
		return problem.At(f.Path, 0, "shorten the file first",
			"would be "+plain.Count(over, "character")+" over core_limit")
	}
	return nil
}

// insert adds an entry to a text, and reports the [reader.Tail] of the result, if that is known.
func insert(f *memory.File, text string, e *entry.Entry, added *bool, tail *reader.Tail) (string, error) {
	doc := f.Parse(text)
	e.Kind = doc.Role
	e.ID = e.Identify()
	*added = !slices.ContainsFunc(doc.Entries, func(old entry.Entry) bool {
		return !old.Archived && (old.Text == e.Text || old.ID == e.ID) && repeats(&old, e)
	})
	if !*added {
		return text, nil
	}
	at, lines, err := reader.Insert(f.Source(text), e)
	if err != nil {
		return "", problem.In(f.Path, "mend the file by hand", err)
	}
	if text == topicHeader(doc.Topic.Name) { // its description is no fact, and need not be kept as one
		at, lines = len(text), e.Markdown()
	}
	after := text[:at] + lines + text[at:]
	e.Line = 1 + strings.Count(after[:at+max(strings.Index(lines, "- "+e.Date.String()), 0)], "\n")
	if tail != nil && utf8.ValidString(text) {
		source := f.Source(lines)
		source.Role = doc.Role
		var extended bool
		_, *tail, extended = doc.Tail.Extend(source, at)
		if !extended || at != len(text) {
			*tail = reader.Read(f.Source(after)).Tail
		}
	}
	return after, nil
}

// repeats reports whether e, whose text is old's, is the same event again.
// An operator's rule may give one line many times a day, and each counts.
func repeats(old, e *entry.Entry) bool {
	if commit := e.Comment.Get(entry.Commit); commit != "" && commit == old.Comment.Get(entry.Commit) {
		return true
	}
	return (e.Kind != entry.Decision || old.Date == e.Date) && old.Comment.Get(entry.Call) == e.Comment.Get(entry.Call)
}

// Decide logs a decision.
func (s *Store) Decide(f *memory.File, e *entry.Entry) (added bool, err error) {
	added, err = s.addOrWait(f, e)
	if added && s.Project.Config.DailyLog {
		title, _, _ := strings.Cut(e.Text, entry.Because)
		s.note(session.Record{Decided: &session.Decision{Title: plain.Clip(title, 100), Agent: s.Project.Name()}})
	}
	return added, err
}
