// Package setup starts a memory, registers the hook, and takes it out again.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"heed/internal/client"
	"heed/internal/git"
	"heed/internal/history"
	"heed/internal/install"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A Plan is what `heed init` was asked for.
type Plan struct {
	// Layout is empty to go on with the one in use.
	Layout string
	Agents []string
	// Clients is empty for the default one.
	Clients        []string
	User, TrackLog bool
}

// Done is what was changed, and what the person must see to.
type Done struct {
	Steps, Advice []string
	Faults        []error
}

func (d *Done) step(format string, args ...any) {
	d.Steps = append(d.Steps, fmt.Sprintf(format, args...))
}

// Init checks all that it can before it changes anything.
func Init(o project.Options, plan Plan) (*Done, error) {
	done := &Done{}
	if err := plan.check(o); err != nil {
		return done, err
	}
	clients, err := clientsOr(plan.Clients, client.Default())
	if err != nil {
		return done, err
	}
	o.Session = "" // setting up is not a session's to undo
	w, err := project.New(o)
	if err != nil {
		return done, err
	}
	defer w.Close()
	// The home folder's settings are the user's own, and are named as such.
	atHome := sameFolder(w.Checkout.Root, w.Home)
	registration := newRegistration(w, plan.User || atHome, clients)
	if err := cmp.Or(registration.check(install.Registration.Register), checkGit(w.Memory)); err != nil {
		return done, err
	}
	// With --user, the home folder is where the person happens to be, and no project.
	if !plan.User || !sameFolder(w.Memory.Root, w.Home) {
		defer done.nameRoot(w)
		s := &scaffold{Store: store.ForCommand(w), done: done}
		if err := s.build(plan); err != nil {
			return done, err
		}
	}
	if w.Dir != "" && !findable(w) {
		hint := "set HEED_DIR=" + w.Memory.Abs() + " for the client, or dir in your own config file"
		w.Fault(problem.New(hint, "the hook does not look in %s by itself", w.Memory.Abs()).AsMinor())
	}
	done.Faults = w.Faults
	if len(plan.Clients) == 0 {
		registration.nameOthers(done)
	}
	return done, registration.add(done)
}

// nameRoot says where the paths of the steps lead from, if not from where the person is.
func (d *Done) nameRoot(w *project.Project) {
	if len(d.Steps) > 0 && w.Memory.Root != w.Cwd {
		d.Steps = slices.Insert(d.Steps, 0, "In "+w.Memory.Root+":")
	}
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return first != nil && second != nil && os.SameFile(first, second)
}

// checkGit refuses where git could not tell what the repository has already.
func checkGit(m *memory.Memory) error {
	if !m.Checkout.Exists() {
		return nil
	}
	if _, err := git.Run(m.Root, "rev-parse", "--git-dir"); errors.Is(err, git.ErrForeign) {
		return err
	}
	return history.CheckSparse(m)
}

func (plan *Plan) check(o project.Options) error {
	plan.Layout = strings.ToLower(plan.Layout)
	if plan.Layout != "" && !slices.Contains(Layouts(), plan.Layout) {
		return problem.New("the layouts are "+strings.Join(Layouts(), ", "), "there is no layout %q", plan.Layout)
	}
	for _, name := range plan.Agents {
		if !memory.ValidAgent(name) {
			const hint = "use up to 64 letters, digits, - and _; shared and archive are taken"
			return problem.New(hint, "%q cannot be an agent's name", name)
		}
	}
	if o.By == entry.Agent && o.Dir != "" {
		const hint = "ask the person to run it in a terminal"
		return problem.New(hint, "an agent's command cannot leave its session's memory with --dir")
	}
	return nil
}

func findable(w *project.Project) bool {
	o := w.Options
	o.Dir = ""
	found, err := project.Open(o)
	if err != nil {
		return false
	}
	defer found.Close()
	return found.Memory.Abs() == w.Memory.Abs()
}
