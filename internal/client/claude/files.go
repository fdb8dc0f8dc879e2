package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/git"
)

// The settings files of a project, from its root.
const (
	ProjectFile = ".claude/settings.json"
	LocalFile   = ".claude/settings.local.json"
)

func userDir(home string) string {
	return cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
}

func userFile(home string) string { return filepath.Join(userDir(home), "settings.json") }

// loaded returns the settings files that the client reads when it is launched
// in a directory, the strongest last. The root's settings.json is not among
// them in a subdirectory.
func loaded(home, launch string, checkout git.Checkout) []string {
	return slices.Compact([]string{
		userFile(home), filepath.Join(launch, ProjectFile), filepath.Join(launch, LocalFile),
		filepath.Join(cmp.Or(checkout.Root, launch), LocalFile),
		filepath.Join(cmp.Or(checkout.Main(), launch), LocalFile),
	})
}

// Trusted reports whether the client, launched in dir, obeys the allow rules in
// the project's settings.json. Its state, ~/.claude.json, must name the root of
// the clone's main checkout or, outside git, dir itself: a trusted folder above
// is not enough. The rules in an untracked settings.local.json need no trust.
func Trusted(home, dir string) bool {
	if checkout := git.Find(dir); checkout.Exists() {
		dir = checkout.Main()
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	state, _ := disk.Read(filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json"), 64<<20)
	for project, known := range gjson.Get(state, "projects").ForEach {
		accepted := known.Get("hasTrustDialogAccepted").Type == gjson.True
		if accepted && filepath.Clean(project.Str) == filepath.Clean(dir) {
			return true
		}
	}
	return false
}
