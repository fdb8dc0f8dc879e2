//go:build !linux && !darwin

package keep

// birthTime is not trusted elsewhere: Windows gives a new folder that of one just deleted.
func birthTime(string) int64 { return 0 }
