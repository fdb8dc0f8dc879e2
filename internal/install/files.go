package install

import (
	"path/filepath"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/problem"
)

// A Place is where heed is registered, or looked for.
type Place struct {
	// Program is the name of the binary.
	Program string
	// Launch is where a session would be started.
	Home, Launch string
	// Checkout has the project's Root, also outside git.
	Checkout git.Checkout
	// User stands for the user's own settings, in place of the project's.
	User bool
	// MemoryDir is set if a flag names the memory's folder.
	MemoryDir string
}

// Pick returns one path for a project, from its root, and another for the user.
func (p Place) Pick(project, user string) string {
	if p.User {
		return user
	}
	return project
}

// Abs returns where a file of the project is.
func (p Place) Abs(path string) string { return filepath.Join(p.Checkout.Root, path) }

// NameOf returns an absolute path as a person in the project would type it.
func (p Place) NameOf(path string) string {
	if rel, ok := disk.Within(p.Checkout.Root, path); ok {
		return rel
	}
	return path
}

// SharedSkills returns the folder of skills that several clients read.
func (p Place) SharedSkills() string {
	return p.Pick(".agents/skills", filepath.Join(p.Home, ".agents", "skills"))
}

// A Setup is all that init writes for one client.
type Setup struct {
	Files []File
	// Skills is the folder for heed's skills.
	Skills string
	// UserDir is the folder of the user's own settings for the client.
	UserDir string
	// Approval says what the person must still do before the client runs the hook.
	Approval string
}

// A File holds a registration. Its path is from the project's root, or absolute for the user's.
type File struct {
	Path string
	Registration
	// Untracked files are for one clone only, and git is told to ignore them.
	Untracked bool
}

// A Registration edits a file's bytes. Nil stands for a file that does not exist.
type Registration interface {
	Register(before []byte) (after []byte, err error)
	// Unregister gives back the bytes that Register was given.
	Unregister(before []byte) (after []byte, err error)
}

// Ignored returns a minor problem if git ignores a file that teammates need, and otherwise nil.
func (s Setup) Ignored(p Place) error {
	for _, f := range s.Files {
		if p.User || f.Untracked || !p.Checkout.Exists() || !disk.Exists(p.Abs(f.Path)) {
			continue
		}
		// git does not call a file ignored that it tracks.
		ignored, _ := git.Run(p.Checkout.Root, "ls-files", "--others", "--ignored", "--exclude-standard", "--", f.Path)
		if ignored != "" {
			hint := "commit it with `git add -f " + f.Path + "`, or stop ignoring it"
			return problem.New(hint, "git ignores %s, so teammates will not get the hook", f.Path).AsMinor()
		}
	}
	return nil
}
