package hook

import (
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"heed/internal/config"
	"heed/internal/disk"
	"heed/internal/history"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/review"
	"heed/pkg/capture"
)

func (h *handler) stop() error {
	err := h.log(capture.FromMessage(h.event.FinalMessage))
	_ = h.Log.Append(h.release()...) // a hold also ends by itself
	h.tellCorrected()
	if h.Config.DailyLog {
		err = errors.Join(err, h.LogTurn(capture.WithoutDecisions(h.event.FinalMessage)))
	}
	return errors.Join(err, h.keepCore())
}

// noteCore keeps a capped core file as the session finds it.
func (h *handler) noteCore() {
	if h.Config.CoreLimit == 0 || h.Stranger() != "" {
		return
	}
	if f := h.Memory.Core(h.Scope()); f != nil {
		if text, err := f.Text(); err == nil {
			h.SaveVersion(f, text, false)
		}
	}
}

// keepCore asks for the core file's rewrite where one is due, and otherwise
// brings its date and count up to date.
func (h *handler) keepCore() error {
	limit := h.Config.CoreLimit
	// Without a limit, heed touches the file only after the agent has.
	if limit == 0 && h.Log.Latest(journal.Core).Kind == "" || h.Stranger() != "" {
		return nil
	}
	f := h.Memory.Core(h.Scope())
	if f == nil {
		return nil
	}
	text, err := f.Text()
	if err != nil {
		return err
	}
	rewritten := h.Rewritten(f, text)
	worked := h.Log.Latest(journal.Worked).Kind != ""
	var reason, request string
	switch size := utf8.RuneCountInString(text); {
	case limit == 0:
	case size > limit:
		reason, request = disk.Key(plain.Number(size)), overLimit(f, "has", size, limit)
	case worked && !rewritten:
		reason, request = "unchanged", plain.Line(f.Path)+" is this agent's memory, and does not reflect this session's work yet. "+
			"Rewrite it with the current state and what was learnt, within "+plain.Number(limit)+" characters."
	}
	asked := slices.ContainsFunc(slices.Collect(h.Log.Since("", journal.Rewrite)), func(r journal.Record) bool { return r.Field(1) == reason })
	// A request that cannot be recorded is not made, since it would be made again.
	if request != "" && !asked && !h.event.Continued && h.Log.Add(journal.Rewrite, "", reason) == nil {
		h.reply.Continue = request
		return nil
	}
	if !rewritten && limit == 0 {
		return nil
	}
	return h.Stamp(f, rewritten)
}

func (h *handler) end() error {
	var err error
	if h.Config.DailyLog {
		err = h.LogTurn("")
	}
	h.tidy()
	if h.commits() && !h.DryRun {
		h.Session = "" // publishing is not the session's to undo
		_, failed := history.Commit(h.Store, h.Config.AutoCommit == config.Push)
		err = cmp.Or(err, failed)
	}
	h.Clean()
	review.Anticipate(h.Store)
	return err
}
