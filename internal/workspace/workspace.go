// Package workspace settles whose memory an event or a command works on, and
// brings together its files, settings, cache and journal.
package workspace

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"heed/internal/config"
	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// LaunchVariable tells a session's commands where it was launched, since the
// client tells only its hooks.
const LaunchVariable = "HEED_LAUNCH_DIR"

// Options are what the flags and the event say. The environment is read here.
type Options struct {
	// Program is the name that heed runs under.
	Program    string
	Dir, Agent string
	// Launch is the session's launch directory, Cwd where it is now.
	Launch, Cwd string
	Session     string
	// Context and AgentType are the event's agent id and type.
	Context, AgentType string
	// By is who writes: entry.User or entry.Agent.
	By     string
	DryRun bool
	// Patience, if set, is how long to wait for a large memory to be read.
	Patience time.Duration
}

// A Workspace is one memory as one agent or person sees it.
type Workspace struct {
	Options
	Memory  *memory.Memory
	Config  config.Config
	Journal journal.Journal
	Log     *journal.Session
	// Project is the checkout that the session works in, or else its launch
	// directory. It differs from the memory's only if that was named.
	Project git.Checkout
	Home    string
	Now     time.Time
	Today   entry.Date
	// Faults are what went wrong without stopping the work.
	Faults []error

	cache   string
	who     *identity
	branch  *string
	indexes map[string]*index.Index
}

// Open finds the memory. Without one, the error is [memory.ErrNone].
func Open(o Options) (*Workspace, error) {
	w := Bare(o)
	var err error
	if dir := w.NamedDir(); dir != "" {
		w.Memory, err = memory.Open(dir)
	} else {
		w.Memory, err = w.find()
	}
	if err != nil {
		return nil, err
	}
	w.load()
	return w, nil
}

// New returns the workspace that `heed init` is about to make.
func New(o Options) (*Workspace, error) {
	if dir := Bare(o).NamedDir(); dir != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, problem.In(dir, "name a folder that you can write", err)
		}
	}
	w, err := Open(o)
	if errors.Is(err, memory.ErrNone) {
		w, err = Bare(o), nil
		w.Memory = memory.At(w.Project.Root, git.Find(w.Project.Root))
		w.load()
	}
	return w, err
}

// Bare returns a workspace that knows its project and the user's settings, and
// has no memory.
func Bare(o Options) *Workspace {
	w := &Workspace{Options: o, Config: config.Default(), Now: time.Now(), indexes: map[string]*index.Index{}}
	w.Today = entry.DateOf(w.Now)
	w.Home, _ = os.UserHomeDir()
	same := w.Launch == "" || w.Launch == w.Cwd
	if w.Cwd = realPath(w.Cwd); same {
		w.Launch = w.Cwd
	} else {
		w.Launch = realPath(w.Launch)
	}
	if w.Project = git.Find(w.Launch); !same && w.Project.Exists() {
		// A session that has entered a worktree works on that worktree's copy.
		if now := git.Find(w.Cwd); now.Linked() && now.Root != w.Project.Root && realPath(now.CommonDir) == realPath(w.Project.CommonDir) {
			rel, _ := disk.Within(w.Project.Root, w.Launch)
			w.Project, w.Launch = now, filepath.Join(now.Root, rel)
		}
	}
	w.Project.Root = cmp.Or(w.Project.Root, w.Launch)

	if dir := w.userDir("XDG_CONFIG_HOME", ".config"); dir != "" {
		if file := filepath.Join(dir, "config.toml"); disk.StampAt(file) != (disk.Stamp{}) {
			w.apply(memory.Outside(file), w.Config.Apply)
		}
	}
	return w
}

func realPath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

// NamedDir returns the memory folder that a flag, a variable or the user's
// config names, or nothing.
func (w *Workspace) NamedDir() string {
	if w.Dir != "" {
		return disk.Resolve(w.Cwd, w.Dir)
	}
	dir := cmp.Or(os.Getenv("HEED_DIR"), w.Config.Dir)
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		dir = filepath.Join(w.Home, rest)
	}
	if dir == "" {
		return ""
	}
	return disk.Resolve(w.Launch, dir)
}

func (w *Workspace) find() (*memory.Memory, error) {
	checkout := w.Project
	if !checkout.Exists() {
		checkout = git.Find(w.Launch)
	}
	return memory.Find(w.Launch, checkout, w.Home)
}

func (w *Workspace) userDir(variable, fallback string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, "heed")
	}
	if !filepath.IsAbs(w.Home) {
		return ""
	}
	return filepath.Join(w.Home, fallback, "heed")
}

func (w *Workspace) load() {
	m := w.Memory
	if _, inside := disk.Within(m.Root, w.Project.Root); inside && !w.Project.Exists() {
		w.Project.Root = m.Root
	}
	if file := m.Settings(); file.Exists() {
		w.apply(file, w.Config.ApplyProject)
	}
	if value := os.Getenv("HEED_BUDGET"); value != "" {
		if tokens, err := strconv.Atoi(value); err == nil && tokens >= 0 {
			w.Config.Budget.Start = tokens
		} else {
			w.Fault(problem.New("set it to a number of tokens, such as 1500", "HEED_BUDGET is %q, which is not a whole number", value))
		}
	}
	if value := os.Getenv("HEED_AUTO_COMMIT"); value != "" {
		w.Config.AutoCommit = value
		w.Fault(config.CheckAutoCommit(value))
	}

	w.Journal.ReadOnly = w.DryRun
	if dir := w.userDir("XDG_STATE_HOME", ".local/state"); dir != "" {
		w.Journal.Dir = filepath.Join(dir, m.Key())
	}
	if dir := w.userDir("XDG_CACHE_HOME", ".cache"); dir != "" {
		w.cache = filepath.Join(dir, disk.Key(m.Root, m.Dir))
	}
	w.Log = w.Journal.Session(w.Session)
}

func (w *Workspace) apply(file *memory.File, apply func(path, text string) []error) {
	text, err := file.Text()
	w.Fault(err)
	w.Faults = append(w.Faults, apply(file.Path, text)...)
}

// Fault notes an error, if there is one, and goes on.
func (w *Workspace) Fault(err error) {
	if err != nil {
		w.Faults = append(w.Faults, err)
	}
}

// Branch returns the branch of the checkout that the session works in.
func (w *Workspace) Branch() string {
	if w.branch == nil {
		w.branch = new(w.Project.Branch())
	}
	return *w.branch
}

// Comment returns the provenance of an entry written now.
func (w *Workspace) Comment() entry.Comment { return entry.Comment(w.Now.Format("15:04")) }

// Sign adds who wrote an entry to its comment.
func (w *Workspace) Sign(c entry.Comment) entry.Comment {
	return c.With(entry.By, w.By).With(entry.Session, ShortSession(w.Session))
}

// ShortSession returns a session's id as entries record it.
func ShortSession(id string) string {
	id = memory.SafeLine(id)
	return entry.Word(strings.ToValidUTF8(id[:min(len(id), 8)], ""))
}

// Close releases what the workspace has open.
func (w *Workspace) Close() {
	w.Refresh()
	w.Memory.Close()
}
