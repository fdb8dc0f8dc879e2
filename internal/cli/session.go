package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/history"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/internal/workspace"
)

// onSession returns a command that works on the session that it is given.
func (a *app) onSession(name, short string, do func(*store.Store, *journal.Session) error) *cobra.Command {
	return &cobra.Command{
		Use: name + " SESSION", Short: short, Args: takes("SESSION"), Example: "heed " + name + " last\nheed " + name + " 3b116c4e",
		RunE: a.writing(func(s *store.Store, args []string) error {
			session, err := history.FindSession(s, args[0])
			if err != nil {
				return err
			}
			return do(s, session)
		}),
	}
}

func (a *app) trace() *cobra.Command {
	return a.onSession("trace", "List what a session was shown, what stopped it and what it wrote", func(_ *store.Store, session *journal.Session) error {
		a.line("Session %s", a.paint(bold, session.ID))
		for _, r := range session.Records() {
			a.traceRecord(r)
		}
		return nil
	})
}

func (a *app) traceRecord(r journal.Record) {
	say := func(s style, what string) {
		if r.Field(0) != "" {
			what += " (subagent " + workspace.ShortSession(r.Field(0)) + ")"
		}
		a.line("%s  %s", a.paint(faint, r.Time.Format("2006-01-02 15:04:05")), a.paint(s, what))
	}
	switch r.Kind {
	case journal.Started:
		say(bold, "started as "+cmp.Or(r.Field(1), "no named agent")+", "+cmp.Or(r.Field(2), "startup"))
	case journal.Spawned:
		say(bold, "started a subagent of the type "+r.Field(1))
	case journal.Shown:
		if shown := workspace.ShownIn(r); len(shown) > 0 && r.Field(1) != store.ByWriting && r.Field(1) != store.ByGuard {
			say(bold, "shown "+plain.Count(len(shown), "entry")+" at "+r.Field(1))
			for _, s := range shown {
				a.line("    %-10s %s  %s", s.Kind, s.ID, s.Title)
			}
		}
	case journal.Stopped:
		say(red, "stopped at "+r.Field(2)+" by a guard")
		a.line("    correction %s  %s", r.Field(1), r.Field(3))
	case journal.Rewrite:
		say(yellow, "asked to rewrite the core file")
	case journal.Changed:
		change := store.ParseChanged(r)
		say(green, "wrote "+change.Path)
		for _, h := range change.Hunks {
			a.lines("    - ", h.Removed)
			a.lines("    + ", h.Added)
		}
	case journal.Undone:
		say(yellow, "its writes so far were undone")
	}
}

// lines lists those lines of a file that are not blank.
func (a *app) lines(sign string, lines []string) {
	for _, line := range lines {
		if line = strings.TrimRight(line, " \r"); line != "" {
			a.line("%s%s", sign, line)
		}
	}
}

func (a *app) undo() *cobra.Command {
	return a.onSession("undo", "Take back a session's writes to the memory, and keep everyone else's", func(s *store.Store, session *journal.Session) error {
		if err := personOnly(s, "undo a session"); err != nil {
			return err
		}
		files, err := history.Undo(s, session)
		for _, f := range files {
			a.line("%s", a.paint(bold, f.Path))
			a.lines("  took out: ", f.Taken)
			a.lines("  put back: ", f.Restored)
			a.lines("  left, since it was changed later: ", f.Left)
		}
		if err == nil && len(files) == 0 {
			a.line("Session %s has no writes to take back.", session.ID)
		} else if err == nil {
			a.line("Undid session %s. Entries that were taken out are in archive/.", session.ID)
		}
		return err
	})
}
