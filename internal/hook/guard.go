package hook

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/shell"
	"heed/internal/store"
	"heed/internal/workspace"
	"heed/pkg/budget"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

func (h *handler) beforeCall() {
	subject := h.subject()
	subject.Exempt = h.isOwn
	x := h.CorrectionsIndex()
	defer x.Close()
	if h.reply.Deny = h.applyGuards(x, subject); h.reply.Deny == "" {
		h.reply.Deny = h.checkWrite(subject)
	}
	if h.reply.Deny != "" {
		return
	}
	h.beforeSweep(subject)
	h.noteTask()
	h.claim(subject)
	h.remind(x, subject)
}

// isOwn reports whether a command is heed's, which no guard may lock out.
func (h *handler) isOwn(c shell.Command) bool {
	return len(c.Args) > 0 && (c.Args[0] == h.Program || c.Args[0] == "heed")
}

// ownCommands returns the heed commands of a shell call.
func (h *handler) ownCommands(subject *guard.Subject) []shell.Command {
	if call := subject.Call; call.Kind != event.Shell || !strings.Contains(call.Command, h.Program) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(subject.Commands()), func(c shell.Command) bool { return !h.isOwn(c) })
}

func (h *handler) claim(subject *guard.Subject) {
	var claims []journal.Record
	for _, c := range h.ownCommands(subject) {
		claims = append(claims, h.Claim(c.Args[1:], !c.Dynamic))
	}
	_ = h.Log.Append(claims...) // the command then counts as the session's
}

// applyGuards returns why the call is denied, or nothing.
func (h *handler) applyGuards(x *index.Index, subject *guard.Subject) string {
	guards, faults := x.Guards(), x.Faults()
	h.Faults = append(h.Faults, faults...)
	var blocking, pausing []*entry.Entry
	for _, g := range guards {
		if r, err := guard.Parse(g.Rule, g.Containing); err != nil || !r.Matches(subject) {
			continue
		}
		e := x.Entry(g.Entry)
		same := func(other *entry.Entry) bool { return other.ID == e.ID }
		switch {
		case !g.Before && !slices.ContainsFunc(blocking, same):
			blocking = append(blocking, e)
		case g.Before && !slices.ContainsFunc(pausing, same):
			pausing = append(pausing, e)
		}
	}
	if len(blocking) > 0 {
		return h.denial(blocking, "Blocked by a correction in this project's memory:\n",
			"The same call will be blocked again. Only the user can lift the guard.")
	}
	var untracked []*entry.Entry
	pausing = slices.DeleteFunc(pausing, func(e *entry.Entry) bool {
		held, err := h.hold(e.ID.String())
		if err != nil {
			untracked = append(untracked, e)
		}
		return !held
	})
	if len(pausing) > 0 {
		return h.denial(pausing, "Paused once, so that this correction is read first:\n",
			"Once it is heeded, the call may be retried and will go through.")
	}
	if len(untracked) > 0 {
		h.reply.Context = inject.Fenced("This correction applies to the call:\n" + h.quote(untracked))
	}
	return ""
}

func (h *handler) denial(entries []*entry.Entry, first, last string) string {
	var fired []string
	for r := range h.Log.Since("", journal.Stopped) {
		fired = append(fired, r.Field(1))
	}
	for _, e := range entries {
		// The call is denied whether or not it can be counted.
		if !slices.Contains(fired, e.ID.String()) {
			_ = h.Journal.Firings().Add(workspace.Fired, e.ID.String(), h.Scope())
		}
		_ = h.Log.Add(journal.Stopped, h.Context, e.ID.String(), plain.Clip(plain.Line(h.event.Call.Tool), 80), inject.Title(e))
		h.MarkSeen(e, store.ByGuard)
	}
	return first + h.quote(entries) + last
}

// quote returns corrections with their dates and files, within the client's cap.
func (h *handler) quote(entries []*entry.Entry) (lines string) {
	const room = budget.MaxUnits - 500
	for _, e := range entries {
		source := " (" + strings.TrimPrefix(e.Date.String()+", ", ", ") + plain.Line(e.Place()) + ", id " + e.ID.String() + ")"
		if len(e.Headings) > 0 {
			source = " [" + plain.Line(strings.Join(e.Headings, " › ")) + "]" + source
		}
		for _, text := range [...]string{e.Text, cmp.Or(e.Short, e.Text), "See `" + h.Program + " show " + e.ID.String() + "`"} {
			if line := inject.Bullet(text + source); budget.Units(lines+line) <= room {
				lines += line
				break
			}
		}
	}
	return lines
}

// A hold ends when the model has had its turn. Should no event say so, these
// end it: a retry of the same call after a pause, any call much later, or a
// model that keeps trying.
const (
	retrySeconds = 5
	holdSeconds  = 60
	mostTries    = 5
)

// hold reports whether a call must wait until the model has read why. It is
// not held if that cannot be recorded, since it would then be held for ever.
func (h *handler) hold(key string) (bool, error) {
	if h.Session == "" && !h.DryRun {
		return false, journal.ErrNowhere
	}
	call := disk.Key(h.event.Call.Tool, string(h.event.Call.Input))
	held, tries := false, 0
	for _, r := range h.Log.Context(h.Context) {
		if r.Kind == journal.Released && held {
			return false, nil
		}
		if r.Kind != journal.Held || r.Field(1) != key {
			continue
		}
		held = true
		age := h.Now.Sub(r.Time).Seconds()
		if r.Field(2) == call {
			tries++
		}
		if age > holdSeconds || r.Field(2) == call && age > retrySeconds || tries >= mostTries {
			return false, nil
		}
	}
	err := h.Log.Add(journal.Held, h.Context, key, call)
	return err == nil, err
}

// release returns the record that the model has had its turn, if anything waits for that.
func (h *handler) release() []journal.Record {
	for _, r := range slices.Backward(h.Log.Records()) {
		switch {
		case r.Field(0) != h.Context:
		case r.Kind == journal.Released:
			return nil
		case r.Kind == journal.Held, r.Kind == journal.Task:
			return []journal.Record{journal.NewRecord(journal.Released, h.Context)}
		}
	}
	return nil
}
