package effect

// LeaveOff keeps where the session stands, for the agent's next one on this branch.
type LeaveOff struct{ is }
