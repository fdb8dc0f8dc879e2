package cli

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"heed/internal/disk"
	"heed/internal/model"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/store"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

func (a *app) model() *cobra.Command {
	return &cobra.Command{
		Use: "model [FOLDER]", Short: "Get the model for search by meaning", Args: cobra.MaximumNArgs(1),
		Long: "Downloads " + model.Name + " (87 MB) from huggingface.co, once for all your\n" +
			"projects, and prepares it. With no network, name a FOLDER that holds its vocab.txt and\n" +
			"model.safetensors. HF_ENDPOINT, HF_HUB_OFFLINE and the hub's other variables are followed.",
		Example:           "heed model\nheed model ~/Downloads/all-MiniLM-L6-v2",
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(_ *cobra.Command, args []string) error {
			p := project.WithoutMemory(a.options())
			if len(args) == 0 && hasWholeModel(p) {
				a.line("The model is at %s already.", p.ModelPath())
				return nil
			}
			return a.getModel(p, args)
		},
	}
}

func hasWholeModel(p *project.Project) bool {
	m, _ := p.OpenModel() // a damaged one is about to be replaced
	if m == nil {
		return false
	}
	defer m.Close()
	return m.Verify() == nil
}

// getModel takes the model from the folder, if one is named, or else from the hub.
func (a *app) getModel(p *project.Project, folder []string) error {
	const hint = "set XDG_DATA_HOME to a folder that can be written and has 100 MB free"
	path, hub := p.ModelPath(), model.HubFrom(os.Getenv, p.Home)
	if path == "" {
		return problem.New(hint, "neither HOME nor XDG_DATA_HOME is set")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil { // before the download, which it would waste
		return problem.In(filepath.Dir(path), hint, err)
	}
	var published model.Published
	var err error
	if len(folder) > 0 {
		published, err = model.Pinned().FromFolder(folder[0])
	} else {
		published, err = hub.Get(model.Pinned(), a.percent("Downloading the model", hub.Quiet))
	}
	if err != nil {
		return err
	}
	if err := model.Prepare(path, published, a.percent("Preparing the model", hub.Quiet)); err != nil {
		return problem.In(path, hint, err)
	}
	a.line("The model is at %s. Search and recall now go by meaning too.", path)
	return nil
}

// percent shows how far a step is: on a terminal as it goes, and in a log by quarters.
func (a *app) percent(step string, quiet bool) func(done, of int) {
	terminal, shown := term.IsTerminal(int(os.Stderr.Fd())), -1
	return func(done, of int) {
		now := int(100 * int64(done) / int64(of))
		if !terminal {
			now -= now % 25
		}
		if now == shown || quiet {
			return
		}
		shown = now
		if terminal {
			a.meter.set(step + ": " + strconv.Itoa(now) + "%")
		} else {
			a.aside("%s: %d%%", step, now)
		}
	}
}

// offerModel asks a person at a terminal who has no model whether to get it.
// The set-up is complete without it, so a failure is only a warning.
func (a *app) offerModel() {
	p := project.WithoutMemory(a.options())
	atTerminal := p.By == entry.User && a.terminal && term.IsTerminal(int(os.Stdin.Fd()))
	if !atTerminal || p.ModelPath() == "" || disk.Exists(p.ModelPath()) {
		return
	}
	a.line("With a model, heed also finds notes that say a thing in other words. Download it (87 MB, once)?")
	if key, err := a.ask([]string{"yes", "no"}); err != nil || key != 'y' {
		a.line("`%s model` gets it later.", a.program)
	} else if err := a.getModel(p, nil); err != nil {
		a.warn(err)
	}
}

// showModel is the last line of status.
func (a *app) showModel(s *store.Store) {
	if s.View.Model() == nil {
		a.line("\nSearch goes by words alone. `%s model` adds search by meaning.", a.program)
	} else {
		a.line("\nSearch goes by words and meaning, with %s.", model.Name)
	}
}

// suggestRestated names the correction that a new one may say again in other words.
func (a *app) suggestRestated(s *store.Store, saved *store.Saved) {
	if old := s.View.Restated(saved.Entry, saved.Clashes); old != nil {
		a.line("It is close in meaning to %s at %s: %s", old.ID, old.Place(), inject.Title(old))
		a.line("  If it is the same rule: %s confirm %s, and %[1]s forget %[3]s", a.program, old.ID, saved.ID)
	}
}
