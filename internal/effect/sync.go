package effect

// TakeIn brings in the memory that other clones have pushed.
type TakeIn struct{ is }

// SetUpMerging tells git to merge the memory by entry, in a clone that has never run `heed init`.
type SetUpMerging struct{ is }
