package store

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/session"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// leaveOff keeps where the session stands, unless nothing was asked in it.
func (s *Store) leaveOff() {
	p := s.Project
	if talk := p.Log.State().Talk; talk.Last != "" {
		left := journal.LeftOff{
			Time: p.Now, Session: p.Session, First: talk.First, Last: talk.Last, Ended: talk.Ended(),
		}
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
	p := s.Project
	if line := s.account(ending); line != "" && p.UnknownAgent() == "" {
		day, err := s.todaysLog()
		if err == nil {
			err = s.addToSection(day, s.NewEntry(entry.Daily, line))
		}
		if err != nil {
			return err
		}
		s.note(session.Record{Logged: true})
	}
	p.Journal.Unlogged(p.Session).Remove()
	return nil
}

func (s *Store) todaysLog() (*memory.File, error) {
	day := s.Memory.Live(s.Project.Scope(), s.Project.Today.String()+".md")
	if day.Exists() {
		return day, nil
	}
	// The days are ignored and restored along with the decision log.
	err := s.Create(s.Memory.Live(s.Project.Scope(), memory.DecisionLog), Header(entry.Decision))
	if err == nil && s.Memory.LogsIgnored() {
		s.Project.Fault(s.Memory.IgnoreLogs(true))
	}
	return day, err
}

// addToSection adds an entry to the session's section of a daily log. While no
// other session writes there, it does not read the file.
func (s *Store) addToSection(day *memory.File, e *entry.Entry) error {
	p, line := s.Project, e.Markdown()
	w, err := s.lock(day)
	if err != nil {
		return err
	}
	defer w.Unlock()
	recent := strings.TrimSpace(lastLines(w, disk.StampAt(w.Abs()).Size))
	if strings.Contains(recent, strings.TrimSpace(line)) { // heed is registered twice
		return nil
	}
	id := session.ShortID(p.Session)
	if strings.Contains(recent[strings.LastIndexByte(recent, '\n')+1:], " "+entry.Session+":"+id+" ") {
		if done, err := s.appendTo(w, e); done {
			return err
		}
	}
	var after string
	err = s.change(w, "# "+p.Today.String()+"\n", func(text string) (string, error) {
		if end := sectionEnd(text, " Session "+id); end >= 0 {
			after = splice(text, end, line)
		} else {
			after = splice(text, len(text), "\n## "+p.Now.Format("15:04")+" Session "+id+"\n\n"+line)
		}
		return after, nil
	})
	if err == nil && strings.HasSuffix(after, endedLike(after, line)) {
		p.Cache.Save(openEnds, w.Abs(), openEnd{w.Stamp, e.Kind, e.Date, strings.Count(after, "\n") + 1})
	}
	return err
}

// sectionEnd returns where the last line under a heading that ends in title ends, or -1.
func sectionEnd(text, title string) int {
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
	return end
}

// account says what was asked, decided and changed, or what the person said in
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
