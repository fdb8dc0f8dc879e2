package project

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"time"

	"heed/internal/cache"
	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/keep"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/pkg/memory"
)

// findState finds the journal and the cache. A path can be used again by
// another project, so the journal is never found by one. The cache is, since
// it holds nothing that it does not check against the files.
func (p *Project) findState() {
	p.Journal.Dir = p.stateDir(p.Memory)
	if dir := p.UserDir("XDG_CACHE_HOME", ".cache"); dir != "" {
		p.Cache = cache.Dir(filepath.Join(dir, disk.Key(p.Memory.Root, p.Memory.Dir)))
		p.Memory.UseCache(p.Cache)
	}
}

// stateDir is in the clone's git folder, unless that is another user's.
func (p *Project) stateDir(m *memory.Memory) string {
	switch common := m.Checkout.CommonDir; {
	case common == "":
		keep.Mark(m.Abs())
		return p.StateWithoutGit()
	case !keep.Owned(common):
		return p.userState(disk.Key(keep.Identity(common), m.Dir))
	case m.Dir == memory.Folder:
		return filepath.Join(common, "heed")
	default:
		return filepath.Join(common, "heed", "memories", disk.Key(m.Dir))
	}
}

// StateWithoutGit returns where the journal is while the project is in no repository.
func (p *Project) StateWithoutGit() string {
	identity := keep.Identity(p.Memory.Abs())
	if identity == "" { // a core file alone, or a memory that is about to be made
		identity = keep.Identity(p.Memory.Root)
	}
	return p.userState(disk.Key(identity))
}

func (p *Project) userState(name string) string {
	if dir := p.UserDir("XDG_STATE_HOME", ".local/state"); dir != "" {
		return filepath.Join(dir, "project-"+name)
	}
	return ""
}

// FollowFolder moves the journal of a project without git, if its memory folder has just been made.
func (p *Project) FollowFolder() {
	if dir := p.stateDir(p.Memory); dir != p.Journal.Dir {
		_ = os.Rename(p.Journal.Dir, dir) // there may be none yet
		p.Journal.Dir = dir
		p.Log = session.Open(p.Journal, p.Session)
	}
}

// Clone returns what follows the memory through git.
func (p *Project) Clone(readOnly bool) *keep.Clone { return p.clone(p.Memory, p.Journal.Dir, readOnly) }

func (p *Project) clone(m *memory.Memory, state string, readOnly bool) *keep.Clone {
	c := &keep.Clone{Memory: m, Now: p.Now, Wait: time.Second, Patience: p.GitPatience, ReadOnly: readOnly}
	c.Always, c.Listed, c.Personal = p.Config.Always, p.Config.Files, p.PersonalDir
	c.Parsed = p.parsed
	if state != "" {
		c.Dir = filepath.Join(state, "kept")
	}
	return c
}

// findInClone is [memory.Find], and also finds a memory that this checkout's
// branch lacks, if something of it holds here.
func (p *Project) findInClone(checkout git.Checkout) (*memory.Memory, error) {
	found, err := memory.Find(p.Launch, checkout, p.Home)
	below, inside := disk.Within(checkout.Root, p.Launch)
	if !errors.Is(err, memory.ErrNone) || !checkout.Exists() || !inside {
		return found, err
	}
	for dir := below; ; dir = path.Dir(dir) {
		m := memory.At(filepath.Join(checkout.Root, filepath.FromSlash(dir)), checkout)
		c := p.clone(m, p.stateDir(m), false)
		inGit := dir == "." && p.onlyGitHas(m)
		if (inGit || c.Known()) && c.HoldsAnything() {
			return m, nil
		}
		if inGit && checkout.LeavesOut(m.Dir) {
			err = problem.New("", "this sparse checkout leaves out %s/, so no correction or guard holds here; "+
				"run `git sparse-checkout add %[1]s`", m.Dir)
		}
		m.Close()
		if dir == "." {
			return nil, err
		}
	}
}

// onlyGitHas reports whether the default branch has the memory that this
// checkout lacks. Asking git costs more than an event, so only a start does.
func (p *Project) onlyGitHas(m *memory.Memory) bool {
	here := m.Checkout
	if !p.Starting || here.IsDefault(here.Branch()) && !here.MaybeSparse() {
		return false
	}
	// The folder alone could be source code.
	return here.DefaultHas(path.Join(m.Dir, memory.Corrections), path.Join(m.Dir, ".gitattributes"))
}
