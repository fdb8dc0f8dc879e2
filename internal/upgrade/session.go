package upgrade

import (
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/patch"
	"heed/internal/session"
	"heed/pkg/event"
)

func (c *converter) session(path string) error {
	var records []session.Record
	for _, r := range read(path) {
		if converted, kept := sessionRecord(r); kept {
			records = append(records, converted)
		}
	}
	return prepend(session.Open(c.journal, strings.TrimSuffix(filepath.Base(path), ".log")).Log, records, path)
}

// sessionRecord converts a record, whose first field is the subagent. It leaves
// out those that only served a call which was then under way.
func sessionRecord(r record) (s session.Record, kept bool) {
	s.Time, s.Subagent = r.time, r.field(0)
	switch r.kind {
	case "started":
		s.Started = &session.Start{Agent: r.field(1), Source: event.Source(r.field(2))}
	case "spawned":
		s.Spawned = r.field(1)
	case "emptied":
		s.Emptied = true
	case "informed":
		s.Informed = r.field(1)
	case "shown":
		s.Shown = shown(r.from(2))
		if at := r.field(1); at != "written" && at != "guard" {
			s.ShownAt = at
		}
	case "withdrawn":
		s.Withdrawn = ids(r.from(1))
	case "sought":
		s.Sought = r.from(1)
	case "told":
		s.Told = r.from(1)
	case "stopped":
		s.Stopped, s.Tool = []session.Entry{{ID: id(r.field(1)), Title: r.field(3), Watched: true}}, r.field(2)
	case "corrected":
		s.Corrected = []session.Entry{{ID: id(r.field(1)), Title: r.field(2), Watched: true}}
	case "announced":
		s.Announced = true
	case "changed":
		s.Changed = &session.Change{Path: r.field(1), Created: r.field(3) == "true", Header: r.field(4)}
		s.Changed.Hunks = hunks(r.from(5))
	case "undone":
		s.Undone = true
	case "asked":
		s.Asked = r.field(1)
	case "worked":
		s.Worked, s.Edited = true, slices.DeleteFunc(r.from(1), func(file string) bool { return file == "" })
	case "decided":
		s.Decided = &session.Decision{Title: r.field(1), Agent: r.field(2)}
	case "logged":
		s.Logged = true
	case "core":
		s.Core = &session.CoreVersion{Path: r.field(1), Key: r.field(2), Own: r.field(3) == "true"}
		s.Core.Sessions = number(r.field(4))
	case "counted":
		s.Counted = true
	case "rewrite":
		s.Rewrite = r.field(1)
	default:
		return s, false
	}
	return s, true
}

// shown reads, for each entry: id, number, kind, whether it was whole, and title.
func shown(fields []string) (entries []session.Entry) {
	for ; len(fields) >= 5; fields = fields[5:] {
		e := session.Entry{ID: id(fields[0]), Kind: kind(fields[2]), Short: fields[3] != "true", Title: fields[4]}
		e.Watched = session.Watched(e.Kind, "")
		entries = append(entries, e)
	}
	return entries
}

// hunks reads, for each hunk: line, anchor, removed lines and added lines.
func hunks(fields []string) (all []patch.Hunk) {
	lines := func(text string) []string { return strings.Split(text, "\n")[:strings.Count(text, "\n")] }
	for ; len(fields) >= 4; fields = fields[4:] {
		removed, added := lines(fields[2]), lines(fields[3])
		all = append(all, patch.Hunk{Line: number(fields[0]), Anchor: fields[1], Removed: removed, Added: added})
	}
	return all
}
