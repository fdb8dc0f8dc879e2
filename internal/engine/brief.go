package engine

import (
	"slices"
	"strings"
	"time"

	"heed/internal/effect"
	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/session"
	"heed/internal/view"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// brief gives a new or emptied context the whole briefing.
func (s *step) brief() {
	briefed := s.briefing()
	s.out.Record.Emptied = true
	s.inform()
	s.inject(s.in.Memory.Index(), briefed.Injection)
	if s.event.Source == event.Startup || s.event.Source == "" {
		s.out.Receipt = plain.Line(s.receipt(briefed))
	}
}

// briefing says where the last session left off only to one that has no past
// of its own. A person who clears the context wants to be rid of that.
func (s *step) briefing() *view.Briefed {
	source, memory := s.event.Source, s.in.Memory
	anew := source != event.Compact && source != event.Clear && source != event.Fork
	if source != event.Compact && len(s.in.Notes()) == 0 {
		if anew {
			return memory.UsualBriefing()
		}
		return memory.KeptBriefing(false)
	}
	b := memory.Briefing("")
	b.Notes = s.in.Notes()
	if anew {
		return memory.BriefAnew(b)
	}
	// The last prompt counts in full, and each before it a little less.
	weight := float32(1)
	for _, terms := range slices.Backward(s.in.Session().Sought) {
		b.Task.AddTerms(terms, weight)
		weight -= 0.15
	}
	return memory.Brief(b)
}

// resume tells of what a new briefing would hold and the context has not had
// the chance to hear.
func (s *step) resume() {
	x, update := s.in.Memory.Index(), s.newUpdate(s.in.Config.Budget.Start)
	update.Notes = s.in.Notes()
	since := s.in.Session().Started.Add(-10 * time.Millisecond).UnixNano() // file times lag by a tick
	for _, shown := range s.in.Memory.UsualBriefing().Shown {
		if x.FileOf(shown.Number).Stamp.Changed > since && shown.Kind != entry.Correction && shown.Kind != entry.Rule {
			update.News = append(update.News, x.Meta(shown.Number))
		}
	}
	s.update(update)
}

// receipt tells the person what a briefing holds.
func (s *step) receipt(b *view.Briefed) string {
	var others [entry.Kinds]int
	for kind, section := range b.Sections {
		others[kind] = section.Entries
	}
	parts := []string{
		plain.Count(others[entry.Correction], "correction"), plain.Count(others[entry.Decision], "decision"),
	}
	others[entry.Correction], others[entry.Decision] = 0, 0
	if counts := inject.Counts(others); counts != "" {
		parts = append(parts, counts)
	}
	if len(b.Notes) > 0 {
		parts = append(parts, plain.Count(len(b.Notes), "note"))
	}
	line := strings.Join(append(parts, plain.Count(b.Tokens, "token")), ", ")
	if scope := s.in.Memory.Scope(); scope != "" {
		line += " for " + scope
	} else if agents := len(s.in.Memory.Agents()); agents > 0 && s.in.Memory.Name() == "" {
		line += "; set HEED_AGENT to be one of " + plain.Count(agents, "agent")
	}
	if leftOut := inject.Counts(b.LeftOut); leftOut != "" {
		line += "; left out: " + leftOut
	}
	if s.in.ReviewOverdue(b) {
		line += "; `" + s.in.Program + " review` is overdue"
	}
	return line
}

// inject makes an injection from an index the reply, and records it.
func (s *step) inject(x *index.Index, in *inject.Injection) {
	s.out.Injection, s.out.Reply.Context = in, in.Text
	if in.Text == "" {
		return
	}
	s.out.Record.ShownAt = s.event.Name
	for _, shown := range in.Shown {
		title := session.KeptTitle(shown.ID, x.FileOf(shown.Number).Path, shown.Title)
		s.out.Record.Shown = append(s.out.Record.Shown, session.Entry{
			ID: shown.ID, Kind: shown.Kind, Title: title, Short: !shown.Whole,
			Watched: watched(x.FileOf(shown.Number)),
		})
	}
	briefing := s.event.Kind == event.Start || s.out.Record.Spawned != ""
	s.do(effect.CountUse{Use: s.in.Memory.UseOf(in, briefing)})
}
