package setup

import (
	"path"
	"path/filepath"
	"slices"
	"time"

	"heed/internal/client"
	"heed/internal/git"
	"heed/internal/install"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/pkg/memory"
)

// A registration is the clients' files that heed changes.
type registration struct {
	place   install.Place
	clients []client.Client
	tree    *memory.Tree
}

func newRegistration(p *project.Project, user bool, clients []client.Client) *registration {
	place := install.Place{Program: p.Program, Home: p.Home, Launch: p.Checkout.Root, Checkout: p.Checkout, User: user}
	return &registration{place, clients, memory.NewTree(p.Checkout.Root)}
}

// file returns one of the user's files, or one of the project's, which cannot lead out of it.
func (r *registration) file(path string) *memory.File {
	if r.place.User {
		return memory.Outside(path)
	}
	return r.tree.File(path)
}

// An edit is one of the two methods of [install.Registration].
type edit func(install.Registration, []byte) ([]byte, error)

// check tries an edit on every file, and changes none.
func (r *registration) check(try edit) error {
	for _, c := range r.clients {
		for _, f := range c.Setup(r.place).Files {
			if r.place.User && !filepath.IsAbs(f.Path) {
				return problem.New("set HOME", "there is no home folder for your settings")
			}
			file := r.file(f.Path)
			text, err := file.Text()
			if err == nil {
				_, err = try(f.Registration, bytesOf(text, file.Exists()))
			}
			if err != nil {
				return problem.In(f.Path, "mend the file and run this again; nothing was changed", err)
			}
		}
	}
	return nil
}

// bytesOf returns a file's text as package install takes it.
func bytesOf(text string, exists bool) []byte {
	if !exists {
		return nil
	}
	return append([]byte{}, text...)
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
		gone = edited == nil
		if gone {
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
	for _, c := range r.clients {
		setup, before := c.Setup(r.place), len(done.Steps)
		for _, f := range setup.Files {
			changed, err := change(r.file(f.Path), f.Register)
			if err == nil && f.Untracked {
				err = r.place.Checkout.Exclude(git.Pattern(f.Path))
			}
			if err != nil {
				return err
			}
			if changed {
				done.step("Registered the hook in %s", f.Path)
			}
		}
		if len(done.Steps) > before && setup.Approval != "" {
			done.Advice = append(done.Advice, c.Title()+" needs your approval: "+setup.Approval+".")
		}
		if err := r.addSkills(setup.Skills, done); err != nil {
			return err
		}
		if err := setup.Ignored(r.place); err != nil {
			done.Faults = append(done.Faults, err)
		}
	}
	return nil
}

func (r *registration) skillFile(dir, name string) *memory.File {
	return r.file(path.Join(filepath.ToSlash(dir), name, "SKILL.md"))
}

func (r *registration) addSkills(dir string, done *Done) error {
	for _, skill := range install.Skills(r.place.Program) {
		f := r.skillFile(dir, skill.Name)
		text, _ := f.Text()
		verb := "Created"
		if f.Exists() {
			verb = "Updated"
		}
		if f.Exists() && !install.Superseded(text, r.place.Program) {
			continue
		}
		if _, err := change(f, func([]byte) ([]byte, error) { return []byte(skill.Text), nil }); err != nil {
			return err
		}
		done.step("%s %s", verb, f.Path)
	}
	return nil
}

// nameOthers tells of the clients that the person has and heed is not registered with.
func (r *registration) nameOthers(done *Done) {
	for _, c := range client.Sorted() {
		if slices.Contains(r.clients, c) || !client.Installed(c, r.place.Home) || r.holdsHook(c) {
			continue
		}
		command := r.place.Program + " init --client " + c.Name() + r.place.Pick("", " --user")
		done.Advice = append(done.Advice, "Found "+c.Title()+". To use this memory there too, run `"+command+"`.")
	}
}

// holdsHook reports whether any of a client's files has what init writes.
func (r *registration) holdsHook(c client.Client) bool {
	return slices.ContainsFunc(c.Setup(r.place).Files, func(f install.File) bool {
		text, _ := r.file(f.Path).Text()
		after, err := f.Unregister([]byte(text))
		return text != "" && err == nil && string(after) != text
	})
}

// clientsOr returns the clients that were named or, if none was, the usual ones.
func clientsOr(names []string, usual ...client.Client) ([]client.Client, error) {
	if len(names) == 0 {
		return usual, nil
	}
	return client.Named(names)
}
