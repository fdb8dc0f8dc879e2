package upgrade

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/keep"
	"heed/internal/notes"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A converter turns the logs of the first journal into today's.
type converter struct {
	*store.Store
	journal journal.Journal
	// published is asked of git once.
	published func(*entry.Entry) bool
}

// A step converts each file at or under a name.
type step struct {
	name    string
	convert func(path string) error
}

func (c *converter) steps() []step {
	j := c.journal
	return []step{
		{"carried", c.carried}, {"watched", c.watched}, {"copies", c.liveLog}, {"notes", c.note},
		{"waiting", c.waiting}, {"queue", c.queue}, {"marks", c.mark},
		{"firings", each(j.Firings(), firing)}, {"faults", each(j.Faults(), fault)}, {"usage", c.usage},
		{"unlogged", c.unlogged}, {"snapshots", c.snapshot}, {"versions", c.version}, {"sessions", c.session},
	}
}

// each converts a log record by record.
func each[R any](to journal.Log[R], convert func(record) R) func(path string) error {
	return func(path string) error {
		var records []R
		for _, r := range read(path) {
			records = append(records, convert(r))
		}
		return prepend(to, records, path)
	}
}

// prepend puts records before those that a log has. A new log is as old as the one at path.
func prepend[R any](to journal.Log[R], records []R, path string) error {
	if len(records) == 0 {
		return nil
	}
	newer := to.Read()
	err := to.Set(append(records, newer...)...)
	if info, statErr := os.Stat(path); err == nil && statErr == nil && len(newer) == 0 {
		err = os.Chtimes(to.Path, info.ModTime(), info.ModTime())
	}
	return err
}

// carried has, for each correction: id, checkout, branch, scope, path and markdown. The newest counts.
func (c *converter) carried(path string) error {
	var order []string
	newest, states := map[string]record{}, map[string]string{}
	for _, r := range read(path) {
		if states[r.field(0)] == "" {
			order = append(order, r.field(0))
		}
		states[r.field(0)] = r.kind
		if r.kind != "forgotten" {
			newest[r.field(0)] = r
		}
	}
	var inForce []keep.Earlier
	for _, id := range order {
		checkout, f, text := newest[id].field(1), c.Memory.File(newest[id].field(4)), newest[id].field(5)
		switch states[id] {
		case "saved", "stashed":
			gone := disk.StampAt(filepath.Join(checkout, ".git")) == disk.Stamp{} || checkout == ""
			inForce = append(inForce, keep.Earlier{File: f, Text: text, WorktreeGone: gone})
		case "forgotten":
			for _, e := range f.Parse(text).Entries {
				if err := c.forget(f, &e); err != nil {
					return err
				}
			}
		}
	}
	return c.adopt(inForce)
}

func (c *converter) forget(f *memory.File, e *entry.Entry) error {
	if text, _ := f.Text(); strings.Contains(text, entry.Opening(e.Markdown())) { // somebody has put it back
		return nil
	}
	if err := c.adopt([]keep.Earlier{{File: f, Text: e.Markdown()}}); err != nil {
		return err
	}
	return c.End(f, e)
}

func (c *converter) adopt(all []keep.Earlier) error {
	clone := c.Clone()
	return clone.Adopt(slices.DeleteFunc(all, func(e keep.Earlier) bool { return !clone.Follows(e.File) }))
}

// watched has, for each entry: path, stamp, header and markdown.
func (c *converter) watched(path string) error {
	var all []keep.Earlier
	for _, r := range read(path) {
		all = append(all, keep.Earlier{File: c.Memory.File(r.field(0)), Text: r.field(2) + r.field(3)})
	}
	return c.adopt(all)
}

