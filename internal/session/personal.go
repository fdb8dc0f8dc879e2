package session

import (
	"path/filepath"

	"heed/pkg/memory/entry"
)

// KeptTitle returns the title to record for an entry of the file at path. A
// session's records lie in the project's clone, so they get no personal text.
func KeptTitle(id entry.ID, path, title string) string {
	if filepath.IsAbs(path) {
		return "the personal entry " + id.String()
	}
	return title
}
