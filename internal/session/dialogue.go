package session

// A Dialogue is what a session keeps of the exchange with the person.
type Dialogue struct {
	// Turn is that of the person's last prompt.
	Turn string `json:",omitempty"`
	// Guided says that the agent has been told how to choose a guard, and
	// NoteAdvised that a guard would enforce its own note.
	Guided      bool `json:",omitempty"`
	NoteAdvised bool `json:",omitempty"`
	// Plan is the decision that approving the plan which waits for the person
	// would make. PlanTurn is the turn in which it was proposed.
	Plan     string `json:",omitempty"`
	PlanTurn string `json:",omitempty"`
}
