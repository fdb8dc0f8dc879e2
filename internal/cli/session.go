package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/history"
	"heed/internal/plain"
	"heed/internal/session"
	"heed/internal/store"
	"heed/pkg/event"
)

// onSession returns a command that works on the session that it is given.
func (a *app) onSession(name, short string, do func(*store.Store, *session.Log) error) *cobra.Command {
	return &cobra.Command{
		Use: name + " SESSION", Short: short, Args: takes("SESSION"),
		Example: "heed " + name + " last\nheed " + name + " 3b116c4e",
		RunE: a.writing(func(s *store.Store, args []string) error {
			log, err := history.FindSession(s.Project, args[0])
			if err != nil {
				return err
			}
			return do(s, log)
		}),
	}
}

func (a *app) trace() *cobra.Command {
	const short = "List what a session was shown, what stopped it and what it wrote"
	return a.onSession("trace", short, func(_ *store.Store, log *session.Log) error {
		a.line("Session %s", a.paint(bold, log.ID))
		for _, r := range log.Read() {
			a.traceRecord(r)
		}
		return nil
	})
}

func (a *app) traceRecord(r session.Record) {
	say := func(s style, what string) {
		if r.Subagent != "" {
			what += " (subagent " + session.ShortID(r.Subagent) + ")"
		}
		a.line("%s  %s", a.paint(faint, r.Time.Local().Format("2006-01-02 15:04:05")), a.paint(s, what))
	}
	if r.Started != nil {
		source := cmp.Or(r.Started.Source, event.Startup)
		say(bold, "started as "+cmp.Or(r.Started.Agent, "no named agent")+", "+string(source))
	}
	if r.Spawned != "" {
		say(bold, "started a subagent of the type "+r.Spawned)
	}
	if r.ShownAt != "" && len(r.Shown) > 0 {
		say(bold, "shown "+plain.Count(len(r.Shown), "entry")+" at "+r.ShownAt)
		for _, e := range r.Shown {
			a.line("    %-10s %s  %s", e.Kind, e.ID, e.Title)
		}
	}
	for _, e := range r.Stopped {
		say(red, "stopped at "+r.Tool+" by a guard")
		a.line("    correction %s  %s", e.ID, e.Title)
	}
	if r.Rewrite != "" {
		say(yellow, "asked to rewrite the core file")
	}
	if r.Changed != nil {
		say(green, "wrote "+r.Changed.Path)
		for _, h := range r.Changed.Hunks {
			a.lines("    - ", h.Removed)
			a.lines("    + ", h.Added)
		}
	}
	if r.Undone {
		say(yellow, "its writes so far were undone")
	}
}

// lines lists those lines of a file that are not blank.
func (a *app) lines(sign string, lines []string) {
	for _, line := range lines {
		line = strings.TrimRight(line, " \r")
		if line != "" {
			a.line("%s%s", sign, line)
		}
	}
}

func (a *app) undo() *cobra.Command {
	const short = "Take back a session's writes to the memory, and keep everyone else's"
	return a.onSession("undo", short, func(s *store.Store, log *session.Log) error {
		if err := personOnly(s, "undo a session"); err != nil {
			return err
		}
		files, err := history.Undo(s, log)
		for _, f := range files {
			a.line("%s", a.paint(bold, f.Path))
			a.lines("  took out: ", f.Taken)
			a.lines("  put back: ", f.Restored)
			a.lines("  left, since it was changed later: ", f.Left)
		}
		if err == nil && len(files) == 0 {
			a.line("Session %s has no writes to take back.", log.ID)
		} else if err == nil {
			a.line("Undid session %s. Entries that were taken out are in archive/.", log.ID)
		}
		return err
	})
}
