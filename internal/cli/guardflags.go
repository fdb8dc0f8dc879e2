package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"heed/internal/problem"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// guardFlags holds the values of the flags that make guards, by the flag's name.
// Each action's rule is a guard, and the conditions go with all of them.
type guardFlags map[string]*[]string

func addGuardFlags(c *cobra.Command) guardFlags {
	flags := guardFlags{}
	for _, flag := range []struct{ name, usage string }{
		{string(entry.Block), "deny every call that matches `RULE`; Stop is the end of a turn"},
		{string(entry.Before), "deny a call that matches `RULE` once, so that the correction is read first"},
		{string(entry.Ask), "ask the person about a call that matches `RULE`"},
		{string(entry.Remind), "show the correction with a call that matches `RULE`"},
		{entry.Containing, "only if the command, the new text or the input matches `REGEXP`"},
		{entry.Lacking, "only if it does not match `REGEXP`"},
		{entry.Removing, "only if an edit leaves fewer matches of `REGEXP` in the file"},
		{entry.OnBranch, "only on a branch that matches `GLOB`"},
		{entry.If, "only if `EXPR` is true of the call's input, as in 'price < cost'"},
		{entry.Needs, "only while the session owes a call that matches `RULE`"},
		{entry.Since, "owe it after each call that matches `RULE`, and not before"},
	} {
		flags[flag.name] = c.Flags().StringArray(flag.name, nil, flag.usage)
	}
	c.Flags().SortFlags = false
	return flags
}

// guards returns the guards that the flags give, if all of them can work.
func (flags guardFlags) guards() (guards []entry.Guard, err error) {
	var conditions []entry.Condition
	for _, word := range entry.ConditionWords() {
		for _, value := range *flags[word] {
			conditions = append(conditions, entry.Condition{Word: word, Value: value})
		}
	}
	for _, action := range entry.Actions() {
		for _, rule := range *flags[string(action)] {
			g := entry.Guard{Action: action, Rule: strings.TrimSpace(rule), Conditions: conditions}
			if err := guard.Check(g); err != nil {
				const hint = "nothing was saved; rules look like Bash(npm *), Edit(src/**) or mcp__shop__set_price"
				return nil, problem.New(hint, "the guard %q cannot work: %w", rule, err)
			}
			guards = append(guards, g)
		}
	}
	if len(conditions) > 0 && len(guards) == 0 {
		const format = "--%s narrows a --block, --before, --ask or --remind rule, and there is none"
		return nil, problem.New("add one, such as --block 'Edit(src/**)'", format, conditions[0].Word)
	}
	return guards, nil
}
