package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// liftedBy returns the corrections whose guards a call would remove or weaken.
func (s *step) liftedBy(x *index.Index) (lifted firings) {
	emptied := guard.Change{FileChange: event.FileChange{Whole: true}}
	for _, change := range s.subject.Changes() {
		for _, f := range s.filesTouched(x, change) {
			lifted = append(lifted, s.liftedIn(f, change)...)
		}
		for _, f := range s.in.Memory.FilesDroppedBy(change) {
			lifted = append(lifted, s.liftedIn(f, emptied)...)
		}
		if f := s.inOtherCheckout(change); f != nil {
			lifted = append(lifted, s.liftedIn(f, change)...)
		}
	}
	return lifted
}

// inOtherCheckout returns the memory file of another worktree that a change rewrites, or nil.
func (s *step) inOtherCheckout(change guard.Change) *memory.File {
	if change.Appends || len(s.subject.Roots) == 0 || s.in.Memory.Holds(change.Path) {
		return nil
	}
	own := s.in.Memory.FileAt(filepath.Join(s.subject.Root, s.subject.Rel(change.Path)))
	if own == nil || !own.CanGuard() {
		return nil
	}
	return own.Carrying(s.subject.Existing(change.Path))
}

// filesTouched returns the files with guards, or that may have some, which a
// change rewrites or deletes, perhaps along with their folder.
func (s *step) filesTouched(x *index.Index, change guard.Change) (files []*memory.File) {
	isText := shell.Among(strings.ToLower(filepath.Ext(change.Path)), ".md .txt")
	if change.Appends || !isText && !change.Deleted {
		return nil
	}
	if f := s.in.Memory.FileAt(change.Path); f != nil && f.CanGuard() {
		return []*memory.File{f}
	}
	files = s.in.Memory.FilesBelow(change.Path)
	for _, g := range x.Guards() {
		f := x.FileOf(g.Entry).File
		if f.Carried || slices.ContainsFunc(files, func(other *memory.File) bool { return other.Path == f.Path }) {
			continue
		}
		if _, touched := disk.Within(change.Path, f.Abs()); touched {
			files = append(files, f)
		}
	}
	return files
}

func (s *step) liftedIn(f *memory.File, change guard.Change) (lifted firings) {
	before, err := f.Text()
	if err != nil || !reader.MayHoldGuard(before) {
		return nil
	}
	// Where an edit's old text is not found, clients let its straight quotes stand for curly ones.
	if len(change.Edits) > 0 && !change.Whole && change.Apply(before) == before {
		before = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(before)
	}
	var after []entry.Entry
	reason := "This command does not show what the file would hold; the Edit tool does."
	if !change.Opaque {
		after, reason = s.guardedIn(f, change.Apply(before)), ""
	}
	for _, old := range s.guardedIn(f, before) {
		gone := slices.IndexFunc(old.Guards, func(g entry.Guard) bool { return !upheld(&old, g, after) })
		if gone >= 0 {
			reasons := []string{"Its guard is " + old.Guards[gone].String() + ".", reason}
			lifted = append(lifted, firing{Entry: &old, action: entry.Block, reasons: reasons})
		}
	}
	return lifted
}

// guardedIn returns the entries of a text that have guards in force, with those alone.
func (s *step) guardedIn(f *memory.File, text string) (guarded []entry.Entry) {
	for _, e := range f.Parse(text).Entries {
		e.Guards = slices.DeleteFunc(e.Guards, func(g entry.Guard) bool { return guard.Check(g) != nil })
		if last := lastDay(&e); len(e.Guards) > 0 && !e.Archived && (last == 0 || last >= s.today()) {
			guarded = append(guarded, e)
		}
	}
	return guarded
}

func lastDay(e *entry.Entry) entry.Date { return entry.ParseDate(e.Comment.Get(entry.Until)) }

// upheld reports whether some entry does all that old's guard g does, for as long.
func upheld(old *entry.Entry, g entry.Guard, entries []entry.Entry) bool {
	return slices.ContainsFunc(entries, func(e entry.Entry) bool {
		lasts := lastDay(&e) == 0 || lastDay(old) != 0 && lastDay(&e) >= lastDay(old)
		return lasts && slices.ContainsFunc(e.Guards, func(now entry.Guard) bool { return guard.Covers(now, g) })
	})
}

func (s *step) refuseLifting(lifted firings) {
	forget := "`" + s.in.Program + " forget " + lifted[0].ID.String() + "`"
	s.log(lifted, journal.Protected)
	s.out.Reply.Deny = "This would remove or weaken a guard, which only the user can do:\n" + s.quote(lifted) +
		"Keep the guard's line as it is. If it should go, run " + forget + ", which proposes that to the user."
	s.out.Notices = append(s.out.Notices,
		"the agent was kept from lifting the guard of: "+inject.Title(lifted[0].Entry)+" ("+forget+" lifts it)")
}
