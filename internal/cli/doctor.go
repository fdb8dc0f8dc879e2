package cli

import (
	"github.com/spf13/cobra"

	"heed/internal/doctor"
	"heed/internal/problem"
)

func (a *app) doctor() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check the set-up and the memory, and print the fix for each problem", Args: takes(),
		Long:    "Checks the registration, runs the registered command, and reads the memory. It exits 1 on a problem.",
		Example: "heed doctor",
		RunE: func(*cobra.Command, []string) (failed error) {
			for _, check := range doctor.Examine(a.options(), a.args, a.progress) {
				switch {
				case check.Err == nil:
					a.line("%s       %s", a.paint(green, "ok"), check.Passed)
					continue
				case problem.Minor(check.Err):
					a.line("%s     %s", a.paint(yellow, "note"), check.Err.Error())
				default:
					a.line("%s  %s", a.paint(red, "problem"), check.Err.Error())
					failed = errReported
				}
				if hint := problem.Hint(check.Err); hint != "" {
					a.line("         fix: %s", hint)
				}
			}
			return failed
		},
	}
}