// liveLog takes over the backup of an ignored log. path is a record that names the
// log, and the backup is path+".md". The first version left published entries in
// the log, so those are taken out.
func (c *converter) liveLog(path string) error {
	state := last(path)
	if filepath.Ext(path) == ".md" || state.kind == "" {
		return nil
	}
	log := c.Memory.Written(state.field(0))
	text, _ := disk.Read(path+".md", maxLog)
	if err := c.AdoptCopy(log, text); err != nil {
		return err
	}
	if !c.Memory.Checkout.Exists() || c.Clone().Follows(log) || !strings.Contains(text, "- ") {
		return nil
	}
	if c.published == nil {
		var err error
		c.published, err = c.Clone().Published()
		if err != nil {
			return err
		}
	}
	return c.Cut(log, func(*memory.Document) func(*entry.Entry) bool { return c.published })
}

// note has a sender and a text, in a folder named by a hash of the agent.
func (c *converter) note(path string) error {
	r, folder := last(path), filepath.Base(filepath.Dir(path))
	agents := c.Memory.Agents()
	i := slices.IndexFunc(agents, func(agent string) bool { return disk.Key(agent) == folder })
	if r.kind == "" || i < 0 {
		return nil
	}
	return c.Notes().Add(agents[i], notes.Note{From: r.field(0), Sent: r.time, Text: r.field(1)})
}

func waiting(r record) journal.Waiting {
	return journal.Waiting{Time: r.time, Scope: r.field(0), Kind: kind(r.field(1)), Markdown: r.field(2)}
}

func (c *converter) waiting(path string) error {
	return each(c.journal.Waiting(filepath.Base(path)), waiting)(path)
}

func (c *converter) queue(path string) error {
	var candidates []journal.Candidate
	var proposals []journal.Proposal
	var dismissed []string
	for _, r := range read(path) {
		switch r.kind {
		case "candidate", "settled":
			candidates = append(candidates, journal.Candidate{
				Time: r.time, Session: r.field(0), Agent: r.field(1), Text: r.field(2), Saved: r.kind == "settled",
			})
		case "proposal":
			proposal := journal.Proposal{Action: r.field(0), ID: id(r.field(1)), Agent: r.field(2), To: r.field(3)}
			proposals = append(proposals, proposal)
		case "dismissed":
			dismissed = append(dismissed, r.field(0))
		}
	}
	j := c.journal
	return errors.Join(
		prepend(j.Candidates(), candidates, path),
		prepend(j.Proposals(), proposals, path),
		prepend(j.Dismissed(), dismissed, path),
	)
}

func (c *converter) mark(path string) error {
	switch r := last(path); r.kind {
	case "waiting":
		return each(c.journal.Forgotten(), waiting)(path)
	case "reviewed", "examined", "untold":
		return prepend(c.journal.Mark(r.kind), []journal.Mark{{Time: r.time, Text: r.field(0)}}, path)
	}
	return nil // the other marks were a cache
}

func firing(r record) journal.Firing {
	return journal.Firing{Time: r.time, ID: id(r.field(0)), Agent: r.field(1), Repeated: r.kind == "repeated"}
}

func fault(r record) journal.Fault {
	return journal.Fault{Time: r.time, Text: r.field(0), Hint: r.field(1)}
}

func (c *converter) usage(path string) error {
	return each(journal.At[journal.Use](c.journal, "usage", filepath.Base(path)), func(r record) journal.Use {
		use := journal.Use{Time: r.time, Agent: r.field(0), Briefing: r.kind == "briefed", Tokens: number(r.field(1))}
		use.IDs = ids(strings.Fields(r.field(2)))
		return use
	})(path)
}

func (c *converter) unlogged(path string) error {
	return each(c.journal.Unlogged(last(path).field(0)), func(r record) journal.Unlogged {
		return journal.Unlogged{Time: r.time, Session: r.field(0), Process: number(r.field(1)), Agent: r.field(2)}
	})(path)
}

func (c *converter) snapshot(path string) error {
	to := journal.At[[]entry.ID](c.journal, "snapshots", filepath.Base(path))
	return each(to, func(r record) []entry.ID { return ids(strings.Fields(r.field(0))) })(path)
}

func (c *converter) version(path string) error {
	text, err := disk.Read(path, maxLog)
	return cmp.Or(err, disk.Replace(c.journal.Path("versions", filepath.Base(path)), text, true))
}
