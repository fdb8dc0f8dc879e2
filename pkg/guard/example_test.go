package guard_test

import (
	"fmt"

	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

func Example() {
	checks := entry.Guard{Action: entry.Block, Rule: "Bash(git commit *)", Conditions: []entry.Condition{
		{Word: entry.Needs, Value: "Bash(make check *)"},
		{Word: entry.Since, Value: "Edit(*.go)"},
	}}
	fmt.Println(guard.Describe(checks))

	var history guard.History
	for _, script := range []string{"sed -i s/a/b/ main.go", "git commit -a", "make check", "git commit -a"} {
		call := &guard.Subject{Root: "/shop", Call: &event.Call{Kind: event.Shell, Tool: "Bash", Command: script}}
		if verdict := guard.Judge(checks, call, history); verdict.Applies {
			fmt.Println("denied:", script, verdict.Reasons)
			continue
		}
		fmt.Println("ran:", script)
		history = history.With(guard.Marks([]entry.Guard{checks}, call))
	}
	// Output:
	// Denies a call that runs `git commit`, if the session edited `*.go` and the agent has yet to run `make check`.
	// ran: sed -i s/a/b/ main.go
	// denied: git commit -a [Still to do, since the session edited `*.go`: run `make check`.]
	// ran: make check
	// ran: git commit -a
}
