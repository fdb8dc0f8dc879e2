package setup

import (
	"path/filepath"
	"time"

	"heed/internal/git"
	"heed/internal/install"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/pkg/memory"
)

// A registration is the client's files that heed changes.
type registration struct {
	program  string
	settings []*memory.File
	skill    *memory.File
	// checkout is set for a project's files.
	checkout git.Checkout
}

func newRegistration(w *project.Project, user bool) *registration {
	if user {
		dir := install.UserDir(w.Home)
		return &registration{w.Program, []*memory.File{memory.Outside(install.UserFile(w.Home))}, memory.Outside(filepath.Join(dir, install.SkillFile)), git.Checkout{}}
	}
	project := memory.NewTree(w.Checkout.Root)
	settings := []*memory.File{project.File(install.ProjectFile), project.File(install.LocalFile)}
	return &registration{w.Program, settings, project.File(".claude/" + install.SkillFile), w.Checkout}
}

// bytesOf returns a settings file's text as package install takes it.
func bytesOf(text string, exists bool) []byte {
	if !exists {
		return nil
	}
	return append([]byte{}, text...)
}

func (r *registration) check() error {
	for _, f := range r.settings {
		if r.checkout.Root == "" && !filepath.IsAbs(f.Path) {
			return problem.New("set HOME", "there is no home folder for your settings")
		}
		text, err := f.Text()
		if err == nil {
			_, err = install.Inspect(bytesOf(text, f.Exists()))
		}
		if err != nil {
			return problem.In(f.Path, "mend the file and run this again; nothing was changed", err)
		}
	}
	return nil
}

// change edits a file, and removes it if edit returns nil.
func change(f *memory.File, edit func([]byte) ([]byte, error)) (changed bool, err error) {
	w, err := f.Lock(15 * time.Second)
	if err != nil {
		return false, err
	}
	defer w.Unlock()
	exists, gone := f.Exists(), false
	before, after, err := w.Change(func(text string) (string, error) {
		edited, err := edit(bytesOf(text, exists))
		if gone = edited == nil; gone {
			return text, err
		}
		return string(edited), err
	})
	if err == nil && gone {
		return exists, w.Remove()
	}
	return before != after, err
}

func (r *registration) add(done *Done) error {
	for _, f := range r.settings {
		changed, err := change(f, func(settings []byte) ([]byte, error) { return install.Register(settings, r.program) })
		if err != nil {
			return err
		}
		if changed {
			done.step("Registered the hook in %s", f.Path)
		}
	}
	if !r.skill.Exists() {
		if _, err := change(r.skill, func([]byte) ([]byte, error) { return []byte(install.Skill(r.program)), nil }); err != nil {
			return err
		}
		done.step("Created %s", r.skill.Path)
	}
	return r.checkout.Exclude(git.Pattern(install.LocalFile))
}

func (r *registration) remove(done *Done) error {
	for _, f := range r.settings {
		if !f.Exists() {
			continue
		}
		changed, err := change(f, install.Unregister)
		if err != nil {
			return err
		}
		if changed {
			done.step("Took the hook out of %s", f.Path)
		}
	}
	// A skill that was edited is the person's.
	if text, _ := r.skill.Text(); text == install.Skill(r.program) {
		if _, err := change(r.skill, func([]byte) ([]byte, error) { return nil, nil }); err != nil {
			return err
		}
		done.step("Removed %s", r.skill.Path)
		dir := filepath.Dir(r.skill.Abs())
		removeEmpty(dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
	}
	return nil
}
