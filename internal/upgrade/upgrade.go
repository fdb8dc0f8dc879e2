// Package upgrade takes over the journal that the first version of heed kept.
//
// That journal lies in the user's state folder under the project's path, so it
// may be that of another project which was once there. It is taken over unasked
// only where it can be shown to be this one's.
package upgrade

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/keep"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// The texts of the mark that says what was decided about an earlier journal.
const (
	ours    = "ours"
	unknown = "unknown"
)

// Run takes over this project's earlier journal, or tells the person of one that
// may be another's. With none, it costs two stats.
func Run(s *store.Store) {
	p := s.Project
	if p.Journal.Spill != "" {
		return // an agent's command leaves it to the hook, which no sandbox holds
	}
	p.Fault(followIntoGit(p))
	state := p.UserDir("XDG_STATE_HOME", ".local/state")
	dir := filepath.Join(state, s.Memory.Key())
	if _, err := os.Stat(dir); err != nil || state == "" {
		return
	}
	mark := p.Journal.Mark("upgrade-" + disk.Key(keep.Identity(dir)))
	decided, _ := mark.Last()
	if decided.Text == "" {
		decided = journal.Mark{Time: p.Now, Text: unknown}
		if belongs(s, dir) {
			decided.Text = ours
		}
		if mark.Set(decided) != nil {
			return
		}
		if decided.Text == unknown {
			s.Notices = append(s.Notices, "an earlier heed kept a journal for a project at this path, which may have "+
				"been another; if it was this one, `"+p.Program+" restore --journal "+dir+"` takes it over")
		}
	}
	if decided.Text == ours {
		p.Fault(convert(s, dir))
	}
}

// followIntoGit moves the journal of a project that has become a repository.
func followIntoGit(p *project.Project) error {
	if !p.Memory.Checkout.Exists() || p.Clone(true).Begun() {
		return nil
	}
	from := p.StateWithoutGit()
	for _, path := range files(from) {
		to := p.Journal.Path(strings.TrimPrefix(path, from))
		text, err := disk.Read(path, maxLog)
		if err == nil {
			err = cmp.Or(disk.Append(to, text), os.Remove(path))
		}
		if err != nil {
			return problem.New("mend that; nothing is lost", "cannot move the journal from %s: %w", from, err)
		}
	}
	return nil
}

// TakeOver takes over the journal in a folder, which a person says is this project's.
func TakeOver(s *store.Store, dir string) error {
	dir = disk.Resolve(s.Project.Cwd, dir)
	isJournal := func(name string) bool {
		logs := files(dir, name)
		return slices.ContainsFunc(logs, func(path string) bool { return last(path).kind != "" })
	}
	if !slices.ContainsFunc([]string{"carried", "copies", "sessions", "notes", "waiting", "watched"}, isJournal) {
		hint := "they are the folders in " + s.Project.UserDir("XDG_STATE_HOME", ".local/state")
		return problem.New(hint, "%s is no journal of an earlier heed", dir)
	}
	return convert(s, dir)
}

// belongs reports whether a journal can be shown to be this project's: the project
// is older than all of it, and has a file or an entry that it tells of. Where the
// system does not say how old a folder is, a file must be just as the journal left it.
func belongs(s *store.Store, dir string) bool {
	folder := s.Memory.Checkout.CommonDir
	if folder == "" {
		folder = s.Memory.Abs()
	}
	if keep.Identity(folder) == "" {
		folder = s.Memory.Root
	}
	born, known := keep.Born(folder)
	var all []record
	for _, path := range files(dir) {
		if filepath.Ext(path) != ".md" {
			all = append(all, read(path)...)
		}
	}
	older := func(r record) bool { return r.time.Before(born.Truncate(time.Millisecond)) }
	if known && slices.ContainsFunc(all, older) {
		return false
	}
	present := map[string]bool{}
	for _, doc := range s.View.Documents(memory.Everyone, func(int, int) {}) {
		present[doc.File.Stamp.String()] = true
		if known {
			present[inodeOf(doc.File.Stamp.String())] = true
			for _, e := range doc.Entries {
				present[e.ID.String()], present[entry.Opening(e.Markdown())] = true, true
			}
		}
	}
	return slices.ContainsFunc(all, func(r record) bool {
		return slices.ContainsFunc(r.fields, func(field string) bool {
			return present[field] || present[inodeOf(field)] || present[entry.Opening(field)]
		})
	})
}

// inodeOf returns the last part of a stamp, or the whole of any other text.
func inodeOf(stamp string) string {
	if parts := strings.Split(stamp, "."); len(parts) == 5 && parts[4] == "" {
		return "inode " + parts[3]
	}
	return stamp
}

// convert removes each file once it has been converted, so that a hook that runs
// out of time goes on at the next event. What holds entries comes first.
func convert(s *store.Store, dir string) error {
	unlock, err := disk.Lock(dir, s.Wait)
	if err != nil {
		return nil //nolint:nilerr // another process is at it, or is done
	}
	defer unlock()
	defer s.OutsideSession()()
	c := &converter{Store: s, journal: s.Project.Journal}
	for _, step := range c.steps() {
		for _, path := range files(dir, step.name) {
			err := step.convert(path)
			if err == nil {
				err = os.RemoveAll(path)
			}
			if err != nil {
				return problem.New("mend that; nothing is lost", "cannot take over the journal in %s: %w", dir, err)
			}
		}
		_ = os.RemoveAll(filepath.Join(dir, step.name)) // only empty folders are left
	}
	_ = os.Remove(dir) // anything else in it is not heed's
	s.View.Refresh()
	return nil
}
