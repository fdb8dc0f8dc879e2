package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/client"
	"heed/internal/setup"
)

func (a *app) init() *cobra.Command {
	var plan setup.Plan
	c := &cobra.Command{
		Use: "init", Short: "Create the memory, and register the hook with a coding agent", Args: takes(),
		Long: "Creates the memory's starting files and registers the hook with Claude Code, in\n" +
			".claude/settings.json, or with the clients that --client names.\n" +
			"It never alters a memory file that exists, and running it again changes nothing.",
		Example: `heed init
			heed init --client claude --client codex
			heed init --layout daily
			heed init --agent pricing --agent support`,
		RunE: func(*cobra.Command, []string) error {
			done, err := setup.Init(a.options(), plan)
			a.listSteps(done)
			if err == nil && len(done.Steps) == 0 {
				a.line("Everything is set up already.")
			} else if err == nil {
				a.line("The next session here has a memory. `%s doctor` checks the set-up.", a.program)
				a.line("Next, ask your agent for the skill heed-adopt: it turns past corrections into guards.")
				a.offerModel()
			}
			return cmp.Or(err, a.tell(done.Faults, len(done.Faults)))
		},
	}
	c.Flags().BoolVar(&plan.User, "user", false, "register in your own settings, for every project that has a memory")
	c.Flags().StringVar(&plan.Layout, "layout", "",
		"the starting files and settings, `NAME`: "+strings.Join(setup.Layouts(), ", "))
	c.Flags().StringSliceVar(&plan.Agents, "agent", nil, "give the agent `NAME` a folder; may be repeated")
	clientFlag(c, &plan.Clients, "register with")
	c.Flags().BoolVar(&plan.TrackLog, "track-log", false, "let git track the live decision log")
	complete(c, "layout", setup.Layouts()...)
	return c
}

func clientFlag(c *cobra.Command, names *[]string, verb string) {
	c.Flags().StringSliceVar(names, "client", nil,
		verb+" the client `NAME`: "+strings.Join(client.Names(), ", ")+"; may be repeated")
	complete(c, "client", client.Names()...)
}

func (a *app) listSteps(done *setup.Done) {
	for _, step := range slices.Concat(done.Steps, done.Advice) {
		a.line("%s", step)
	}
}

func (a *app) uninstall() *cobra.Command {
	var user bool
	var clients []string
	c := &cobra.Command{
		Use: "uninstall", Short: "Take the hook out of every client's settings, and keep the memory", Args: takes(),
		Example: "heed uninstall\nheed uninstall --user",
		RunE: func(*cobra.Command, []string) error {
			done, err := setup.Uninstall(a.options(), user, clients)
			a.listSteps(done)
			if err == nil && len(done.Steps) == 0 {
				a.line("There is no registration by `%s init` to take out.", a.program)
			} else if err == nil {
				a.line("The memory is kept.")
			}
			return err
		},
	}
	c.Flags().BoolVar(&user, "user", false, "from your own settings")
	clientFlag(c, &clients, "only from")
	return c
}
