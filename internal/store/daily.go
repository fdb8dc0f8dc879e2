package store

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"heed/internal/journal"
	"heed/internal/session"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// leaveOff keeps where the session stands, unless nothing was asked in it.
func (s *Store) leaveOff() {
	p := s.Project
	if talk := p.Log.State().Talk; talk.Last != "" {
		left := journal.LeftOff{Time: p.Now, Session: p.Session, First: talk.First, Last: talk.Last, Ended: talk.Ended()}
		// Replacing a file makes some file systems wait for the disk.
		log := p.Journal.LeftOff(p.Name(), p.Branch())
		log.Remove()
		_ = log.Append(left) // a journal that cannot be written is reported when a session starts
	}
}

// LogAbandoned writes the work of sessions that ended without saying so.
func (s *Store) LogAbandoned() {
	p := s.Project
	for _, mark := range p.Journal.AllUnlogged() {
		left, _ := mark.Last()
		if running(left.Process) && p.Now.Sub(left.Time) < 24*time.Hour && left.Session != p.Session {
			continue
		}
		log, name := session.Open(p.Journal, left.Session), left.Agent
		if !log.State().Started.IsZero() {
			name = log.State().Agent
		}
		if name != p.Name() {
			continue
		}
		other := p.As(name)
		other.Session, other.Log, other.Subagent = log.ID, log, ""
		other.Now, other.Today = log.Written(), entry.DateOf(log.Written())
		p.Fault(ForHook(other).LogTurn("the session was cut off"))
		s.View.Refresh()
	}
}

// LogTurn adds the work that is not in the daily log yet, as one line of the
// session's section. No line is ever changed or removed.
func (s *Store) LogTurn(ending string) error {
	line := s.account(ending)
	if line == "" || s.Project.UnknownAgent() != "" {
		s.Project.Journal.Unlogged(s.Project.Session).Remove()
		return nil
	}
	e := s.NewEntry(entry.Daily, line)
	log := s.Memory.Live(s.Project.Scope(), memory.DecisionLog)
	day := s.Memory.Live(s.Project.Scope(), s.Project.Today.String()+".md")
	if !day.Exists() {
		// The days are ignored and restored along with the decision log.
		if err := s.Create(log, Header(entry.Decision)); err != nil {
			return err
		}
		if s.Memory.LogsIgnored() {
			s.Project.Fault(s.Memory.IgnoreLogs(true))
		}
	}
	title := " Session " + session.ShortID(s.Project.Session)
	err := s.Change(day, "# "+s.Project.Today.String()+"\n", func(text string) (string, error) {
		if strings.Contains(text, e.Markdown()[:len(e.Markdown())-1]) {
			return text, nil
		}
		at, end, inside := 0, -1, false
		for line := range strings.Lines(text) {
			at += len(line)
			line = strings.TrimSpace(line)
			if strings.HasPrefix(line, "#") {
				inside = strings.HasPrefix(line, "## ") && strings.HasSuffix(line, title)
			}
			if inside && line != "" {
				end = at
			}
		}
		if end >= 0 {
			return splice(text, end, e.Markdown()), nil
		}
		return splice(text, len(text), "\n## "+s.Project.Now.Format("15:04")+title+"\n\n"+e.Markdown()), nil
	})
	if err == nil {
		s.note(session.Record{Logged: true})
		s.Project.Journal.Unlogged(s.Project.Session).Remove()
	}
	return err
}

// account words what was asked, decided and changed, or what the person said in
// a turn with no tool call. A turn that only looked around gives nothing.
func (s *Store) account(ending string) string {
	work, said := s.Project.Log.State().Unlogged, s.Project.Log.State().Talk.Said
	if !work.Any && len(said) == 0 {
		return ""
	}
	var decided []string
	for _, d := range work.Decided {
		if d.Agent == s.Project.Name() {
			decided = append(decided, d.Title)
		}
	}
	var parts []string
	add := func(label, separator string, items []string, most int) {
		if len(items) > most {
			items = append(items[:most:most], strconv.Itoa(len(items)-most)+" more")
		}
		if text := strings.Join(items, separator); text != "" {
			if !strings.ContainsAny(text[len(text)-1:], ".!?") {
				text += "."
			}
			parts = append(parts, label+": "+text)
		}
	}
	if len(said) > 0 {
		add("Said", " Then: ", said, 2)
	} else {
		add("Asked", " Then: ", work.Asked, 2)
	}
	add("Decided", "; ", decided, 4)
	add("Changed", ", ", work.Edited, 8)
	add("Ended", "", []string{cmp.Or(memory.Opening(ending, 200), "no closing message")}, 1)
	return memory.SafeLine(strings.Join(parts, " "))
}
