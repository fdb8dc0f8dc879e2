package journal

import (
	"time"

	"heed/pkg/memory/entry"
)

// A Confirmation says what a correction's own count cannot: why it went up.
type Confirmation struct {
	Time time.Time
	ID   entry.ID
	// Upkeep is set if the correction was only approved or given a guard, and not given again.
	Upkeep bool `json:",omitempty"`
	// Marks is set if it marked an agent's correction as reviewed.
	Marks bool `json:",omitempty"`
}

// Confirmations holds those for which either is set.
func (j Journal) Confirmations() Log[Confirmation] { return At[Confirmation](j, "confirmations") }
