package history

import (
	"slices"
	"strings"

	"heed/internal/patch"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/session"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// FindSession returns the session whose id is, or begins with, name, or the
// last one for "last". An agent finds only its own.
func FindSession(p *project.Project, name string) (*session.Log, error) {
	var found []*session.Log
	named := session.Open(p.Journal, name)
	for _, log := range session.All(p.Journal) {
		matches := name == "last" || name != "" && strings.HasPrefix(log.ID, name) || log.Path == named.Path
		if !matches || p.Reach() != memory.Everyone && log.State().Agent != p.Name() {
			continue
		}
		if name == "last" || log.ID == name {
			return log, nil
		}
		found = append(found, log)
	}
	switch len(found) {
	case 0:
		const hint = "give `last`, or the id that an entry's comment has after session:; sessions are kept for 30 days"
		return nil, problem.New(hint, "no session %q is known on this machine", memory.SafeLine(name))
	case 1:
		return found[0], nil
	}
	return nil, problem.New("give more of it", "several sessions begin with %q", name)
}

// Undone is what [Undo] did to one file.
type Undone struct {
	Path string
	// Taken are the lines that were taken out and archived, Restored those put
	// back. Left were changed by somebody since, and stay.
	Taken, Restored, Left []string
}

// Undo takes back a session's writes, newest first, and keeps everyone else's.
func Undo(s *store.Store, log *session.Log) ([]*Undone, error) {
	var all []*Undone
	s.SettleAll()
	changes := changesOf(log)
	for _, change := range slices.Backward(changes) {
		i := slices.IndexFunc(all, func(u *Undone) bool { return u.Path == change.Path })
		if i < 0 {
			i, all = len(all), append(all, &Undone{Path: change.Path})
		}
		if err := revert(s, change, all[i]); err != nil {
			return all, err
		}
	}
	if len(changes) == 0 {
		return nil, nil
	}
	return all, log.Add(session.Record{Undone: true})
}

// changesOf returns what a session has written since it was last undone. A run
// of additions to one file is one change, so that it takes one rewrite.
func changesOf(log *session.Log) (changes []session.Change) {
	runs := map[string]int{}
	for _, r := range log.Read() {
		if r.Undone {
			changes, runs = nil, map[string]int{}
		}
		if r.Changed == nil {
			continue
		}
		change := *r.Changed
		removes := slices.ContainsFunc(change.Hunks, func(h patch.Hunk) bool { return len(h.Removed) > 0 })
		switch i, running := runs[change.Path]; {
		case removes:
			clear(runs)
		case running && !change.Created:
			changes[i].Hunks = append(changes[i].Hunks, change.Hunks...)
			continue
		default:
			runs[change.Path] = len(changes)
		}
		changes = append(changes, change)
	}
	return changes
}

func revert(s *store.Store, change session.Change, undone *Undone) error {
	f := s.Memory.Written(change.Path)
	before, err := f.Read()
	if err != nil {
		return err
	}
	// What is about to go is archived first, as always.
	after, _, _ := patch.Revert(before.Text, change.Hunks)
	stays := map[entry.ID]bool{}
	for _, e := range f.Parse(after).Entries {
		stays[e.ID] = true
	}
	goes := func(e *entry.Entry) bool { return !stays[e.ID] && !f.Archived && s.Memory.HoldsPath(f.Path) }
	gone, err := s.Copy(f, s.Memory.Forgotten(f.Scope, before.Role), goes)
	if err != nil {
		return err
	}
	for i := range before.Entries {
		if e := &before.Entries[i]; gone[e.ID] {
			s.Project.Fault(s.End(f, e))
		}
	}
	var taken, left []string
	err = s.Change(f, "", func(text string) (string, error) {
		after, taken, left = patch.Revert(text, change.Hunks)
		return after, nil
	})
	emptied := strings.TrimSpace(after) == strings.TrimSpace(change.Header)
	if err == nil && change.Created && emptied && !s.Memory.IsLive(f) {
		err = s.RemoveIf(f, after)
	}
	if err == nil && (before.Role == entry.Decision || before.Role == entry.Daily) {
		var published []string
		published, err = cutPublished(s, f, change)
		taken = append(taken, published...)
		left = slices.DeleteFunc(left, func(line string) bool { return slices.Contains(published, line) })
	}
	undone.Taken, undone.Left = append(undone.Taken, written(taken)...), append(undone.Left, left...)
	if len(left) == 0 {
		for _, h := range change.Hunks {
			undone.Restored = append(undone.Restored, written(h.Removed)...)
		}
	}
	return err
}

// cutPublished takes back the lines that `heed commit` or a review has moved out of a log, and returns them.
func cutPublished(s *store.Store, log *memory.File, change session.Change) (cut []string, err error) {
	lines := map[entry.ID]string{}
	for _, h := range change.Hunks {
		for _, e := range log.Parse(strings.Join(h.Added, "\n")).Entries {
			if len(h.Removed) == 0 {
				lines[e.ID] = h.Added[min(e.Line, len(h.Added))-1]
			}
		}
	}
	isAdded := func(e *entry.Entry) bool {
		if line := lines[e.ID]; line != "" && !slices.Contains(cut, line) {
			cut = append(cut, line)
		}
		return lines[e.ID] != ""
	}
	for _, f := range s.View.Files(log.Scope) {
		if f.Role != log.Role || f.Scope != log.Scope || f.Archived || f.Carried || f.Path == log.Path {
			continue
		}
		if _, err := s.Move(f, s.Memory.Forgotten(f.Scope, f.Role), isAdded); err != nil {
			return nil, err
		}
	}
	return cut, nil
}

// written leaves out blank lines.
func written(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.TrimSpace(line) == "" })
}
