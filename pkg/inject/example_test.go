package inject_test

import (
	"fmt"

	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

func ExampleBriefing() {
	rule := &entry.Entry{ID: 1, Kind: entry.Correction, Text: "Use pnpm, never npm"}
	choice := &entry.Entry{ID: 2, Kind: entry.Decision, Date: entry.NewDate(2027, 1, 2), Text: "Keep orders in SQLite"}
	briefing := inject.Briefing{
		Budget:      100,
		Program:     "heed",
		Corrections: []inject.Entry{{Entry: rule}},
		Decisions:   []inject.Entry{{Entry: choice}},
		Total:       [entry.Kinds]int{entry.Correction: 1, entry.Decision: 1, entry.Knowledge: 40},
	}
	fmt.Println(briefing.Inject().Text)
	// Output:
	// <heed-memory>
	// The memory that this project keeps from earlier sessions.
	// Corrections, which still apply:
	// - Use pnpm, never npm
	// Decisions, newest first:
	// - 2027-01-02: Keep orders in SQLite
	// Left out: 40 knowledge entries; `heed search` finds them.
	// </heed-memory>
}

func ExampleUpdate() {
	fact := &entry.Entry{ID: 1, Kind: entry.Knowledge, Path: "memory/deploy.md", Text: "Staging listens on port 8443"}
	update := inject.Update{Budget: 100, Relevant: []inject.Entry{{Entry: fact, Remark: "(until 2027-03-01)"}}}
	fmt.Println(update.Inject().Text)
	// Output:
	// <heed-memory>
	// From the project's memory:
	// [memory/deploy.md]
	// - Staging listens on port 8443 (until 2027-03-01)
	// </heed-memory>
}
