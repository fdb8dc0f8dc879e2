package hook

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/shell"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

func (h *handler) afterCall() error {
	subject, call := h.subject(), &h.event.Call
	rules, faults := h.CaptureRules()
	h.Faults = append(h.Faults, faults...)
	decisions, err := capture.FromCall(capture.Context{
		Subject: subject, Rules: rules, Git: git.Run, Now: h.Now, MayBeMemoryOnly: h.mayBeMemoryOnly,
		IsMemory: func(path string) bool { _, ok := h.Memory.Holds(path); return ok },
	})
	h.Fault(err)
	h.afterSweep(subject)
	if command := call.Command; call.Kind == event.Shell && (strings.Contains(command, "clean") || strings.Contains(command, "stash")) {
		h.tidy()
	}
	h.afterWrite(subject)
	if len(h.ownCommands(subject)) > 0 {
		h.tellCorrected()
	}
	if h.Config.DailyLog || h.Config.CoreLimit > 0 {
		h.noteWork(subject, len(decisions) > 0)
	}
	return h.log(decisions)
}

// log appends decisions. What cannot be written now waits in the journal.
func (h *handler) log(decisions []capture.Decision) (failed error) {
	if len(decisions) > 0 {
		h.WarnStranger()
		h.Flush()
	}
	for _, d := range decisions {
		e := h.NewDecision(d.Text, d.Commit, cmp.Or(d.Branch, h.Branch()))
		if d.Repeatable {
			key := disk.Key(h.event.Call.ID, string(h.event.Call.Input)) + "0000000"
			e.Comment = e.Comment.With(entry.Call, key[:8])
		}
		switch {
		case h.Stranger() != "":
			failed = h.SetAside(e)
		case failed != nil: // one wait for a lock is enough
			failed = errors.Join(h.SetAside(e), failed)
		default:
			if _, err := h.Decide(h.Memory.Live(h.Scope(), memory.DecisionLog), e); err != nil {
				failed = h.keepWaiting(e, err)
			}
		}
	}
	return failed
}

// keepWaiting sets aside an entry whose write failed, and returns the fault.
func (h *handler) keepWaiting(e *entry.Entry, cause error) error {
	if h.DryRun {
		return cause
	}
	if h.SetAside(e) != nil {
		return fmt.Errorf("%w; the journal cannot keep the %s either, so here it is: %s", cause, e.Kind, e.Text)
	}
	return problem.New(problem.Hint(cause), "%w; the %s waits in the journal, and goes in when it can", cause, e.Kind)
}

// mayBeMemoryOnly spares most commits a question to git. If the tracked memory
// is as it was when git last called it clean, no commit can have held it.
func (h *handler) mayBeMemoryOnly(int) bool {
	checkout := h.Memory.Checkout
	if !checkout.Exists() || checkout.Root != h.Project.Root {
		return false
	}
	if moved := disk.StampAt(filepath.Join(checkout.GitDir, "index")); h.Now.Sub(time.Unix(0, moved.Changed)) > h.event.Call.Result.Duration+time.Minute {
		return false // nothing was committed here
	}
	files, _ := h.Memory.Files(memory.Everyone, nil, true)
	ignored := h.Memory.LogsIgnored()
	paths, stamps := []string{h.Memory.Dir}, []string{disk.StampAt(h.Memory.Settings().Abs()).String()}
	for _, f := range files {
		if !ignored || !h.Memory.IsLive(f) {
			stamps = append(stamps, f.Path, f.Stamp.String())
		}
		if f.Path == h.Memory.Beside(f.Name()) {
			paths = append(paths, f.Path)
		}
	}
	mark, key := h.Journal.Mark("clean", checkout.Root), disk.Key(stamps...)
	if mark.Last().Field(0) == key {
		return false
	}
	if status, err := git.Run(checkout.Root, append([]string{"status", "--porcelain", "--"}, paths...)...); err == nil && status == "" {
		_ = mark.Set(journal.NewRecord("clean", key)) // without it git is asked again
	}
	return true
}

// looking commands leave everything as it is.
const looking = "ls cat head tail grep rg find fd wc pwd cd echo printf which type stat file tree less sort uniq cut tr jq diff du df " +
	"date env printenv true test [ sleep ps whoami"

// noteWork records a call that did more than look around.
func (h *handler) noteWork(subject *guard.Subject, decided bool) {
	call, file := subject.Call, ""
	switch {
	case call.Kind == event.Change:
		abs := subject.Abs(pathOf(call))
		if _, inMemory := h.Memory.Holds(abs); inMemory || !call.Succeeded() {
			return
		}
		file = plain.Clip(memory.SafeLine(cmp.Or(subject.Rel(abs), filepath.Base(abs))), 120)
	case decided:
	case call.Kind == event.Shell:
		if !slices.ContainsFunc(subject.Commands(), h.acts) {
			return
		}
	case strings.HasPrefix(call.Tool, "mcp__"):
		verb, _, _ := strings.Cut(strings.ReplaceAll(call.Tool[strings.LastIndex(call.Tool, "__")+2:], "-", "_"), "_")
		if shell.Among(verb, "get list read search find fetch query describe show") {
			return
		}
	default:
		return
	}
	h.NoteWork(journal.Worked, file)
}

func (h *handler) acts(c shell.Command) bool {
	args, _ := c.Subcommand()
	switch {
	case slices.ContainsFunc(c.Outputs, func(file string) bool { return file != os.DevNull && file != "/dev/null" }):
		return true
	case len(args) == 0 || h.isOwn(c) || shell.Among(args[0], looking):
		return false
	}
	return args[0] != "git" || len(args) > 1 && !shell.Among(args[1], "status log diff show branch blame rev-parse ls-files grep")
}

// tellCorrected tells the person of the corrections that the agent has saved.
func (h *handler) tellCorrected() {
	told := false
	for r := range h.Log.Since(journal.Announced, journal.Corrected) {
		h.Notices = append(h.Notices, "the agent saved a correction: "+r.Field(2)+" (`"+h.Program+" forget "+r.Field(1)+"` takes it back)")
		told = true
	}
	if told {
		_ = h.Log.Add(journal.Announced, "") // at worst it is told again
	}
}
