package install

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/git"
)

// The settings files of a project, and the review skill, from its root.
const (
	ProjectFile = ".claude/settings.json"
	LocalFile   = ".claude/settings.local.json"
	SkillFile   = "skills/heed-review/SKILL.md"
)

// UserDir returns the folder of the user's own client settings.
func UserDir(home string) string {
	return cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
}

// UserFile returns the user's settings file.
func UserFile(home string) string { return filepath.Join(UserDir(home), "settings.json") }

// Loaded returns the settings files that the client reads when it is launched
// in a directory, the strongest last. The root's settings.json is not among
// them in a subdirectory.
func Loaded(home, launch string, checkout git.Checkout) []string {
	return slices.Compact([]string{
		UserFile(home), filepath.Join(launch, ProjectFile), filepath.Join(launch, LocalFile),
		filepath.Join(cmp.Or(checkout.Root, launch), LocalFile), filepath.Join(cmp.Or(checkout.Main(), launch), LocalFile),
	})
}

// StateFile returns the file in which the client notes the trusted folders.
func StateFile(home string) string {
	return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json")
}

// AutoMemory returns the folder of the client's own memory for a project. Only
// the user's settings can move it: a clone's could name any folder.
func AutoMemory(home string, project git.Checkout) string {
	settings, _ := disk.Read(UserFile(home), 1<<20)
	dir := gjson.Get(settings, "autoMemoryDirectory").Str
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(dir) {
		return dir
	}
	var name []byte
	for _, unit := range utf16.Encode([]rune(project.Main())) {
		if name = append(name, '-'); unit < utf8.RuneSelf && (unicode.IsLetter(rune(unit)) || unicode.IsDigit(rune(unit))) {
			name[len(name)-1] = byte(unit)
		}
	}
	return filepath.Join(UserDir(home), "projects", string(name), "memory")
}
