package hook

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"heed/internal/client/claude"
	"heed/internal/config"
	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/install"
	"heed/internal/journal"
	"heed/internal/store"
	"heed/internal/workspace"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A handler answers one event.
type handler struct {
	*store.Store
	event     *event.Event
	reply     event.Reply
	injection *inject.Injection
	inbox     *store.Inbox
}

// ProbeSource marks the SessionStart that doctor sends, which is a dry run.
const ProbeSource = "doctor"

// open returns no handler where there is nothing to do.
func open(e *event.Event, o workspace.Options) (*handler, error) {
	if e.Kind == event.Other {
		return nil, nil
	}
	o.Session, o.Context, o.AgentType, o.By = e.Session, e.Subagent, e.AgentType, entry.Agent
	o.Launch, o.Cwd = e.Launch, e.Cwd
	if !filepath.IsAbs(o.Cwd) || disk.StampAt(o.Cwd) == (disk.Stamp{}) {
		here, _ := os.Getwd()
		if o.Cwd = disk.Resolve(here, e.Cwd); disk.StampAt(o.Cwd) == (disk.Stamp{}) {
			o.Cwd = cmp.Or(o.Launch, here)
		}
	}
	o.DryRun = o.DryRun || e.Source == ProbeSource
	w, err := workspace.Open(o)
	if errors.Is(err, memory.ErrNone) && !o.DryRun {
		return nil, nil
	}
	if err != nil || !o.DryRun && supplanted(w) {
		return nil, err
	}
	return &handler{Store: store.ForHook(w), event: e}, nil
}

// supplanted reports whether this is the plugin's copy of a hook that the
// client also runs from settings.
func supplanted(w *workspace.Workspace) bool {
	if os.Getenv("CLAUDE_PLUGIN_ROOT") == "" {
		return false
	}
	launch := cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), w.Launch)
	return slices.ContainsFunc(install.Loaded(w.Home, launch, git.Find(launch)), func(path string) bool {
		text, _ := disk.Read(path, memory.MaxFileSize)
		return install.Registered([]byte(text))
	})
}

func (h *handler) commits() bool {
	return h.event.Name == claude.SessionEnd && (h.Config.AutoCommit == config.Commit || h.Config.AutoCommit == config.Push)
}

func (h *handler) handle() {
	var err error
	switch h.event.Name {
	case claude.SessionStart:
		err = h.start()
	case claude.UserPromptSubmit:
		err = h.prompt()
	case claude.SubagentStart:
		h.subagent()
	case claude.PreToolUse:
		h.beforeCall()
	case claude.PostToolUse, claude.PostToolUseFailure:
		err = h.afterCall()
	case claude.PostToolBatch:
		h.afterBatch()
	case claude.Stop:
		err = h.stop()
	case claude.SessionEnd:
		err = h.end()
	}
	h.tell(err)
}

// finish removes the notes that the reply held, once it is on its way.
func (h *handler) finish(sent bool) {
	if h.inbox == nil {
		return
	}
	var delivered []int
	if sent && h.injection != nil {
		delivered = h.injection.Notes
	}
	h.inbox.Close(delivered)
}

// inject makes an injection the reply, and returns the record of it.
func (h *handler) inject(in *inject.Injection, usage string) []journal.Record {
	h.injection, h.reply.Context = in, in.Text
	if in.Text == "" {
		return nil
	}
	h.CountUse(usage, in)
	return []journal.Record{h.Show(h.event.Name, in.Shown...)}
}

// tidy mends what can be mended before the memory is read.
func (h *handler) tidy() {
	h.PutBack(false, h.Scopes()...)
	h.KeepLogs(h.Scopes()...)
	h.Flush()
}

func (h *handler) subject() *guard.Subject {
	s := &guard.Subject{Call: &h.event.Call, Root: h.Project.Root, Cwd: h.Cwd, Home: h.Home, Existing: h.existing}
	if h.Project.Linked() {
		s.Roots = append(s.Roots, h.Project.Main())
	}
	// The client names files by the way it came, which may be through a link.
	if rel, ok := disk.Within(h.Project.Root, h.Cwd); ok && filepath.IsAbs(h.event.Cwd) && h.event.Cwd != h.Cwd {
		root := h.event.Cwd
		for ; rel != "."; rel = filepath.Dir(rel) {
			root = filepath.Dir(root)
		}
		s.Roots = append(s.Roots, root)
	}
	// A call may name a file of another worktree, also one inside this checkout.
	if path := pathOf(&h.event.Call); path != "" && h.Project.Exists() {
		if other := git.Find(filepath.Dir(s.Abs(path))); other.Linked() && other.Root != s.Root && other.Main() == h.Project.Main() {
			s.Roots = append(s.Roots, other.Root)
		}
	}
	return s
}

func pathOf(call *event.Call) string {
	if len(call.Files) > 0 {
		return call.Files[0].Path
	}
	return call.Path
}

// existing returns the text of a file that a call is about to write.
func (h *handler) existing(path string) string {
	text, _ := disk.Read(path, MaxEvent)
	return text
}

// A DryRun is what the hook would do.
type DryRun struct {
	Reply     event.Reply
	Injection *inject.Injection
	Planned   []store.Plan
	Faults    []error
	// Budget is the limit that the injection was fitted to.
	Budget int
}

// Try handles an event without changing the memory or the journal.
func Try(e *event.Event, o workspace.Options) (*DryRun, error) {
	o.DryRun = true
	h, err := open(e, o)
	if h == nil {
		return &DryRun{}, err
	}
	defer h.Close()
	h.handle()
	h.finish(false)
	run := &DryRun{h.reply, h.injection, h.Planned, h.Faults, h.Config.Budget.Prompt}
	switch e.Name {
	case claude.SessionStart:
		run.Budget = h.Config.Budget.Start
	case claude.SubagentStart:
		run.Budget = h.Config.Budget.For(e.AgentType)
	}
	return run, nil
}
