package store

import (
	"strings"

	"heed/internal/effect"
	"heed/internal/keep"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/internal/view"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Clone returns what follows the memory through git.
func (s *Store) Clone() *keep.Clone {
	c := s.Project.Clone(false)
	c.Wait, c.Batch = max(c.Wait, s.Wait), s.batch
	return c
}

// Together saves the ledger once for the writes until finish is called, and not
// for each. If the process dies before that, the next look finds them in the files.
func (s *Store) Together() (finish func()) {
	batch := &keep.Batch{}
	s.batch = batch
	return func() {
		s.batch = nil
		s.Project.Fault(s.Clone().Save(batch))
	}
}

// SideBySide does jobs that share no file, each in a store of its own, and saves
// the ledger once for all of them.
func (s *Store) SideBySide(jobs int, do func(s *Store, job int)) {
	defer s.Together()()
	stores := make([]*Store, jobs)
	for job := range stores {
		own := *s
		own.Project = s.Project.As(s.Project.Name())
		own.Project.Log = session.Open(s.Project.Journal, s.Project.Session)
		own.Memory, own.View = own.Project.Memory, view.Of(own.Project)
		own.Changes, own.Notices, own.batch = 0, nil, &keep.Batch{}
		stores[job] = &own
	}
	memory.Parallel(jobs, func(job int) { do(stores[job], job) })
	for _, own := range stores {
		s.Changes, s.Notices = s.Changes+own.Changes, append(s.Notices, own.Notices...)
		s.Project.Faults = append(s.Project.Faults, own.Project.Faults...)
		s.batch.Add(own.batch)
		own.Project.Close()
	}
	s.View.Refresh()
}

// Settle takes note of what git and editors have done, writes back what is
// owed, and writes the entries that wait.
func (s *Store) Settle() { s.settleAt(effect.Settle{}) }

// Observe is [Store.Settle] for a command that only reads. It writes no memory file.
func (s *Store) Observe() {
	outcome, err := s.Clone().Look(keep.Moment{Reading: true})
	s.Project.Fault(err)
	s.View.SetKept(outcome)
}

// SettleAll is [Store.Settle] for work on the whole fleet, whose live logs must all be there.
func (s *Store) SettleAll() {
	s.Settle()
	s.keepLogs(s.Memory.Scopes(), false)
}

// settleAt also returns what the agent must be told.
func (s *Store) settleAt(e effect.Settle) (forAgent string) {
	at, clone := keep.Moment{Begin: e.Begin, End: e.End, Abandon: e.Abandon}, s.Clone()
	if e.IfOpen && !clone.Closes(at) {
		return ""
	}
	s.takeSpill()
	defer s.OutsideSession()()
	changes := s.Changes
	if s.settled { // the first time, the listings are fresh
		s.View.Refresh()
	}
	s.settled = true
	outcome, err := clone.Look(at)
	s.Project.Fault(err)
	s.View.SetKept(outcome)
	repaired, scopes := s.repair(outcome.Repairs), s.Project.Scopes()
	if e.End != "" {
		scopes = s.Memory.Scopes()
	}
	// A forgotten entry is cut only once its line in the archive is back, and a log may have lost lines.
	if logsChanged := s.keepLogs(scopes, e.End != ""); repaired || logsChanged {
		outcome, err = clone.Look(keep.Moment{})
		s.Project.Fault(err)
		s.repair(outcome.Repairs)
	}
	s.tellEnded(clone.Told(outcome.Ended))
	if e.End != "" && s.Changes > changes { // or the agent would clean the tree again
		forAgent = "This command left the memory's files without some entries, and they were put back. " +
			"The changes that git shows there are meant to stay.\n"
	}
	s.Flush()
	return forAgent
}

func (s *Store) tellEnded(ended []*keep.Item) {
	if len(ended) == 0 {
		return
	}
	what, it := "“"+plain.Clip(ended[0].Title(), 80)+"” is", "it"
	if len(ended) > 1 {
		what, it = plain.Count(len(ended), "entry")+" are", "them"
	}
	s.Notices = append(s.Notices, what+" no longer in the memory, and no branch has "+it+
		" (`"+s.Project.Program+" restore` lists what can be brought back)")
}

// repair reports whether it wrote anything.
func (s *Store) repair(repairs []*keep.Repair) (wrote bool) {
	start := s.Changes
	for _, r := range repairs {
		f, changes := s.Memory.Written(r.Path), s.Changes
		if !s.Memory.HoldsPath(r.Path) { // its role is not in its name
			f.Role = r.Kind
		}
		err := s.Change(f, "", func(text string) (string, error) {
			return r.Apply(f, Header(r.Kind), text, s.Project.Today)
		})
		if clone := s.Clone(); err == nil && !clone.Follows(f) {
			err = clone.Repaired(r)
		}
		if !unwritable(err) { // the next event is outside the sandbox
			s.Project.Fault(err)
		}
		if s.Changes > changes && !f.Archived {
			s.tellRepaired(r)
		}
	}
	return s.Changes > start
}

func (s *Store) tellRepaired(r *keep.Repair) {
	path, forget := plain.Line(r.Path), " (`"+s.Project.Program+" forget` removes an entry)"
	if n := r.Discarded(); n > 0 {
		what := plain.Count(n, "entry")
		s.Notices = append(s.Notices, "put "+what+" back into "+path+" that git had discarded"+forget)
	}
	if n := len(r.Cut); n > 0 {
		what := plain.Count(n, "forgotten entry")
		if r.Cut[0].Guard != "" {
			what = plain.Count(n, "lifted guard")
		}
		s.Notices = append(s.Notices, "took "+what+" out of "+path+" that git had brought back")
	}
}

// track tells the ledger of a write.
func (s *Store) track(w write) {
	clone := s.Clone()
	if w.deferred || !clone.Follows(w.file) {
		return
	}
	before := w.before
	if w.created {
		before = ""
	}
	s.Project.Fault(clone.Wrote(w.file, before, w.after, !w.byTool))
}

// waitsForGit reports whether a write to a file could break a merge or a rebase
// that git has stopped in.
func (s *Store) waitsForGit(f *memory.File) bool {
	checkout := s.Memory.Checkout
	if !checkout.Exists() || !checkout.Busy() {
		return false
	}
	return s.Clone().Follows(f) || !s.Memory.IsLive(f) && checkout.Tracks(f.Abs())
}

// changeLater is [Store.Change] while git is busy.
func (s *Store) changeLater(f *memory.File, header string, edit Edit) error {
	before, after, err := s.Clone().Defer(f, header, edit)
	if err != nil || after == before {
		return err
	}
	notice := "git is in the middle of a merge or rebase, so " + plain.Line(f.Path) +
		" is written when that is over; the change holds already"
	if !strings.Contains(strings.Join(s.Notices, ""), notice) {
		s.Notices = append(s.Notices, notice)
	}
	s.wrote(write{file: f, before: before, after: after, deferred: true})
	return nil
}

// End makes an entry that is about to leave its file end on every branch.
func (s *Store) End(f *memory.File, e *entry.Entry) error {
	if clone := s.Clone(); f.Carried || clone.Follows(f) {
		return clone.Forget(f, e)
	}
	return nil
}

// Restorable returns the ended entries that the writer may bring back.
func (s *Store) Restorable() (mine []*keep.Item, err error) {
	all, err := s.Clone().Restorable()
	for _, it := range all {
		if memory.Sees(s.Project.Reach(), s.Memory.File(it.Path).Scope) {
			mine = append(mine, it)
		}
	}
	return mine, err
}

// Restore brings ended entries back into this checkout.
func (s *Store) Restore(items []*keep.Item) error {
	for _, it := range items {
		if s.Project.By == entry.Agent && s.Memory.File(it.Path).Scope != s.Project.Scope() {
			return problem.New("ask the person to run it in a terminal", "%s is not this agent's own", it.ID)
		}
	}
	err := s.Clone().Restore(items)
	s.Settle()
	return err
}
