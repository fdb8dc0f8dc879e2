package store

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/workspace"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// NoteWork records something that the session did. If the session dies before
// that reaches the daily log, the next one puts it there.
func (s *Store) NoteWork(kind string, fields ...string) {
	_ = s.Log.Add(kind, s.Context, fields...) // the journal failing is reported at the start
	if mark := s.Journal.Unlogged(s.Session); s.Config.DailyLog && s.Session != "" && mark.Stamp().Size == 0 {
		_ = mark.Add("unlogged", s.Session, os.Getenv("CLAUDE_PID"), s.Name())
	}
}

// LogAbandoned writes the work of sessions that ended without saying so.
func (s *Store) LogAbandoned() {
	for _, mark := range s.Journal.AllUnlogged() {
		r := mark.Last()
		if running(r.Int(1)) && s.Now.Sub(r.Time) < 24*time.Hour && r.Field(0) != s.Session {
			continue
		}
		session := s.Journal.Session(r.Field(0))
		name := r.Field(2)
		if started := session.Latest(journal.Started); started.Kind != "" {
			name = started.Field(1)
		}
		if name == s.Name() {
			other := *s
			other.Workspace = s.As(name)
			other.Session, other.Log, other.Context = session.ID, session, ""
			other.Now = time.Unix(0, session.Stamp().Modified)
			other.Today = entry.DateOf(other.Now)
			s.Fault(other.LogTurn("the session was cut off"))
			s.Refresh()
		}
	}
}

// LogTurn adds the work that is not in the daily log yet, as one line of the
// session's section. No line is ever changed or removed.
func (s *Store) LogTurn(ending string) error {
	line := s.account(ending)
	if line == "" || s.Stranger() != "" {
		s.Journal.Unlogged(s.Session).Remove()
		return nil
	}
	e := s.NewEntry(entry.Daily, line)
	log := s.Memory.Live(s.Scope(), memory.DecisionLog)
	day := s.Memory.Live(s.Scope(), s.Today.String()+".md")
	if !day.Exists() && !s.DryRun {
		// The days are ignored and restored along with the decision log.
		if err := s.Create(log, Header(entry.Decision)); err != nil {
			return err
		}
		if s.Memory.LogsIgnored() {
			s.Fault(s.Memory.IgnoreLogs(true))
		}
	}
	title := " Session " + workspace.ShortSession(s.Session)
	err := s.Change(day, "# "+s.Today.String()+"\n", func(text string) (string, error) {
		if strings.Contains(text, e.Markdown()[:len(e.Markdown())-1]) {
			return text, nil
		}
		at, end, inside := 0, -1, false
		for line := range strings.Lines(text) {
			at += len(line)
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
				inside = strings.HasPrefix(line, "## ") && strings.HasSuffix(line, title)
			}
			if inside && line != "" {
				end = at
			}
		}
		if end >= 0 {
			return splice(text, end, e.Markdown()), nil
		}
		return splice(text, len(text), "\n## "+s.Now.Format("15:04")+title+"\n\n"+e.Markdown()), nil
	})
	if err == nil {
		_ = s.Log.Add(journal.Logged, "")
		s.Journal.Unlogged(s.Session).Remove()
	}
	return err
}

// account words what was asked, decided and changed, or nothing if nothing was done.
func (s *Store) account(ending string) string {
	var asked, decided, files []string
	worked := false
	for r := range s.Log.Since(journal.Logged, journal.Asked) {
		asked = append(asked, r.Field(1))
	}
	for r := range s.Log.Since(journal.Logged, journal.Decided) {
		if worked = true; r.Field(2) == s.Name() {
			decided = append(decided, plain.Clip(r.Field(1), 100))
		}
	}
	for r := range s.Log.Since(journal.Logged, journal.Worked) {
		if worked = true; r.Field(1) != "" && !slices.Contains(files, r.Field(1)) {
			files = append(files, r.Field(1))
		}
	}
	if !worked {
		return ""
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
	add("Asked", " Then: ", asked[max(len(asked)-2, 0):], 2)
	add("Decided", "; ", decided, 4)
	add("Changed", ", ", files, 8)
	add("Ended", "", []string{cmp.Or(Opening(ending, 200), "no closing message")}, 1)
	return memory.SafeLine(strings.Join(parts, " "))
}

// Opening returns the first sentences of a text, masked, in about limit characters.
func Opening(text string, limit int) string {
	text, _, _ = strings.Cut(memory.Safe(text), "```")
	var opening string
	for _, sentence := range plain.Sentences(plain.Clip(memory.SafeLine(text), 2*limit)) {
		if opening != "" && len(opening)+len(sentence) > limit {
			break
		}
		opening += sentence
	}
	return plain.Clip(strings.TrimSpace(opening), limit)
}
