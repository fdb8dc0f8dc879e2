package effect

// Settle takes note of what git and editors have done to the memory, writes
// back what is owed, and writes the entries that wait.
//
// What is lost between the Begin and the End of an agent's git command is the
// agent's doing. End and Abandon close every command whose name begins so, and
// Abandon those that are not known to have run.
type Settle struct {
	is
	Begin, End, Abandon string
	// IfOpen does nothing unless there is a command to close.
	IfOpen bool
}

// TakeSpill adds to the journal what a sandboxed command could not write there.
type TakeSpill struct{ is }
