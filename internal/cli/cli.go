// Package cli is heed's commands. Each has a file that declares its flags and
// words its result; the work is done by the packages that the hook uses too.
package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"heed/internal/client"
	"heed/internal/problem"
)

// Wanted reports whether the arguments are a command and not a hook call. The
// registered hook has none, and pays for one look at stdin.
func Wanted(args []string) bool {
	unknownFlag := false
	for i := 0; i < len(args); i++ {
		switch name, _, given := strings.Cut(args[i], "="); {
		case name == "--help", name == "-h", name == "--version", name == "-v", name == "--event":
			return true
		case name == "--agent", name == "--dir":
			if !given {
				i++
			}
		case strings.HasPrefix(name, "-"):
			unknownFlag = true
		case !unknownFlag || isCommand(args[i]):
			return true
		}
	}
	return term.IsTerminal(int(os.Stdin.Fd()))
}

func isCommand(word string) bool {
	found, _, _ := new(app).root("").Find([]string{word})
	return found.HasParent()
}

// An app is one run of a command.
type app struct {
	*output
	program string
	args    []string
	// dir and agent are the flags that every command takes.
	dir, agent string
}

// errReported ends a command, with status 1, that has said why.
var errReported = errors.New("see above")

// Run runs a command, and returns its exit status.
func Run(program, version string, args []string) (status int) {
	a := &app{output: newOutput(program), program: program, args: args}
	defer a.flush()
	defer func() {
		if p := recover(); p != nil {
			a.error(problem.New("this is a bug in heed", "internal error: %v", p))
			status = 1
		}
	}()
	err := a.execute(version)
	if err == nil {
		err = a.flush()
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		a.error(err)
	}
	return 1
}

func (a *app) execute(version string) error {
	root := a.root(version)
	root.SetArgs(a.args)
	root.SetOut(a.stdout)
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	command, err := root.ExecuteC()
	if err != nil && !started {
		text := strings.Replace(err.Error(), "\n\nDid you mean this?\n", "; did you mean:", 1)
		hint := "`" + command.CommandPath() + " --help` shows how to use it"
		dashedText := func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.Contains(arg, " ") }
		if strings.HasPrefix(text, "unknown") && slices.ContainsFunc(a.args, dashedText) {
			hint = "a text that begins with a dash goes last, after --"
		}
		return problem.New(hint, "%s", strings.Join(strings.Fields(text), " "))
	}
	return err
}

func (a *app) root(version string) *cobra.Command {
	var event string
	root := &cobra.Command{
		Use:   a.program,
		Short: "A memory for coding agents, in plain markdown in git",
		Long: "heed gives coding agents a memory made of plain markdown in git.\n\n" +
			"With no command it is the hook: it reads one event from stdin and always exits 0.\n" +
			"A command exits 1 if it fails.",
		Example: a.examples(`heed init
			heed correct 'Use pnpm, not npm' --block 'Bash(npm *)'
			heed --event SessionStart < examples/sample.json`),
		Version: version, SilenceErrors: true, SilenceUsage: true,
		RunE: func(c *cobra.Command, _ []string) error {
			if c.Flags().Changed("event") {
				return a.dryRun(event)
			}
			return c.Help()
		},
	}
	root.Flags().StringVar(&event, "event", "", "dry run: show what the hook would do for the event `NAME` on stdin")
	root.PersistentFlags().StringVar(&a.dir, "dir", "", "use the memory in `FOLDER`")
	root.PersistentFlags().StringVar(&a.agent, "agent", "", "act as the agent `NAME`")
	complete(root, "event", client.Events()...)
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Write:", []*cobra.Command{a.correct(), a.decide(), a.learn(), a.send()}},
		{"Read:", []*cobra.Command{a.search(), a.show(), a.context(), a.guards(), a.status()}},
		{"Curate:", []*cobra.Command{a.review(), a.confirm(), a.allow(), a.forget(), a.promote(), a.share()}},
		{"History:", []*cobra.Command{a.diff(), a.commit(), a.trace(), a.undo(), a.restore()}},
		{"Set up:", []*cobra.Command{a.init(), a.adopt(), a.uninstall(), a.importNotes(), a.model(), a.doctor()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, c := range group.commands {
			c.GroupID, c.Example = group.title, a.examples(c.Example)
			root.AddCommand(c)
		}
	}
	root.AddCommand(a.mergeFile())
	return root
}

// examples lays out commands, one on each line, under the name that heed runs under.
func (a *app) examples(lines string) string {
	lines = "  " + strings.ReplaceAll(strings.ReplaceAll(lines, "\t", ""), "\n", "\n  ")
	return strings.ReplaceAll(lines, " heed ", " "+a.program+" ")
}

func complete(c *cobra.Command, flag string, values ...string) {
	offer := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	_ = c.RegisterFlagCompletionFunc(flag, offer) // fails only for an unknown flag
}

// takes checks a command's arguments against those that its usage line names.
// A last one that is text may be typed without quotes.
func takes(names ...string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return errors.New(c.Name() + " needs " + strings.Join(names, " and "))
		case len(args) == len(names), slices.Contains(names, "TEXT"), slices.Contains(names, "QUERY"):
			return nil
		}
		return errors.New(c.Name() + " does not take the argument " + args[len(names)])
	}
}
