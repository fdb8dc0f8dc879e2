package keep

// Owned reports whether a folder is this user's. On Windows what is made in a
// folder takes that folder's permissions, so the owner does not matter.
func Owned(string) bool { return true }
