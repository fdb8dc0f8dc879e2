package engine

import (
	"slices"
	"strings"

	"heed/internal/effect"
	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/session"
	"heed/pkg/budget"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// applyGuards denies a call that a guard stops.
func (s *step) applyGuards(x *index.Index, subject *guard.Subject) {
	guards, faults := x.Guards(), x.Faults()
	s.out.Faults = append(s.out.Faults, faults...)
	var blocking, pausing []*entry.Entry
	for _, g := range guards {
		if !guard.Judge(g.Guard, subject, nil).Applies {
			continue
		}
		e := x.Entry(g.Entry)
		same := func(other *entry.Entry) bool { return other.ID == e.ID }
		switch {
		case g.Action == entry.Block && !slices.ContainsFunc(blocking, same):
			blocking = append(blocking, e)
		case g.Action == entry.Before && !slices.ContainsFunc(pausing, same):
			pausing = append(pausing, e)
		}
	}
	switch {
	case len(blocking) > 0:
		s.deny(blocking, "Blocked by a correction in this project's memory:\n",
			"The same call will be blocked again. Only the user can lift the guard.")
	case len(pausing) > 0 && s.in.CannotRecord:
		s.out.Reply.Context = inject.Fenced("This correction applies to the call:\n" + s.quote(pausing))
	default:
		pausing = slices.DeleteFunc(pausing, func(e *entry.Entry) bool { return !s.hold(e.ID.String()) })
		s.deny(pausing, "Paused once, so that this correction is read first:\n",
			"Once it is heeded, the call may be retried and will go through.")
	}
}

func (s *step) deny(entries []*entry.Entry, first, last string) {
	for _, e := range entries {
		if !slices.Contains(s.in.Session().Fired, e.ID) {
			s.do(effect.CountFiring{ID: e.ID})
		}
		s.out.Record.Stopped = append(s.out.Record.Stopped, session.EntryOf(e))
	}
	if len(entries) > 0 {
		s.out.Record.Tool = plain.Clip(plain.Line(s.event.Call.Tool), 80)
		s.out.Reply.Deny = first + s.quote(entries) + last
	}
}

// quote returns corrections with their dates and files, within the client's cap.
func (s *step) quote(entries []*entry.Entry) (lines string) {
	const room = budget.MaxUnits - 500
	for _, e := range entries {
		date := strings.TrimPrefix(e.Date.String()+", ", ", ")
		source := " (" + date + plain.Line(e.Place()) + ", id " + e.ID.String() + ")"
		if len(e.Headings) > 0 {
			source = " [" + plain.Line(strings.Join(e.Headings, " › ")) + "]" + source
		}
		for _, text := range [...]string{e.Text, e.Title(), "See `" + s.in.Program + " show " + e.ID.String() + "`"} {
			if line := inject.Bullet(text + source); budget.Units(lines+line) <= room {
				lines += line
				break
			}
		}
	}
	return lines
}
