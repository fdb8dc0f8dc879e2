package effect

// TakeIn brings in the memory that other clones have pushed.
type TakeIn struct{ is }
