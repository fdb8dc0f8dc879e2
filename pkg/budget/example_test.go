package budget_test

import (
	"fmt"

	"heed/pkg/budget"
)

// Lines are offered best first, and each is taken if there is still room.
func Example() {
	room := budget.New(new(budget.Counter), 14)
	for _, line := range []string{
		"- Use pnpm\n",
		"- Deploy on Tuesdays, after the backup has been checked\n",
		"- No debug prints\n",
	} {
		if room.Fit(room.Measure(line), "Corrections:\n") {
			fmt.Print(line)
		}
	}
	fmt.Println("tokens left:", room.Left().Tokens)
	// Output:
	// - Use pnpm
	// - No debug prints
	// tokens left: 1
}
