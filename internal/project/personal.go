package project

import (
	"cmp"
	"os"
	"path/filepath"

	"heed/internal/config"
	"heed/internal/git"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/pkg/memory"
)

// PersonalDir returns the folder of the user's personal memory. It is empty if
// the user has no config folder, or if that memory is the one at hand.
func (p *Project) PersonalDir() string {
	dir := p.UserDir("XDG_CONFIG_HOME", ".config")
	if dir == "" {
		return ""
	}
	dir = filepath.Join(dir, memory.Folder)
	if _, err := os.Lstat(dir); err != nil {
		return dir
	}
	dir = realPath(dir)
	if dir == p.Memory.Abs() {
		return ""
	}
	return dir
}

// Personal returns the user's personal memory as a project of its own. It takes
// nothing from this one: no settings, no agents and no session, whose records
// lie in this project's clone.
func (p *Project) Personal() (*Project, error) {
	if p.UserDir("XDG_CONFIG_HOME", ".config") == "" {
		return nil, problem.New("set HOME", "there is no home folder for your personal memory")
	}
	dir := cmp.Or(p.PersonalDir(), p.Memory.Abs())
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, problem.In(dir, "run the command in a terminal, or begin a prompt with personal:", err)
	}
	m := memory.Personal(dir)
	personal := &Project{
		Options: Options{Program: p.Program, Client: p.Client, By: p.By, Launch: m.Abs(), Cwd: m.Abs()},
		Memory:  m, Config: config.Default(), Checkout: git.Checkout{Root: m.Root},
		Home: p.Home, Now: p.Now, Today: p.Today, identity: &identity{},
	}
	personal.findState()
	personal.Log = session.Open(personal.Journal, "")
	return personal, nil
}
