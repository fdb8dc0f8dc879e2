package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/client"
	"heed/internal/install"
	"heed/internal/merge"
	"heed/internal/project"
	"heed/pkg/memory"
)

// Uninstall takes out what [Init] put into the named clients' settings, or into every
// client's and git's.
func Uninstall(o project.Options, user bool, names []string) (*Done, error) {
	done := &Done{}
	clients, err := clientsOr(names, client.Sorted()...)
	if err != nil {
		return done, err
	}
	p := project.WithoutMemory(o)
	r := newRegistration(p, user || sameFolder(p.Checkout.Root, p.Home), clients)
	r.dropUnrelated()
	if err := r.check(install.Registration.Unregister); err != nil {
		return done, err
	}
	if found, err := project.Open(o); err == nil && !user && len(names) == 0 {
		defer found.Close()
		if err := merge.Unregister(found.Memory); err != nil {
			return done, err
		}
	}
	return done, r.remove(done)
}

// dropUnrelated leaves out the other clients whose files do not name heed, so
// that a fault in one of those does not stand in the way.
func (r *registration) dropUnrelated() {
	r.clients = slices.DeleteFunc(r.clients, func(c client.Client) bool {
		return c != client.Default() && !slices.ContainsFunc(c.Setup(r.place).Files, func(f install.File) bool {
			text, _ := r.file(f.Path).Text()
			return strings.Contains(text, r.place.Program) || strings.Contains(text, "heed")
		})
	})
}

func (r *registration) remove(done *Done) error {
	for _, c := range r.clients {
		for _, f := range c.Setup(r.place).Files {
			file := r.file(f.Path)
			if !file.Exists() {
				continue
			}
			changed, err := change(file, f.Unregister)
			if err != nil {
				return err
			}
			if changed {
				done.step("Took the hook out of %s", f.Path)
				r.removeEmptyAbove(file)
			}
		}
	}
	for _, c := range r.clients {
		dir := c.Setup(r.place).Skills
		inUse := func(other client.Client) bool { return other.Setup(r.place).Skills == dir && r.holdsHook(other) }
		if slices.ContainsFunc(client.All(), inUse) {
			continue
		}
		if err := r.removeSkills(dir, done); err != nil {
			return err
		}
	}
	return nil
}

// removeSkills keeps a skill that was edited, which is the person's.
func (r *registration) removeSkills(dir string, done *Done) error {
	for _, skill := range install.Skills(r.place.Program) {
		f := r.skillFile(dir, skill.Name)
		if text, _ := f.Text(); text != skill.Text && !install.Superseded(text, r.place.Program) {
			continue
		}
		if _, err := change(f, func([]byte) ([]byte, error) { return nil, nil }); err != nil {
			return err
		}
		done.step("Removed %s", f.Path)
		r.removeEmptyAbove(f)
	}
	return nil
}

// removeEmptyAbove removes the folders that init made for a file, if they hold nothing.
func (r *registration) removeEmptyAbove(f *memory.File) {
	const deepest = 3 // as in .agents/skills/NAME
	dir := filepath.Dir(f.Abs())
	for range deepest {
		info, err := os.Lstat(dir)
		if err != nil || !info.IsDir() || dir == r.place.Home || dir == r.place.Checkout.Root || os.Remove(dir) != nil {
			return
		}
		dir = filepath.Dir(dir)
	}
}
