package capture_test

import (
	"fmt"

	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/guard"
)

func ExampleFromCall() {
	call := event.Call{
		Kind: event.Shell, Tool: "Bash",
		Command: "git commit -am 'Use SQLite' -m 'One file, no server to run.'",
		Result:  event.Result{Status: event.Succeeded, Output: "[main 530e707] Use SQLite\n 1 file changed"},
	}
	subject := &guard.Subject{Call: &call, Root: "/shop", Cwd: "/shop"}
	decisions, err := capture.FromCall(capture.Context{Subject: subject})
	fmt.Println(decisions[0].Commit, decisions[0].Text, err)
	// Output: 530e707 Use SQLite — One file, no server to run. <nil>
}

func ExampleMayCorrect() {
	fmt.Println(capture.MayCorrect("please don't amend, it breaks our tooling"))
	fmt.Println(capture.MayCorrect("add a test for the cart"))
	// Output:
	// true
	// false
}

func ExampleRemembered() {
	rules, _ := capture.Remembered("remember: these rules:\n\n- Use pnpm\n- Prices are in cents\n\nNow fix the cart.")
	fmt.Printf("%q\n", rules)
	// Output: ["Use pnpm" "Prices are in cents"]
}
