// Package project settles whose memory an event or a command works on, with
// which settings, and where its journal and cache are.
package project

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"heed/internal/cache"
	"heed/internal/client"
	"heed/internal/config"
	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/journal"
	"heed/internal/keep"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// LaunchVariable tells a session's commands where it was launched, since a
// client may tell only its hooks.
const LaunchVariable = "HEED_LAUNCH_DIR"

// Options are what the flags and the event say.
type Options struct {
	// Program is the name that heed runs under.
	Program    string
	Client     client.Client
	Dir, Agent string
	// Launch is the session's launch directory, Cwd where it is now.
	Launch, Cwd string
	// Session, Subagent, AgentType and Process are as in an event.
	Session, Subagent, AgentType string
	Process                      int
	// Starting is set at the start of a session.
	Starting bool
	// By is who writes: entry.User or entry.Agent.
	By string
	// GitPatience, if set, is how long to wait for git to say what it has done to the memory.
	GitPatience time.Duration
	// creating is set for `heed init`.
	creating bool
}

// A Project is one memory, opened for one agent or person.
type Project struct {
	Options
	Memory  *memory.Memory
	Config  config.Config
	Journal journal.Journal
	Cache   cache.Dir
	Log     *session.Log
	// Checkout is the one that the session works in, or else its launch
	// directory. It differs from the memory's only if that was named.
	Checkout git.Checkout
	Home     string
	Now      time.Time
	Today    entry.Date
	// Faults are what went wrong without stopping the work.
	Faults []error

	identity *identity
	parsed   keep.Parsed
	branch   *string
}

// Open finds the memory. Without one, the error is [memory.ErrNone].
func Open(o Options) (*Project, error) {
	p := WithoutMemory(o)
	var err error
	if dir := p.NamedDir(); dir != "" {
		p.Memory, err = memory.Open(dir)
	} else {
		p.Memory, err = p.find()
	}
	if err != nil {
		return nil, err
	}
	p.load()
	return p, nil
}

// New returns the project that `heed init` is about to make.
func New(o Options) (*Project, error) {
	o.creating = true
	if dir := WithoutMemory(o).NamedDir(); dir != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, problem.In(dir, "name a folder that you can write", err)
		}
	}
	p, err := Open(o)
	if errors.Is(err, memory.ErrNone) {
		p, err = WithoutMemory(o), nil
		p.Memory = memory.At(p.Checkout.Root, p.Checkout)
		p.load()
	}
	return p, err
}

// WithoutMemory returns a project that knows only its checkout and the user's settings.
func WithoutMemory(o Options) *Project {
	p := &Project{Options: o, Config: config.Default(), Now: time.Now(), parsed: keep.Parsed{}}
	p.Today = entry.DateOf(p.Now)
	p.Home, _ = os.UserHomeDir()
	p.Cwd = realPath(o.Cwd)
	p.Launch = p.Cwd
	if o.Launch != "" && o.Launch != o.Cwd {
		p.Launch = realPath(o.Launch)
	}
	p.Checkout = p.findCheckout()
	if p.Launch != p.Cwd && p.Checkout.Exists() {
		p.followIntoWorktree()
	}
	p.Checkout.Root = cmp.Or(p.Checkout.Root, p.Launch)
	if dir := p.UserDir("XDG_CONFIG_HOME", ".config"); dir != "" {
		if file := filepath.Join(dir, "config.toml"); disk.StampAt(file) != (disk.Stamp{}) {
			p.apply(memory.Outside(file), p.Config.Apply)
		}
	}
	return p
}

// followIntoWorktree makes a session that has entered a worktree work on that worktree's copy.
func (p *Project) followIntoWorktree() {
	now := git.Find(p.Cwd)
	if now.Linked() && now.Root != p.Checkout.Root && realPath(now.CommonDir) == realPath(p.Checkout.CommonDir) {
		rel, _ := disk.Within(p.Checkout.Root, p.Launch)
		p.Checkout, p.Launch = now, filepath.Join(now.Root, rel)
	}
}

func realPath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

// NamedDir returns the memory folder that a flag, a variable or the user's
// config names, or nothing.
func (p *Project) NamedDir() string {
	if p.Dir != "" {
		return disk.Resolve(p.Cwd, p.Dir)
	}
	dir := cmp.Or(os.Getenv("HEED_DIR"), p.Config.Dir)
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		dir = filepath.Join(p.Home, rest)
	}
	if dir == "" {
		return ""
	}
	return disk.Resolve(p.Launch, dir)
}

func (p *Project) find() (*memory.Memory, error) {
	checkout := p.Checkout
	if !checkout.Exists() {
		checkout = p.findCheckout()
	}
	return p.findInClone(checkout)
}

// UserDir returns heed's folder in the one that an XDG variable names, or else
// in its default under the home folder. It is empty if there is neither.
func (p *Project) UserDir(variable, fallback string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, "heed")
	}
	if !filepath.IsAbs(p.Home) {
		return ""
	}
	return filepath.Join(p.Home, fallback, "heed")
}

func (p *Project) load() {
	if _, inside := disk.Within(p.Memory.Root, p.Checkout.Root); inside && !p.Checkout.Exists() {
		p.Checkout.Root = p.Memory.Root
	}
	if file := p.Memory.Settings(); file.Exists() {
		p.apply(file, p.Config.ApplyProject)
	}
	if value := os.Getenv("HEED_BUDGET"); value != "" {
		if tokens, err := strconv.Atoi(value); err == nil && tokens >= 0 {
			p.Config.Budget.Start = tokens
		} else {
			const hint = "set it to a number of tokens, such as 1500"
			p.Fault(problem.New(hint, "HEED_BUDGET is %q, which is not a whole number", value))
		}
	}
	if value := os.Getenv("HEED_AUTO_COMMIT"); value != "" {
		p.Config.AutoCommit = value
		p.Fault(config.CheckAutoCommit(value))
	}
	p.findState()
	p.Log = session.Open(p.Journal, p.Session)
}

func (p *Project) apply(file *memory.File, apply func(path, text string) []error) {
	text, err := file.Text()
	p.Fault(err)
	p.Faults = append(p.Faults, apply(file.Path, text)...)
}

// Fault notes an error, if there is one, and goes on.
func (p *Project) Fault(err error) {
	if err != nil {
		p.Faults = append(p.Faults, err)
	}
}

// Branch returns the branch of the checkout that the session works in.
func (p *Project) Branch() string {
	if p.branch == nil {
		p.branch = new(p.Checkout.Branch())
	}
	return *p.branch
}

// Instructions returns the file of the project that the client loads by itself.
func (p *Project) Instructions() *memory.File { return p.Client.Instructions(p.Memory) }

// Close releases what the project has open.
func (p *Project) Close() { p.Memory.Close() }
