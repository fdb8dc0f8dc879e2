package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/review"
	"heed/internal/shell"
	"heed/internal/workspace"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

func (h *handler) start() error {
	h.Fault(h.exportEnvironment())
	h.WarnStranger()
	h.tidy()
	if h.Config.DailyLog && h.event.Source != event.Compact {
		h.LogAbandoned()
	}
	h.noteCore()
	faults := h.Index().Faults()
	h.Faults = append(h.Faults, faults...)
	h.inbox = h.OpenInbox()

	var records []journal.Record
	if h.Context == "" {
		records = append(records, journal.NewRecord(journal.Started, "", h.Name(), string(h.event.Source)))
	}
	if c := h.resumed(); c != nil {
		records = append(records, h.resume(c)...)
	} else {
		briefed := h.briefing()
		records = append(records, journal.NewRecord(journal.Emptied, h.Context), h.informed())
		records = append(records, h.inject(briefed.Injection, journal.Briefed)...)
		if h.event.Source == event.Startup || h.event.Source == "" || h.event.Source == ProbeSource {
			h.Notices = append([]string{h.receipt(briefed)}, h.Notices...)
		}
	}
	h.tellLeftOver()
	h.Clean()
	if err := h.Log.Append(records...); err != nil {
		return problem.New("set XDG_STATE_HOME to a folder that can be written", "cannot keep the journal, so recall may repeat itself: %w", err)
	}
	return nil
}

func (h *handler) briefing() *workspace.Briefed {
	if h.event.Source != event.Compact && len(h.inbox.Notes) == 0 {
		return h.UsualBriefing()
	}
	b := h.Briefing("")
	b.Notes = h.inbox.Notes
	if h.event.Source == event.Compact {
		sought := slices.Collect(h.Log.Since("", journal.Sought))
		for i, r := range slices.Backward(sought[max(len(sought)-promptsKept, 0):]) {
			// The last prompt counts in full, and each before it a little less.
			b.Task.AddTerms(r.Fields()[1:], 1-0.15*float32(min(len(sought), promptsKept)-1-i))
		}
	}
	return h.Brief(b)
}

// promptsKept is how many recent prompts choose the knowledge after compaction.
const promptsKept = 5

// resumed returns the context that a resumed session comes back with, or nil
// if it must be briefed whole.
func (h *handler) resumed() *context {
	if h.event.Source != event.Resume {
		return nil
	}
	if c := h.context(); c.informed.Kind != "" {
		return c
	}
	return nil
}

// resume tells of what a new briefing would hold and the context has not had
// the chance to hear.
func (h *handler) resume(c *context) []journal.Record {
	x := h.Index()
	recall := h.recall(c, h.Config.Budget.Start)
	since := h.Log.Latest(journal.Started).Time.Add(-10 * time.Millisecond) // file times lag by a tick
	for _, s := range h.UsualBriefing().Shown {
		if file := x.FileOf(s.Number); file.Stamp.Changed > since.UnixNano() && s.Kind != entry.Correction && s.Kind != entry.Rule {
			recall.News = append(recall.News, x.Meta(s.Number))
		}
	}
	return h.update(c, recall, journal.Briefed)
}

func (h *handler) receipt(b *workspace.Briefed) string {
	var shown [entry.Kinds]int
	for kind, section := range b.Sections {
		shown[kind] = section.Entries
	}
	corrections, decisions := shown[entry.Correction], shown[entry.Decision]
	shown[entry.Correction], shown[entry.Decision] = 0, 0
	parts := []string{plain.Count(corrections, "correction"), plain.Count(decisions, "decision"), inject.Counts(shown), "", plain.Count(b.Tokens, "token")}
	if len(b.Notes) > 0 {
		parts[3] = plain.Count(len(b.Notes), "note")
	}
	line := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
	if h.Scope() != "" {
		line += " for " + h.Scope()
	} else if agents := len(h.Memory.Agents()); agents > 0 && h.Stranger() == "" {
		line += "; set HEED_AGENT to be one of " + plain.Count(agents, "agent")
	}
	if leftOut := inject.Counts(b.LeftOut); leftOut != "" {
		line += "; left out: " + leftOut
	}
	if review.Overdue(h.Workspace, b) {
		line += "; `" + h.Program + " review` is overdue"
	}
	return line
}

// exportEnvironment lets the agent's commands find heed, and this memory.
func (h *handler) exportEnvironment() error {
	file := os.Getenv("CLAUDE_ENV_FILE")
	if file == "" || h.DryRun {
		return nil
	}
	lines := "export " + workspace.LaunchVariable + "=" + shell.Quote(h.Launch) + "\n"
	if h.Dir != "" {
		lines += "export HEED_DIR=" + shell.Quote(h.NamedDir()) + "\n"
	}
	if h.Name() != "" {
		lines += "export HEED_AGENT=" + shell.Quote(h.Name()) + "\n"
	}
	program, _ := os.Executable()
	if filepath.IsAbs(os.Args[0]) { // it may be a link, whose name is the one in use
		program = os.Args[0]
	}
	if dir := filepath.Dir(program); !slices.Contains(filepath.SplitList(os.Getenv("PATH")), dir) {
		lines += `export PATH="$PATH":` + shell.Quote(dir) + "\n"
	}
	old, _ := disk.Read(file, 1<<20)
	if strings.HasSuffix(old, lines) {
		return nil
	}
	if old != "" && !strings.HasSuffix(old, "\n") {
		lines = "\n" + lines
	}
	if err := disk.Append(file, lines); err != nil {
		return problem.In(file, "the agent's commands may not find heed or its memory", err)
	}
	return nil
}
